// Where each client keeps its MCP servers, its instructions, its skills and its hooks, and in what shape.
import os from "node:os";
import path from "node:path";
import { UsageError } from "../../base/errors.js";
import { namesIn } from "../../ingest/files/read.js";
import { openCodePlugin } from "./plugin.js";

export interface Location {
  /** Relative to the workspace. Of several, the first that exists is taken, or else `fresh` or the first. */
  readonly project?: readonly string[];
  readonly fresh?: string;
  /** Of several, the first is written, and the others are where earlier versions of the client looked. */
  readonly user?: () => string | readonly string[];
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
  readonly form: ListedHook | Plugin;
  /** The tools that edit, for a client that runs a hook after every tool. */
  readonly editTools?: RegExp;
  /** The variable of the environment that holds the project's folder. */
  readonly folderVariable?: string;
  /** What a hook prints to tell the agent something. With an exit code, it goes to stderr. */
  readonly reply: (text: string) => { readonly output: string; readonly exitCode?: number };
}

/** A shell command in a JSON file, under `hooks` and an event. */
export interface ListedHook {
  readonly event: string;
  readonly entry: (command: string) => object;
  /** What the file must hold beside its hooks. */
  readonly header?: Readonly<Record<string, number>>;
}

/** A file of code that is ours alone. */
export interface Plugin {
  readonly source: (words: readonly string[]) => string;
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

const ofZed = (name: string) => (): string =>
  process.platform === "win32" ? inApplicationData("Zed", name) : inConfiguration("zed", name);

/** Windsurf is now Devin Desktop, which keeps its servers in a folder of that name. */
function windsurfFiles(): string[] {
  const folders = [
    process.platform === "win32" ? inApplicationData("devin") : inConfiguration("devin"),
    inHome(".codeium", "windsurf"),
  ];
  const [newer, older] = folders.map((folder) => namesIn(folder).length > 0);
  return (older && !newer ? folders.reverse() : folders).map((folder) => path.join(folder, "mcp_config.json"));
}

function openCodeFile(): string {
  const hasComments = namesIn(inConfiguration("opencode")).includes("opencode.jsonc");
  return inConfiguration("opencode", hasComments ? "opencode.jsonc" : "opencode.json");
}

const overStdio: Client["entry"] = (command, args) => ({ type: "stdio", command, args });
const asContext =
  (hookEventName: string): Hook["reply"] =>
  (additionalContext) => ({ output: JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } }) });
/** Claude Code's form, which others have taken up. */
const afterTools = (event: string, matcher: string): Pick<Hook, "form" | "reply"> => ({
  form: { event, entry: (command) => ({ matcher, hooks: [{ type: "command", command }] }) },
  reply: asContext(event),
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
      folderVariable: "CLAUDE_PROJECT_DIR",
      ...afterTools("PostToolUse", "Edit|MultiEdit|Write|NotebookEdit"),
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
      form: { event: "postToolUse", entry: (command) => ({ matcher: "Write|Delete", command }), header: { version: 1 } },
      reply: (text) => ({ output: JSON.stringify({ additional_context: text }) }),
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
    hook: {
      project: [".github/hooks/graphrag.json"],
      user: () => inHome(".copilot", "hooks", "graphrag.json"),
      form: { event: "PostToolUse", entry: (command) => ({ type: "command", command }) },
      editTools: /edit|replace|create_?file|write|patch|rename/i,
      reply: asContext("PostToolUse"),
    },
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
      ...afterTools("PostToolUse", "apply_patch"),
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
      folderVariable: "GEMINI_PROJECT_DIR",
      ...afterTools("AfterTool", "write_file|replace"),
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
    hook: {
      project: [".opencode/plugins/graphrag.js"],
      user: () => inConfiguration("opencode", "plugins", "graphrag.js"),
      form: { source: openCodePlugin },
      reply: (output) => ({ output }),
    },
    next: "Start OpenCode; `opencode mcp list` shows the server.",
  },
  windsurf: {
    title: "Windsurf",
    servers: { user: windsurfFiles },
    section: "mcpServers",
    instructions: { project: ["AGENTS.md"], user: () => inHome(".codeium", "windsurf", "memories", "global_rules.md") },
    skills: { project: [".windsurf/skills"], user: () => inHome(".codeium", "windsurf", "skills") },
    hook: {
      project: [".devin/hooks.json", ".windsurf/hooks.json"],
      // Every version reads this one, unless the other is there.
      fresh: ".windsurf/hooks.json",
      user: () => inHome(".codeium", "windsurf", "hooks.json"),
      form: { event: "post_write_code", entry: (command) => ({ command }) },
      // The agent reads nothing else of a hook's, and after an edit this code stops nothing.
      reply: (output) => ({ output, exitCode: 2 }),
    },
    next: "Refresh the servers in the agent's MCP panel.",
  },
  zed: {
    title: "Zed",
    servers: { project: [".zed/settings.json"], user: ofZed("settings.json") },
    section: "context_servers",
    // It reads only the first of these that exists.
    instructions: {
      project: [
        ".rules",
        ".cursorrules",
        ".windsurfrules",
        ".clinerules",
        ".github/copilot-instructions.md",
        "AGENT.md",
        "AGENTS.md",
        "CLAUDE.md",
        "GEMINI.md",
      ],
      fresh: "AGENTS.md",
      user: ofZed("AGENTS.md"),
    },
    skills: SHARED_SKILLS,
    next: "The Agent Panel's settings show the server.",
  },
};

const ALIASES: Readonly<Record<string, string>> = { "vs-code": "vscode", "gemini-cli": "gemini", devin: "windsurf" };

/** The key in CLIENTS. */
export function clientName(written: string): string {
  const name = Object.hasOwn(ALIASES, written) ? ALIASES[written] : written.toLowerCase();
  if (Object.hasOwn(CLIENTS, name)) return name;
  throw new UsageError(`There is no client "${written}". Choose one of: ${Object.keys(CLIENTS).join(", ")}.`);
}
