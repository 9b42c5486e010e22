// Where each client keeps its MCP servers, and in what shape.
import os from "node:os";
import path from "node:path";

export interface Client {
  readonly title: string;
  /** The object or table that holds the servers by name. */
  readonly section: string;
  /** Whether an entry says `"type": "stdio"`. */
  readonly namesTransport?: boolean;
  /** Relative to the workspace. A client without one has only the user's file. */
  readonly projectFile?: string;
  readonly userFile: () => string;
  readonly next: string;
}

function inHome(...parts: string[]): string {
  return path.join(os.homedir(), ...parts);
}

function inApplicationData(...parts: string[]): string {
  if (process.platform === "win32") return path.join(process.env.APPDATA || inHome("AppData", "Roaming"), ...parts);
  if (process.platform === "darwin") return inHome("Library", "Application Support", ...parts);
  return path.join(process.env.XDG_CONFIG_HOME || inHome(".config"), ...parts);
}

export const CLIENTS: Readonly<Record<string, Client>> = {
  "claude-code": {
    title: "Claude Code",
    section: "mcpServers",
    namesTransport: true,
    projectFile: ".mcp.json",
    userFile: () => path.join(process.env.CLAUDE_CONFIG_DIR || os.homedir(), ".claude.json"),
    next: "Start Claude Code and approve the server; /mcp shows it.",
  },
  "claude-desktop": {
    title: "Claude Desktop",
    section: "mcpServers",
    userFile: () => inApplicationData("Claude", "claude_desktop_config.json"),
    next: "Quit Claude Desktop and start it again.",
  },
  cursor: {
    title: "Cursor",
    section: "mcpServers",
    namesTransport: true,
    projectFile: ".cursor/mcp.json",
    userFile: () => inHome(".cursor", "mcp.json"),
    next: "Turn the server on in Cursor's MCP settings.",
  },
  vscode: {
    title: "VS Code",
    section: "servers",
    namesTransport: true,
    projectFile: ".vscode/mcp.json",
    userFile: () => inApplicationData("Code", "User", "mcp.json"),
    next: 'Start it with "MCP: List Servers" in VS Code.',
  },
  codex: {
    title: "Codex",
    section: "mcp_servers",
    projectFile: ".codex/config.toml",
    userFile: () => path.join(process.env.CODEX_HOME || inHome(".codex"), "config.toml"),
    next: "Start Codex; /mcp shows the server. A project's file is read only once the project is trusted.",
  },
  gemini: {
    title: "Gemini CLI",
    section: "mcpServers",
    projectFile: ".gemini/settings.json",
    userFile: () => inHome(".gemini", "settings.json"),
    next: "Start Gemini CLI; /mcp shows the server.",
  },
};

export const CLIENT_ALIASES: Readonly<Record<string, string>> = { "vs-code": "vscode", "gemini-cli": "gemini" };
