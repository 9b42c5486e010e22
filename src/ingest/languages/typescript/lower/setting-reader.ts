// Works out the expressions of one configuration file without running them: literals, constants, the file's own small functions,
// and what is done with paths. Anything else is unknown.
import { folderOf } from "../../../../base/paths.js";
import { unescaped } from "../../../facts/forms.js";
import type { Syntax, SyntaxTree } from "../../../syntax/tree.js";
import { isSpecial, OPTIONS, SECTIONS, type Setting, SORT, TOP, WORKING_FOLDER } from "../tool-settings.js";
import { isFunction } from "./functions.js";
import type { Script } from "./script.js";

/** By function: the arguments of the call that is being followed. */
type Arguments = ReadonlyMap<Syntax, readonly Value[]>;

class Closure {
  constructor(
    readonly node: Syntax,
    readonly around: Arguments,
  ) {}
}

/** A setting, in which there may still be functions. */
type Value = string | boolean | null | Closure | readonly Value[] | { readonly [key: string]: Value };
type Fields = Readonly<Record<string, Value>>;

/** Where a name gets its value: from a node or an argument, and then by the keys of a pattern. */
interface Binding {
  readonly read: (given: Arguments) => Value;
  readonly keys: readonly string[];
}

// Constants and functions may refer to each other in a circle, or double at each step.
const MAX_STEPS = 50_000;
const MAX_DEPTH = 100;
const MAX_LENGTH = 4096;
const PATH_MODULE = /^(?:(?:node:)?path(?:\/posix)?|pathe|upath)$/;
/** They spell the same place in another way. */
const SAME_PLACE = /^(?:fileURLToPath|pathToFileURL|normalize|normalizePath|slash|realpathSync|toString|href|pathname)$/;
const WRAPPER = /^(?:parenthesized|as|satisfies|non_null|await)_expression$/;
const NO_ARGUMENTS: Arguments = new Map();

const isList = (value: Value): value is readonly Value[] => Array.isArray(value);
const isFields = (value: Value): value is Fields =>
  typeof value === "object" && value !== null && !isList(value) && !(value instanceof Closure);
const sortOf = (value: Value): Value | undefined => (isFields(value) ? value[SORT] : undefined);
const imported = (from: string, ...members: string[]): Value => ({ [SORT]: "imported", from, members });

function merged(values: readonly Value[]): Value {
  const parts = values.filter((value) => typeof value === "object" && value !== null);
  return parts.length > 1 ? { [SORT]: "merged", parts } : (parts[0] ?? null);
}

function joined(parts: readonly Value[]): Value {
  if (!parts.every((part) => typeof part === "string" || isSpecial(part))) return null;
  if (!parts.every((part) => typeof part === "string")) return { [SORT]: "joined", parts };
  const text = parts.join("");
  return text.length > MAX_LENGTH ? null : text;
}

/** Of two texts either may be the wrong one. Records mostly add to each other. */
function either(values: readonly Value[]): Value {
  return values.every((value) => value === values[0]) ? (values[0] ?? null) : merged(values);
}

export class SettingReader {
  private readonly tree: SyntaxTree;
  private readonly bindings = new Map<Syntax, Map<string, Binding>>();
  private steps: number = 0;
  private depth: number = 0;

  constructor(private readonly script: Script) {
    this.tree = script.tree;
  }

  /** With `isWhole` it is a tool's whole configuration, of which only the parts that bear on imports are kept. */
  settingAt(node: Syntax, isWhole: boolean): Setting {
    return this.settled(this.valueAt(node, NO_ARGUMENTS), isWhole);
  }

  private settled(value: Value, isWhole: boolean): Setting {
    return this.step(() => {
      if (value instanceof Closure) return this.settled(this.resultOf(value, []), isWhole);
      if (isList(value)) return value.map((item) => this.settled(item, isWhole));
      if (!isFields(value)) return value;
      const sort = sortOf(value);
      const entries = Object.entries(value).filter(([key]) => sort || !isWhole || SECTIONS.has(key) || OPTIONS.has(key));
      return Object.fromEntries(entries.map(([key, inner]) => [key, this.settled(inner, isWhole && !OPTIONS.has(key))]));
    });
  }

  private step<T>(work: () => T): T | null {
    if (++this.steps > MAX_STEPS || this.depth >= MAX_DEPTH) return null;
    this.depth++;
    const result = work();
    this.depth--;
    return result;
  }

  private valueAt(node: Syntax, given: Arguments): Value {
    return node ? this.step(() => this.compute(node, given)) : null;
  }

  private compute(node: Syntax, given: Arguments): Value {
    const { tree, script } = this;
    const at = (inner: Syntax): Value => this.valueAt(inner, given);
    const type = tree.type(node);
    if (WRAPPER.test(type)) return at(tree.first(node));
    if (type === "function_declaration" || type === "method_definition" || isFunction(script, node))
      return new Closure(node, given);
    switch (type) {
      case "string":
        return unescaped(script.stringAt(node)!);
      case "template_string": {
        let start = tree.start(node) + 1;
        const parts = tree.childrenOfType(node, "template_substitution").flatMap((hole) => {
          const before = unescaped(tree.source.slice(start, tree.start(hole)));
          start = tree.end(hole);
          return [before, at(tree.first(hole))];
        });
        return joined([...parts, unescaped(tree.source.slice(start, tree.end(node) - 1))]);
      }
      case "regex":
        return { [SORT]: "pattern", source: tree.text(tree.field(node, "pattern")), flags: tree.text(tree.field(node, "flags")) };
      case "false":
        return false;
      case "identifier":
      case "shorthand_property_identifier":
        return this.valueOfName(node, given);
      case "array":
        return this.listAt(node, given);
      case "object":
        return this.recordAt(node, given);
      case "member_expression":
        return tree.text(tree.first(node)) === "import.meta"
          ? this.ownPlace(tree.text(tree.last(node)))
          : this.memberOf(at(tree.first(node)), tree.text(tree.last(node)));
      case "subscript_expression": {
        const key = tree.type(tree.last(node)) === "number" ? tree.text(tree.last(node)) : at(tree.last(node));
        return typeof key === "string" ? this.memberOf(at(tree.first(node)), key) : null;
      }
      case "binary_expression": {
        const operator = tree.text(tree.field(node, "operator"));
        const [left, right] = [at(tree.field(node, "left")), at(tree.field(node, "right"))];
        return operator === "+"
          ? joined([left, right])
          : operator === "&&"
            ? right
            : /^(?:\|\||\?\?)$/.test(operator)
              ? left || right
              : null;
      }
      case "ternary_expression":
        return either([at(tree.field(node, "consequence")), at(tree.field(node, "alternative"))]);
      case "call_expression":
      case "new_expression":
        return this.callAt(node, given);
      default:
        return null;
    }
  }

  private ownPlace(name: string): Value {
    const { path } = this.script.facts;
    if (/^(?:__)?dirname$|^dir$/.test(name)) return `${TOP}/${folderOf(path)}`;
    return /^(?:__)?filename$|^url$/.test(name) ? `${TOP}/${path}` : null;
  }

  private listAt(node: Syntax, given: Arguments): Value[] {
    const { tree } = this;
    return tree.children(node).flatMap((item) => {
      if (tree.type(item) !== "spread_element") return [this.valueAt(item, given)];
      const spread = this.valueAt(tree.first(item), given);
      return isList(spread) && (this.steps += spread.length) < MAX_STEPS ? spread : [spread];
    });
  }

  private recordAt(node: Syntax, given: Arguments): Value {
    const { tree, script } = this;
    const layers: Value[] = [];
    let entries: [string, Value][] = [];
    for (const part of tree.children(node)) {
      if (tree.type(part) === "spread_element") {
        layers.push(Object.fromEntries(entries), this.valueAt(tree.first(part), given));
        entries = [];
        continue;
      }
      const name = tree.field(part, "key") || tree.field(part, "name") || part;
      const isComputed = tree.type(name) === "computed_property_name";
      const key = isComputed ? this.valueAt(tree.first(name), given) : unescaped(script.keyAt(name));
      if (typeof key === "string" && key !== SORT) entries.push([key, this.valueAt(tree.field(part, "value") || part, given)]);
    }
    return merged([...layers, Object.fromEntries(entries)]);
  }

  private memberOf(holder: Value, name: string): Value {
    if (typeof holder === "string") return SAME_PLACE.test(name) ? holder : null;
    if (isList(holder)) return /^\d+$/.test(name) ? (holder[Number(name)] ?? null) : null;
    if (!isFields(holder)) return null;
    if (sortOf(holder) === "imported") return imported(holder.from as string, ...(holder.members as string[]), name);
    if (sortOf(holder) !== "merged") return Object.hasOwn(holder, name) ? holder[name] : null;
    const found = (holder.parts as Value[]).map((part) => this.step(() => this.memberOf(part, name)));
    return found.findLast((value) => typeof value === "string") ?? merged(found);
  }

  private valueOfName(node: Syntax, given: Arguments): Value {
    const { tree } = this;
    const name = tree.text(node);
    for (let outer = tree.parent(node); outer; outer = tree.parent(outer)) {
      const binding = this.bindingsIn(outer).get(name);
      if (binding) return binding.keys.reduce((value, key) => this.memberOf(value, key), binding.read(given));
    }
    return name.startsWith("__") ? this.ownPlace(name) : null;
  }

  private bindingsIn(scope: Syntax): ReadonlyMap<string, Binding> {
    const { tree, script } = this;
    const known = this.bindings.get(scope);
    if (known) return known;
    const bindings = new Map<string, Binding>();
    this.bindings.set(scope, bindings);
    const bind = (pattern: Syntax, read: Binding["read"], keys: readonly string[] = []): void => {
      const type = tree.type(pattern);
      if (keys.length > MAX_DEPTH) return;
      if (type.endsWith("identifier") || type === "shorthand_property_identifier_pattern")
        bindings.set(tree.text(pattern), { read, keys });
      else if (type === "array_pattern") tree.children(pattern).forEach((item, i) => bind(item, read, [...keys, String(i)]));
      else if (type === "object_pattern")
        for (const part of tree.children(pattern))
          bind(tree.field(part, "value") || part, read, [...keys, script.keyAt(tree.first(part) || part)]);
      else if (pattern) bind(tree.field(pattern, "pattern") || tree.first(pattern), read, keys);
    };
    const single = tree.field(scope, "parameter");
    (single ? [single] : tree.children(tree.field(scope, "parameters"))).forEach((parameter, index) => {
      const isRest = tree.text(parameter).startsWith("...");
      bind(parameter, (given) => (isRest ? given.get(scope)?.slice(index) : given.get(scope)?.[index]) ?? null);
    });
    if (tree.type(scope) === "for_in_statement") bind(tree.field(scope, "left"), () => null);
    if (tree.type(scope) !== "program" && tree.type(scope) !== "statement_block") return bindings;
    for (const written of tree.children(scope)) {
      const statement = tree.field(written, "declaration") || written;
      if (tree.type(statement) === "function_declaration")
        bind(tree.field(statement, "name"), (given) => new Closure(statement, given));
      for (const declarator of tree.childrenOfType(statement, "variable_declarator"))
        bind(tree.first(declarator), (given) => this.valueAt(tree.field(declarator, "value"), given));
      const from = script.stringAt(tree.field(statement, "source")) ?? "";
      for (const clause of tree.children(tree.child(statement, "import_clause"))) {
        if (tree.type(clause) === "identifier") bind(clause, () => imported(from, "default"));
        else if (tree.type(clause) === "namespace_import") bind(clause, () => imported(from));
        for (const specifier of tree.childrenOfType(clause, "import_specifier"))
          bind(tree.last(specifier), () => imported(from, script.keyAt(tree.first(specifier))));
      }
    }
    return bindings;
  }

  private callAt(node: Syntax, given: Arguments): Value {
    const { tree, script } = this;
    const written = tree.first(node);
    const args = this.listAt(tree.field(node, "arguments"), given);
    const [first = null, second = null] = args;
    switch (script.pathAt(written)) {
      case "require":
        return typeof first === "string" ? imported(first) : null;
      case "require.resolve":
      case "import.meta.resolve":
        return typeof first === "string" && first.startsWith(".") ? joined([this.ownPlace("dirname"), "/", first]) : first;
      case "process.cwd":
        return WORKING_FOLDER;
      case "URL": {
        if (typeof first !== "string" || typeof second !== "string" || /^\/|:/.test(first)) return null;
        return joined([second, second.endsWith("/") ? "" : "/../", first, /(?:^|\/)\.\.?$/.test(first) ? "/" : ""]);
      }
      case "RegExp":
        return typeof first === "string"
          ? { [SORT]: "pattern", source: first, flags: typeof second === "string" ? second : "" }
          : null;
      case "Object.entries":
        return isFields(first) && !sortOf(first) ? Object.entries(first) : null;
      case "Object.fromEntries": {
        const pairs = isList(first) ? first.filter(isList) : [];
        return Object.fromEntries(
          pairs.flatMap(([key, value = null]) => (typeof key === "string" && key !== SORT ? [[key, value]] : [])),
        );
      }
    }
    const isMethod = tree.type(written) === "member_expression";
    const receiver = isMethod ? this.valueAt(tree.first(written), given) : null;
    const method = isMethod ? tree.text(tree.last(written)) : "";
    if (isList(receiver)) {
      if (method === "map" && first instanceof Closure)
        return receiver.map((item) => this.step(() => this.resultOf(first, [item])));
      return method === "concat" ? [receiver, ...args] : method === "filter" && !(first instanceof Closure) ? receiver : null;
    }
    const callee = isMethod ? this.memberOf(receiver, method) : this.valueAt(written, given);
    if (typeof receiver === "string") return callee;
    if (callee instanceof Closure) return this.resultOf(callee, args);
    if (isSpecial(callee) && callee[SORT] === "imported") {
      const name = callee.members.findLast((member) => member !== "default") ?? callee.from;
      if (SAME_PLACE.test(name)) return first;
      if (PATH_MODULE.test(callee.from)) return pathBy(name, args);
      if (callee.from.startsWith(".")) return merged([callee, ...args]);
    }
    // `defineConfig`, `merge`, a plugin: a library's function is taken to pass on the options that it is given.
    return merged(args);
  }

  private resultOf({ node, around }: Closure, args: readonly Value[]): Value {
    const { tree } = this;
    const given = new Map(around).set(node, args);
    const body = tree.field(node, "body");
    if (tree.type(body) !== "statement_block") return this.valueAt(body, given);
    const results: Value[] = [];
    const statements = [body];
    for (const statement of statements) {
      if (++this.steps > MAX_STEPS) return null;
      if (tree.type(statement) === "return_statement") results.push(this.valueAt(tree.first(statement), given));
      else if (/^(?:statement_block|if_statement|else_clause|try_statement|switch_\w+)$/.test(tree.type(statement)))
        for (const inner of tree.children(statement)) statements.push(inner);
    }
    return either(results);
  }
}

/** What a function of Node's `path` gives. Steps such as `..` are left for the reader. */
function pathBy(name: string, args: readonly Value[]): Value {
  const steps = (parts: readonly Value[]): Value => joined(parts.flatMap((part, index) => (index ? ["/", part] : [part])));
  if (name === "dirname") return steps([args[0] ?? null, ".."]);
  if (name === "join") return steps(args);
  if (name !== "resolve") return null;
  // What another file supplies is mostly a folder's whole path.
  const start = args.findLastIndex((part) => typeof part !== "string" || ["/", TOP, WORKING_FOLDER].includes(part[0]));
  return steps(start < 0 ? [WORKING_FOLDER, ...args] : args.slice(start));
}
