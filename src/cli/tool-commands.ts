// A command for each tool. Its flags come from the tool's schema, so the two cannot drift apart.
import { Option, type Command } from "commander";
import { RequestError } from "../base/errors.js";
import { TOOLS } from "../mcp/registry.js";
import { inputSchema, parseRequest, type FieldSchema } from "../mcp/request.js";
import type { Tool } from "../mcp/tool.js";
import type { CallOptions, Workspace } from "../workspace/workspace.js";
import { addCommand, collect, print } from "./command.js";
import { FLAG_HELP, TOOL_COMMANDS, type ToolCommand } from "./tool-table.js";
import { withWorkspace } from "./workspace.js";

type Arguments = Record<string, unknown>;

export function addToolCommands(program: Command): void {
  for (const entry of TOOL_COMMANDS) {
    const tool = TOOLS.find(({ name }) => name === entry.tool);
    if (tool) addToolCommand(program, entry, tool);
  }
}

function addToolCommand(program: Command, entry: ToolCommand, tool: Tool): void {
  const command = addCommand(program, entry.name, entry.description, entry.examples);
  const fields = inputSchema(tool).properties;
  for (const positional of entry.positionals) command.argument(positional);
  const positionalNames = command.registeredArguments.map((argument) => argument.name());
  const flags = Object.entries(fields)
    .filter(([name]) => name !== "format")
    .map(([name, field]) => {
      // What can be given by position can be given by name too, as it is over MCP.
      const option = optionFor(name, field).hideHelp(positionalNames.includes(name));
      command.addOption(option);
      if (field.type === "boolean") command.addOption(new Option(`--no-${option.name()}`).hideHelp(field.default !== true));
      return { name, attribute: option.attributeName() };
    });
  command.option("--json", "print JSON").action(() => {
    const options = command.opts();
    let args: Arguments = Object.fromEntries(flags.map(({ name, attribute }) => [name, options[attribute]]));
    positionalNames.forEach((name, index) => {
      const value: string | string[] | undefined = command.processedArgs[index];
      if (!value?.length) return;
      if (fields[name]?.type === "array") args[name] = [value, args[name] ?? []].flat();
      else args[name] = [value].flat().join(" ");
    });
    args = { ...(entry.adjust?.(args) ?? args), format: options.json ? "json" : "text" };
    parseRequest(tool, args);
    return withWorkspace(command, async (workspace, callOptions) => {
      // Over MCP, status answers while indexing goes on. A command ends with its answer, so it waits.
      if (tool.name === "status") await workspace.index(callOptions);
      if (args.tests && !options.json && args.limit === undefined) return printAllTests(workspace, args, callOptions);
      return print(await workspace.call(tool.name, args, callOptions));
    });
  });
}

function optionFor(name: string, field: FieldSchema): Option {
  const flag = `--${name.replaceAll("_", "-")}`;
  const remarks = [
    field.description ?? FLAG_HELP[name],
    field.enum && `one of ${field.enum.join(", ")}`,
    field.type === "array" && "repeatable",
    field.default !== undefined && field.default !== false && `default: ${field.default}`,
  ];
  const help = remarks.filter(Boolean).join("; ");
  if (field.type === "boolean") return new Option(flag, help);
  const option = new Option(`${flag} <${field.type === "integer" ? "n" : "value"}>`, help);
  return field.type === "array" ? option.argParser(collect) : option;
}

/** A test runner needs every path and nothing else, however many pages that takes. */
async function printAllTests(workspace: Workspace, args: Arguments, options: CallOptions): Promise<void> {
  for (let offset = Number(args.offset ?? 0), total = Infinity; offset < total;) {
    const page = JSON.parse(await workspace.call("impact", { ...args, offset, limit: 500, format: "json" }, options));
    if (page.candidates) throw new RequestError(await workspace.call("impact", args, options));
    await print(page.test_files.join("\n"));
    offset += page.test_files.length;
    total = page.total;
    if (offset >= total) for (const caveat of page.uncertain) console.error(`graphrag: ${caveat}`);
  }
}
