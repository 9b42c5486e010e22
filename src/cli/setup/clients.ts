// Where each client keeps its MCP servers, its instructions, its skills and its hooks, and in what shape.
import os from "node:os";
import path from "node:path";
import { UsageError } from "../../base/errors.js";
import { namesIn } from "../../ingest/files/read.js";

export interface Location {
  /** Relative to the workspace. Of several, the first that exists is taken, or else the first. */
  readonly project?: readonly string[];
  readonly user?: () => string;
}

export interface Client {
  readonly title: string;
  readonly servers: Location;
  /** The object or table that holds the servers by name. */
  readonly section: string;
  /** An entry's keys, where those are not just `command` and `args`. */
  readonly entry?: (command: string, args: readonly string[]) => ServerEntry;
  /** What it replaces with the open project's folder. Such a client may start a server anywhere. */
  readonly folderVariable?: string;
  readonly instructions?: Location;
  /** A folder of skills. */
  readonly skills?: Location;
  readonly hook?: Hook;
  readonly next: string;
}

export type ServerEntry = Readonly<Record<string, string | readonly string[]>>;

export interface Hook extends Location {
  /** For a hook with this machine's paths, where the client has a project's file that stays out of git. */
  readonly personal?: string;
  /** It follows each use of the tools that `matcher` names. */
  readonly event: string;
  readonly matcher: string;
  /** Whether the matcher stands beside the command, and not around a list of them. */
  readonly isFlat?: boolean;
  /** What the file must hold beside its hooks. */
  readonly header?: Readonly<Record<string, number>>;
  /** The variable of the environment that holds the project's folder. */
  readonly folderVariable?: string;
  /** What a hook prints to tell the agent something. */
  readonly reply: (text: string, event: string) => object;
}

const inHome = (...parts: string[]): string => path.join(os.homedir(), ...parts);
const inConfiguration = (...parts: string[]): string => path.join(process.env.XDG_CONFIG_HOME || inHome(".config"), ...parts);
const ofClaude = (name: string) => (): string => path.join(process.env.CLAUDE_CONFIG_DIR || inHome(".claude"), name);
const ofCodex = (name: string) => (): string => path.join(process.env.CODEX_HOME || inHome(".codex"), name);
const ofGemini = (name: string) => (): string => path.join(process.env.GEMINI_CLI_HOME || os.homedir(), ".gemini", name);

function inApplicationData(...parts: string[]): string {
  if (process.platform === "win32") return path.join(process.env.APPDATA || inHome("AppData", "Roaming"), ...parts);
  return process.platform === "darwin" ? inHome("Library", "Application Support", ...parts) : inConfiguration(...parts);
}

/** An application from the Windows store sees a folder of its package's in place of the user's. */
function claudeDesktopFolder(): string {
  const packages = process.env.LOCALAPPDATA && path.join(process.env.LOCALAPPDATA, "Packages");
  const folders = packages ? namesIn(packages).filter((name) => name.startsWith("Claude_")) : [];
  const own = folders
    .map((name) => path.join(packages!, name, "LocalCache", "Roaming"))
    .find((folder) => namesIn(folder).includes("Claude"));
  return own ? path.join(own, "Claude") : inApplicationData("Claude");
}

function openCodeFile(): string {
  const hasComments = namesIn(inConfiguration("opencode")).includes("opencode.jsonc");
  return inConfiguration("opencode", hasComments ? "opencode.jsonc" : "opencode.json");
}

const overStdio: Client["entry"] = (command, args) => ({ type: "stdio", command, args });
const asContext: Hook["reply"] = (additionalContext, hookEventName) => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});
const SHARED_SKILLS: Location = { project: [".agents/skills"], user: () => inHome(".agents", "skills") };

export const CLIENTS: Readonly<Record<string, Client>> = {
  "claude-code": {
    title: "Claude Code",
    servers: { project: [".mcp.json"], user: () => path.join(process.env.CLAUDE_CONFIG_DIR || os.homedir(), ".claude.json") },
    section: "mcpServers",
    entry: overStdio,
    instructions: { project: ["CLAUDE.md", ".claude/CLAUDE.md"], user: ofClaude("CLAUDE.md") },
    skills: { project: [".claude/skills"], user: ofClaude("skills") },
    hook: {
      project: [".claude/settings.json"],
      personal: ".claude/settings.local.json",
      user: ofClaude("settings.json"),
      event: "PostToolUse",
      matcher: "Edit|MultiEdit|Write|NotebookEdit",
      folderVariable: "CLAUDE_PROJECT_DIR",
      reply: asContext,
    },
    next: "Start Claude Code and approve the server; /mcp shows it.",
  },
  "claude-desktop": {
    title: "Claude Desktop",
    servers: { user: () => path.join(claudeDesktopFolder(), "claude_desktop_config.json") },
    section: "mcpServers",
    next: "Quit Claude Desktop and start it again.",
  },
  cursor: {
    title: "Cursor",
    servers: { project: [".cursor/mcp.json"], user: () => inHome(".cursor", "mcp.json") },
    section: "mcpServers",
    entry: overStdio,
    folderVariable: "${workspaceFolder}",
    instructions: { project: ["AGENTS.md"] },
    skills: { project: [".cursor/skills"], user: () => inHome(".cursor", "skills") },
    hook: {
      project: [".cursor/hooks.json"],
      user: () => inHome(".cursor", "hooks.json"),
      event: "postToolUse",
      matcher: "Write|Delete",
      isFlat: true,
      header: { version: 1 },
      reply: (text) => ({ additional_context: text }),
    },
    next: "Turn the server on in Cursor's MCP settings.",
  },
  vscode: {
    title: "VS Code",
    servers: { project: [".vscode/mcp.json"], user: () => inApplicationData("Code", "User", "mcp.json") },
    section: "servers",
    entry: overStdio,
    folderVariable: "${workspaceFolder}",
    instructions: { project: [".github/copilot-instructions.md"] },
    skills: { project: [".github/skills"], user: () => inHome(".copilot", "skills") },
    next: 'Start it with "MCP: List Servers" in VS Code.',
  },
  codex: {
    title: "Codex",
    servers: { project: [".codex/config.toml"], user: ofCodex("config.toml") },
    section: "mcp_servers",
    instructions: { project: ["AGENTS.md"], user: ofCodex("AGENTS.md") },
    skills: SHARED_SKILLS,
    hook: {
      project: [".codex/hooks.json"],
      user: ofCodex("hooks.json"),
      event: "PostToolUse",
      matcher: "apply_patch",
      reply: asContext,
    },
    next: "Start Codex; /mcp shows the server. A project's file is read only once the project is trusted.",
  },
  gemini: {
    title: "Gemini CLI",
    servers: { project: [".gemini/settings.json"], user: ofGemini("settings.json") },
    section: "mcpServers",
    instructions: { project: ["GEMINI.md"], user: ofGemini("GEMINI.md") },
    skills: { project: [".gemini/skills"], user: ofGemini("skills") },
    hook: {
      project: [".gemini/settings.json"],
      user: ofGemini("settings.json"),
      event: "AfterTool",
      matcher: "write_file|replace",
      folderVariable: "GEMINI_PROJECT_DIR",
      reply: asContext,
    },
    next: "Start Gemini CLI; /mcp shows the server.",
  },
  opencode: {
    title: "OpenCode",
    servers: { project: ["opencode.json", "opencode.jsonc"], user: openCodeFile },
    section: "mcp",
    entry: (command, args) => ({ type: "local", command: [command, ...args] }),
    // It reads CLAUDE.md only where there is no AGENTS.md, so a new one of those would hide it.
    instructions: { project: ["AGENTS.md", "CLAUDE.md"], user: () => inConfiguration("opencode", "AGENTS.md") },
    skills: { project: [".opencode/skills"], user: () => inConfiguration("opencode", "skills") },
    next: "Start OpenCode; `opencode mcp list` shows the server.",
  },
  windsurf: {
    title: "Windsurf",
    servers: { user: () => inHome(".codeium", "windsurf", "mcp_config.json") },
    section: "mcpServers",
    instructions: { project: ["AGENTS.md"], user: () => inHome(".codeium", "windsurf", "memories", "global_rules.md") },
    skills: { project: [".windsurf/skills"], user: () => inHome(".codeium", "windsurf", "skills") },
    next: "Refresh the servers in Cascade's MCP panel.",
  },
  zed: {
    title: "Zed",
    servers: {
      project: [".zed/settings.json"],
      user: () =>
        process.platform === "win32" ? inApplicationData("Zed", "settings.json") : inConfiguration("zed", "settings.json"),
    },
    section: "context_servers",
    // It reads only the first of these that exists.
    instructions: {
      project: [".rules", ".cursorrules", ".windsurfrules", ".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md"],
    },
    skills: SHARED_SKILLS,
    next: "The Agent Panel's settings show the server.",
  },
};

const ALIASES: Readonly<Record<string, string>> = { "vs-code": "vscode", "gemini-cli": "gemini" };

/** The key in CLIENTS. */
export function clientName(written: string): string {
  const name = Object.hasOwn(ALIASES, written) ? ALIASES[written] : written.toLowerCase();
  if (Object.hasOwn(CLIENTS, name)) return name;
  throw new UsageError(`There is no client "${written}". Choose one of: ${Object.keys(CLIENTS).join(", ")}.`);
}
