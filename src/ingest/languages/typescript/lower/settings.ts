// Declares what a tool's configuration exports, for module resolution. See ../tool-settings.ts.
import { nameOf } from "../../../../base/paths.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Flag } from "../../../facts/facts.js";
import { setDetails } from "../details.js";
import { CONFIGURES, type Setting, SETTINGS_NAMESPACE, SORT, toolOf } from "../tool-settings.js";
import type { Script } from "./script.js";
import { SettingReader } from "./setting-reader.js";

/** The files in which configurations keep what they share. */
const SHARED_FILE = /alias|paths|shared|common|base|conf/i;
/** Also by what it imports from another file. */
const BEARS_ON_IMPORTS = /alias|moduleNameMapper|module(?:s|Paths|Directories)\b|condition|module-resolver|\bkit\b|["']\.\.?\//i;
const HAS_PATHS = /\balias|moduleNameMapper|__dirname|import\.meta\.(?:url|dirname)|process\.cwd/;
/** The functions by which Laravel Mix, Encore and customize-cra are given aliases. */
const ALIAS_SETTER = /(?:^|\.)(?:alias|addAliases|addWebpackAlias|alias\.(?:push|unshift))$/;
const ALIAS_TABLE = /\.alias$/;

export function declareSettings(script: Script): void {
  const { facts } = script;
  const tool = toolOf(facts.path);
  if (facts.isInstalled) return;
  if (tool ? !tool.ownAliases && !BEARS_ON_IMPORTS.test(facts.text) : !SHARED_FILE.test(nameOf(facts.path))) return;
  if (!tool && !HAS_PATHS.test(facts.text)) return;
  const reader = new SettingReader(script);
  const { main, named } = exportsOf(script);
  const parts = [reader.settingAt(main, tool !== undefined), ...(tool ? changesIn(script, reader) : [])];
  const settings = {
    ...Object.fromEntries(Array.from(named, ([name, node]) => [name, reader.settingAt(node, false)])),
    default: parts.length > 1 ? { [SORT]: "merged", parts } : parts[0],
  };
  facts.inside(facts.declare("namespace", "", 0, { meaning: 0 }), () => {
    facts.joinNamespace(SETTINGS_NAMESPACE);
    setDetails(facts.declare("constant", facts.path, 0, { flags: Flag.unlisted }), { settings: JSON.stringify(settings) });
    if (tool) facts.declare("constant", CONFIGURES, 0, { flags: Flag.unlisted });
  });
}

function exportsOf(script: Script): { main: Syntax; named: Map<string, Syntax> } {
  const { tree } = script;
  let main: Syntax = 0;
  const named = new Map<string, Syntax>();
  for (const statement of tree.children(tree.root)) {
    const inner = tree.first(statement);
    if (tree.type(statement) === "export_statement") {
      const declaration = tree.field(statement, "declaration");
      if (tree.child(statement, "default") || tree.child(statement, "=")) main = declaration || tree.last(statement);
      for (const declarator of tree.childrenOfType(declaration, "variable_declarator"))
        named.set(tree.text(tree.first(declarator)), tree.field(declarator, "value"));
      for (const specifier of tree.children(tree.child(statement, "export_clause"))) {
        const name = script.keyAt(tree.last(specifier));
        if (name === "default") main = tree.first(specifier);
        else named.set(name, tree.first(specifier));
      }
    } else if (tree.type(inner) === "assignment_expression") {
      const target = script.pathAt(tree.first(inner));
      const name = /^(?:module\.)?exports\.([\w$]+)$/.exec(target)?.[1];
      if (target === "module.exports") main = tree.last(inner);
      else if (name) named.set(name, tree.last(inner));
    }
  }
  return { main, named };
}

/** The aliases that statements add to a configuration that some tool hands over, wherever they stand. */
function changesIn(script: Script, reader: SettingReader): Setting[] {
  const { tree } = script;
  const changes: Setting[] = [];
  const addTable = (node: Syntax): number => changes.push({ alias: reader.settingAt(node, false) });
  const addEntry = (key: Setting, value: Syntax): unknown =>
    typeof key === "string" && changes.push({ alias: { [key]: reader.settingAt(value, false) } });
  const isTable = (node: Syntax): boolean => ALIAS_TABLE.test(script.pathAt(node));
  /** webpack-chain's `set` gives the table back. */
  const isSetter = (callee: Syntax): boolean => {
    let member = callee;
    while (tree.type(member) === "member_expression" && tree.text(tree.last(member)) === "set") {
      if (isTable(tree.first(member))) return true;
      member = tree.first(tree.first(member));
    }
    return false;
  };
  const pending = [tree.root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const child of tree.children(node).reverse()) pending.push(child);
    const head = tree.first(node);
    if (tree.type(node) === "assignment_expression") {
      if (isTable(head)) addTable(tree.last(node));
      else if (isTable(tree.first(head))) {
        const key = tree.last(head);
        addEntry(tree.type(head) === "member_expression" ? tree.text(key) : reader.settingAt(key, false), tree.last(node));
      }
    } else if (tree.type(node) === "call_expression") {
      const [first = 0, second = 0] = tree.children(tree.field(node, "arguments"));
      const isMethod = tree.type(head) === "member_expression";
      const name = script.pathAt(head) || (isMethod ? `.${tree.text(tree.last(head))}` : "");
      // A plain `alias(…)` is Rollup's plugin, whose options are found among the plugins.
      if (name !== "alias" && ALIAS_SETTER.test(name)) addTable(first);
      else if (name.endsWith(".webpackConfig")) changes.push(reader.settingAt(first, true));
      else if (name === "Object.assign" && isTable(first)) addTable(second);
      else if (isSetter(head)) addEntry(reader.settingAt(first, false), second);
    }
  }
  return changes;
}
