// What the languages' own libraries do to texts and lists, as far as paths and URLs are put together with them.
import type { Call } from "../bind/values/call.js";
import {
  constantsOf,
  flatten,
  format,
  join,
  list,
  mapOptions,
  text,
  textsOf,
  choice,
  UNKNOWN_VALUE,
  type Value,
} from "../bind/values/value.js";
import { type Framework, members, SAME } from "./core/framework.js";

const FAMILIES = ["python", "typescript", "jvm", "dotnet", "go", "rust", "ruby", "php"];

const first = (call: Call): Value | undefined => call.argument(0);
const named = (call: Call) => (name: string) => call.argument(undefined, name);

function changed(value: Value | undefined, change: (content: string) => string): Value {
  return mapOptions(value ?? UNKNOWN_VALUE, (option) => (option.kind === "text" ? text(change(option.text)) : option));
}

function trimmed(value: Value | undefined, signs: Value | undefined, ends: "start" | "end" | "both"): Value {
  if (!constantsOf(signs).some((written) => written.includes("/"))) return value ?? UNKNOWN_VALUE;
  return changed(value, (content) => content.replace({ start: /^\/+/, end: /\/+$/, both: /^\/+|\/+$/g }[ends], ""));
}

function between(separator: Value, parts: readonly Value[]): Value {
  return join(
    parts.flatMap((part, index) => (index ? [separator, part] : [part])).map((part) => choice(textsOf(part).map(text))),
  );
}

function slashed(parts: readonly Value[]): Value {
  return changed(between(text("/"), parts), (content) => content.replace(/(?<!:)\/{2,}/g, "/"));
}

/** Taking away what a pattern matches is, in a URL, nearly always the trimming of a slash. */
function replaced(call: Call): Value | undefined {
  const [old] = constantsOf(first(call));
  const [content] = textsOf(call.argument(1) ?? UNKNOWN_VALUE);
  if (old) return changed(call.receiver, (whole) => whole.split(old).join(content));
  return content === "" ? call.receiver : undefined;
}

const itemsOf = (value: Value | undefined): readonly Value[] => (value?.kind === "list" ? value.items() : [UNKNOWN_VALUE]);

/** Each key with its value. */
function entriesOf(table: Value): Value {
  if (table.kind === "list") return list(table.items().map((item) => list([UNKNOWN_VALUE, item])));
  return table.kind === "fields"
    ? list(table.keys().map((key) => list([text(key), table.get(key) ?? UNKNOWN_VALUE])))
    : UNKNOWN_VALUE;
}

/** A path that starts with a slash keeps only the base's host. */
export function resolved(base: Value | undefined, path: Value | undefined): Value | undefined {
  if (!base || !path) return path;
  return mapOptions(path, (option) => {
    if (option.kind === "text" && /^[a-z]+:\/\//.test(option.text)) return option;
    const isRooted = option.kind === "text" && option.text.startsWith("/");
    return slashed([isRooted ? changed(base, (content) => content.replace(/^([a-z]+:\/\/[^/]*)?\/.*$/s, "$1")) : base, option]);
  });
}

export const standard: Framework = {
  name: "standard",
  families: FAMILIES,
  rules: [
    {
      on: members("text", ["format", "Format"]),
      value: (call) =>
        format(
          call.receiver,
          call.positional,
          named(call),
          constantsOf(call.receiver).some((content) => /%[sd]/.test(content) && !content.includes("{")) ? "%" : "{",
        ),
    },
    { on: "text.formatted", value: (call) => format(call.receiver, call.positional, named(call), "%") },
    {
      on: ["fmt.Sprintf", "sprintf", "format", "java.lang.String.format", "String.format", "util.format"],
      value: (call) => format(first(call) ?? UNKNOWN_VALUE, call.positional.slice(1), named(call), "%"),
    },
    {
      on: ["System.String.Format", "string.Format"],
      value: (call) => format(first(call) ?? UNKNOWN_VALUE, call.positional.slice(1), named(call), "{"),
    },
    {
      on: members("text", [
        "toString",
        "ToString",
        "to_s",
        "to_string",
        "to_owned",
        "as_str",
        "into",
        "clone",
        "freeze",
        "String",
        "encode",
        "to_sym",
      ]),
      gives: SAME,
    },
    {
      on: [
        "str",
        "String",
        "encodeURI",
        "url.fileURLToPath",
        "Object.freeze",
        "java.net.URI.create",
        "java.net.URI",
        "java.net.URL",
        "url.Parse",
        "net/url.Parse",
        "URI",
        "URI.parse",
        "list",
        "tuple",
      ],
      value: first,
    },
    { on: members("list", ["freeze", "copy", "to_vec", "ToArray", "ToList"]), gives: SAME },
    {
      on: members("text", ["lower", "toLowerCase", "ToLower", "downcase", "lowercase"]),
      value: (call) => changed(call.receiver, (content) => content.toLowerCase()),
    },
    {
      on: members("text", ["upper", "toUpperCase", "ToUpper", "upcase", "uppercase"]),
      value: (call) => changed(call.receiver, (content) => content.toUpperCase()),
    },
    {
      on: members("text", ["rstrip", "removesuffix", "TrimEnd", "trimEnd", "removeSuffix", "chomp", "trim_end_matches"]),
      value: (call) => trimmed(call.receiver, first(call), "end"),
    },
    {
      on: members("text", ["lstrip", "removeprefix", "TrimStart", "trimStart", "removePrefix", "trim_start_matches"]),
      value: (call) => trimmed(call.receiver, first(call), "start"),
    },
    { on: members("text", ["strip", "trim", "Trim"]), value: (call) => trimmed(call.receiver, first(call), "both") },
    { on: ["strings.TrimSuffix", "strings.TrimRight", "rtrim"], value: (call) => trimmed(first(call), call.argument(1), "end") },
    { on: ["strings.TrimPrefix", "strings.TrimLeft", "ltrim"], value: (call) => trimmed(first(call), call.argument(1), "start") },
    { on: members("text", ["replace", "replaceAll"]), value: replaced },
    { on: ["text.concat", "list.concat"], value: (call) => join([call.receiver, ...call.positional]) },
    { on: "trim", value: (call) => trimmed(first(call), call.argument(1), "both") },
    { on: "implode", value: (call) => between(first(call) ?? text(""), itemsOf(call.argument(1))) },
    {
      on: "array_merge",
      value: (call) => (call.positional.some(({ kind }) => kind === "list") ? join(call.positional) : undefined),
    },
    { on: ["fields.entries", "Object.entries"], value: (call) => mapOptions(first(call) ?? UNKNOWN_VALUE, entriesOf) },
    { on: "text.join", value: (call) => between(call.receiver, itemsOf(first(call))) },
    { on: "list.join", value: (call) => between(first(call) ?? text(","), itemsOf(call.receiver)) },
    {
      on: ["path.join", "path.posix.join", "path.resolve", "path.Join", "net/url.JoinPath", "os.path.join", "posixpath.join"],
      value: (call) => slashed(call.positional),
    },
    { on: "urllib.parse.urljoin", value: (call) => resolved(first(call), call.argument(1)) },
    { on: ["URL", "url.URL"], value: (call) => resolved(call.argument(1), first(call)) },
    {
      on: ["System.Uri", "Uri"],
      value: (call) =>
        resolved(
          call.positional.length > 1 && call.argument(1)?.kind === "text" ? first(call) : undefined,
          call.argument(1)?.kind === "text" ? call.argument(1) : first(call),
        ),
    },
    // A setting is its default.
    {
      on: ["os.getenv", "os.environ.get", "env", "environ.Env", "environ.Env.str", "decouple.config", "ENV.fetch"],
      value: (call) => call.argument(1, "default"),
    },
    { on: "pydantic.Field", value: (call) => call.argument(0, "default") },
    {
      on: "fields.get",
      value: (call) =>
        choice([...constantsOf(first(call)).map((key) => call.values.member(call.receiver, key)), ...call.positional.slice(1)]),
    },
    {
      on: [
        ...members("kotlin.collections", ["listOf", "setOf"]),
        "listOf",
        "setOf",
        "kotlin.arrayOf",
        "arrayOf",
        "java.util.List.of",
        "java.util.Set.of",
        "java.util.Arrays.asList",
        ...members("java.util.Collections", ["singleton", "singletonList"]),
      ],
      value: (call) => list(flatten(list(call.positional))),
    },
  ],
};
