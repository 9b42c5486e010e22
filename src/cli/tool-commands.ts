// A command for each tool. Its flags come from the tool's schema, so the two cannot drift apart.
import { Option, type Command } from "commander";
import { UsageError } from "../base/errors.js";
import { resolveSettings } from "../config/settings.js";
import { TOOLS } from "../mcp/registry.js";
import { inputSchema, parseRequest, type FieldSchema } from "../mcp/request.js";
import type { Tool } from "../mcp/tool.js";
import { addCommand, collect, print } from "./command.js";
import { printTestPaths } from "./test-paths.js";
import { FLAG_HELP, TOOL_COMMANDS, type ToolCommand } from "./tool-table.js";
import { settingsFlags, withWorkspace } from "./workspace.js";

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
  if (fields.tests) command.option("-z, --null", "with --tests, end each path with NUL, for xargs -0");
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
    if (options.null && (!args.tests || options.json)) throw new UsageError("--null needs --tests, and does not go with --json.");
    return withWorkspace(command, async (workspace, callOptions) => {
      // Over MCP, status answers while indexing goes on. A command ends with its answer, so it waits.
      if (tool.name === "status") await workspace.index(callOptions);
      if (args.tests && !options.json)
        return printTestPaths(
          workspace,
          resolveSettings(settingsFlags(command)).root,
          args,
          options.null ? "\0" : "\n",
          callOptions,
        );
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
