// The libraries that read keys of configuration files.
// https://docs.spring.io/spring-boot/reference/features/external-config.html, https://docs.nestjs.com/techniques/configuration,
// https://learn.microsoft.com/aspnet/core/fundamentals/configuration/, https://github.com/node-config/node-config,
// https://github.com/spf13/viper, https://guides.rubyonrails.org/configuring.html#custom-configuration
import { argumentsOf } from "../../bind/arguments.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, join, namesOf, text, type Value } from "../../bind/values/value.js";
import { Flag, type NodeId, Op } from "../../facts/facts.js";
import { INDEXER } from "../../languages/csharp/vocabulary.js";
import { receiverNodeOf } from "../core/bodies.js";
import { lineageOf, typesIn } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { entryOf } from "../core/options.js";
import { makersOf } from "../core/picks.js";
import { placeOfCall } from "../core/places.js";
import {
  type Access,
  accesses,
  OF_ENVIRONMENT,
  pathsInto,
  setting,
  settingAt,
  settingAtNode,
  writtenName,
} from "../core/settings.js";
import type { Wirer } from "../core/wirer.js";
import { returnedBy } from "../javascript/scripts.js";

export const PROPERTIES: Access = { space: "properties", takesEnvironment: "alike" };
export const APPSETTINGS: Access = { space: "appsettings", takesEnvironment: "alike" };
export const NODE_CONFIG: Access = { space: "node-config" };
export const VIPER: Access = { space: "viper", takesEnvironment: "alike" };
export const RAILS: Access = { space: "rails" };
const NEST: Access = { space: "nest", takesEnvironment: "same" };

export const PLACEHOLDER = /\$\{([\w.-]+)/g;
/** In their annotations, and in any constraint's `message`, a placeholder is filled from something else. */
const OWN_PLACEHOLDERS = /^org\.apache\.(?:ibatis|camel\.language)\./;
const MAX_NESTING = 4;

/** Each field of a class reads the key of its name, and one of another class of the workspace is a section. */
function bindFields(
  type: Decl,
  keyOf: (field: string) => string,
  separator: string,
  how: Access,
  out: Wirer,
  depth: number = 0,
): void {
  const { values } = out;
  for (const field of lineageOf(type, values).flatMap((one) => values.binder.contents(one))) {
    const isConstant = field.is(Flag.static) || (field.kind === "field" && how === APPSETTINGS);
    if ((field.kind !== "field" && field.kind !== "property") || isConstant) continue;
    const written = values.at(field.unit, field.type);
    const [inner] =
      written.kind === "declared" && depth < MAX_NESTING ? typesIn(written).filter(({ kind }) => kind !== "enum") : [];
    const key = keyOf(field.name);
    if (inner) bindFields(inner, (name) => key + separator + spelled(name, how), separator, how, out, depth + 1);
    else settingAt(out, field, key, how);
  }
}

const spelled = (field: string, how: Access): string =>
  how === PROPERTIES ? field.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`) : field;

function bindSection(types: readonly Decl[], section: Value | undefined, separator: string, how: Access, out: Wirer): void {
  for (const prefix of constantsOf(section))
    for (const type of types)
      bindFields(type, (name) => (prefix && prefix + separator) + spelled(name, how), separator, how, out);
}

function readAnnotation(call: Call, decl: Decl, out: Wirer): void {
  const prefix = call.argument(undefined, "prefix");
  if (call.name === "ConfigurationProperties") {
    const section = prefix ?? call.argument(0, "value");
    const types = decl.kind === "method" ? typesIn(out.values.at(decl.unit, decl.type)) : [decl];
    return types.length ? bindSection(types, section, ".", PROPERTIES, out) : setting(out, section, PROPERTIES);
  }
  if (/^(?:ConditionalOn(?:Boolean)?|Config)Property$/.test(call.name)) {
    const start = constantsOf(prefix).map((content) => content.replace(/\.?$/, "."))[0] ?? "";
    for (const name of constantsOf(call.argument(0, "name", "value"))) setting(out, start + name, PROPERTIES);
  }
  if (call.names.some((name) => OWN_PLACEHOLDERS.test(name))) return;
  const { keywords } = call;
  const keys = keywords.keys().filter((key) => key !== "message");
  for (const content of [...call.positional, ...keys.map((key) => keywords.get(key))].flatMap(constantsOf))
    for (const [, key] of content.matchAll(PLACEHOLDER)) setting(out, key, PROPERTIES);
}

const ENVIRONMENTS = members("org.springframework.core.env", ["Environment", "ConfigurableEnvironment", "PropertyResolver"]);

const spring: Framework = {
  name: "properties",
  families: ["jvm"],
  signs: ["org.springframework", "springframework", "ConfigProperty"],
  onlyWhere: /Property/,
  file(unit, out) {
    for (const decl of unit.writes(/\$\{|Propert/) ? unit.decls : []) {
      for (const call of out.values.annotationsOf(decl)) {
        const place = { ...placeOfCall(call, decl), ...(decl.symbol > 0 && { from: decl.symbol }) };
        out.on({ ...out.current, place }, () => readAnnotation(call, decl, out));
      }
    }
  },
  rules: [accesses(members(ENVIRONMENTS, ["getProperty", "getRequiredProperty", "containsProperty"]), PROPERTIES)],
};

const CONFIGURATION =
  /(?:^|\.)(?:IConfiguration(?:Root|Section)?|Configuration(?:Manager|Builder\b.*\.Build)?)(?:\.Get\w*Section)*$/;
const SECTION = /^Get(?:Required)?Section$/;

/** The key of the section that a value is, which is empty for the whole. Undefined for what is no configuration. */
function sectionOf(value: Value | undefined): Value | undefined {
  if (!value || !namesOf(value).some((name) => CONFIGURATION.test(name))) return undefined;
  const steps = makersOf(value).filter(({ name }) => SECTION.test(name));
  const isPassedSection = namesOf(value).some((name) => name.includes("IConfigurationSection")) && !steps.length;
  return isPassedSection ? undefined : keyIn(steps.reverse().flatMap((step) => step.argument(0) ?? []));
}

function keyIn(steps: readonly Value[]): Value {
  const parts = steps.filter((step) => step.kind !== "text" || step.text);
  return join(parts.flatMap((step, index) => (index ? [text(":"), step] : [step])));
}

function readConfiguration(call: Call, out: Wirer): void {
  const { name } = call;
  const section = sectionOf(call.receiver);
  const given = call.argument(0);
  if (!section) return;
  if (name === "Get" || name === "Bind") {
    const isKeyed = given?.kind === "text";
    const types = typesIn(name === "Get" ? call.typeArguments[0] : call.argument(Number(isKeyed)));
    return bindSection(types, isKeyed ? keyIn([section, given]) : section, ":", APPSETTINGS, out);
  }
  // A section that is only a step on the way is not read whole.
  const user = call.unit.userOf(call.node);
  const next = typeof user === "number" ? writtenName(call.unit, user) : "";
  const isStep = SECTION.test(name) && (SECTION.test(next) || next === INDEXER || next === "GetValue" || isHeld(call));
  const steps = name === "GetConnectionString" ? [section, text("ConnectionStrings")] : [section];
  if (given && !isStep) setting(out, keyIn([...steps, given]), APPSETTINGS);
}

const isHeld = ({ unit, node }: Call): boolean => typeof unit.userOf(node) === "object";

function readOptions(call: Call, out: Wirer): void {
  const makers = [call, ...makersOf(call.receiver)];
  const types = typesIn(makers.find(({ typeArguments }) => typeArguments.length)?.typeArguments[0]);
  bindSection(types, call.name === "BindConfiguration" ? call.argument(0) : sectionOf(call.argument(-1)), ":", APPSETTINGS, out);
}

const dotnet: Framework = {
  name: "appsettings",
  families: ["dotnet"],
  signs: ["IConfiguration", "IConfigurationRoot", "ConfigurationBuilder", "Configuration", "BindConfiguration"],
  onlyWhere: /Configuration/,
  rules: [
    {
      on: /^(?:this\[\]|Get(?:Value|ConnectionString|(?:Required)?Section)?|Bind)$/,
      wire: (call, out) => call.unit.writes(/onfig/) && readConfiguration(call, out),
    },
    { on: /^(?:Configure|Bind|BindConfiguration)$/, wire: readOptions },
  ],
};

function declareKeys(value: Value | undefined, path: readonly string[], out: Wirer): void {
  for (const record of flatten(value)) {
    const object = record.kind === "fields" ? record.literal?.object : undefined;
    for (const field of object?.unit.declsIn(object.ownScope) ?? []) {
      const inner = entryOf(record, field.name);
      if (inner?.kind === "fields" && inner.literal && path.length < MAX_NESTING) declareKeys(inner, [...path, field.name], out);
      else settingAt(out, field, [...path, field.name].join("."), { ...NEST, access: "declares" });
    }
  }
}

const nest: Framework = {
  name: "nest configuration",
  families: ["typescript"],
  signs: ["@nestjs/config"],
  rules: [
    accesses(members("@nestjs/config.ConfigService", ["get", "getOrThrow"]), NEST),
    {
      on: "@nestjs/config.registerAs",
      wire: (call, out) => declareKeys(returnedBy(call.argument(1), out.values), constantsOf(call.argument(0)), out),
    },
    {
      on: "@nestjs/config.ConfigModule.forRoot",
      wire(call, out) {
        for (const load of flatten(entryOf(call.argument(0), "load"))) declareKeys(returnedBy(load, out.values), [], out);
      },
    },
  ],
};

const nodeConfig: Framework = {
  name: "node-config",
  families: ["typescript"],
  signs: ["config"],
  // Many a variable has the library's name, so its file of defaults must be there too.
  isWorkspace: ({ files }) =>
    !["json", "json5", "yaml", "yml", "toml", "js", "cjs", "ts"].some((extension) =>
      files.named(`default.${extension}`).some((path) => /(?:^|\/)config\/[^/]+$/.test(path)),
    ),
  onlyWhere: /config/,
  rules: [
    {
      on: members("config", ["get", "has"]),
      wire(call, out) {
        // A global of that name is no import of the library.
        const { unit } = call;
        const isImported = unit.declsWithName(writtenName(unit, receiverNodeOf(call))).length > 0;
        if (isImported) setting(out, call.argument(0), NODE_CONFIG);
      },
    },
  ],
};

const VIPERS = ["", ".Viper", ".New", ".GetViper", ".NewWithOptions"].map((end) => `github.com/spf13/viper${end}`);
const VIPER_TYPES = `Bool Duration Float64 Int Int32 Int64 IntSlice SizeInBytes String StringMap StringMapString StringSlice Time
  Uint Uint16 Uint32 Uint64 StringMapStringSlice`.split(/\s+/);

export const viper: Framework = {
  name: "viper",
  families: ["go"],
  signs: ["github.com/spf13/viper"],
  rules: [
    accesses(members(VIPERS, ["Get", "IsSet", "Sub", "UnmarshalKey", ...VIPER_TYPES.map((type) => `Get${type}`)]), VIPER),
    accesses(members(VIPERS, ["Set", "SetDefault", "BindPFlag"]), { ...VIPER, access: "writes" }),
    {
      on: members(VIPERS, "BindEnv"),
      wire: (call, out) => call.positional.slice(1).forEach((name) => setting(out, name, OF_ENVIRONMENT)),
    },
  ],
};

const RUBY_METHOD =
  /^(?:\W.*|.*[?!]|to_\w+|each\w*|map|fetch|dig|presence|try|split|strip|first|keys|values|\w+ize_keys|with_\w+)$/;

function railsRoot({ unit, values }: Wirer, node: NodeId): string[] | undefined {
  const isCall = unit.op(node) === Op.call;
  const name = writtenName(unit, isCall ? unit.a(node) : node);
  if (isCall) return name === "config_for" ? constantsOf(values.at(unit, argumentsOf(unit, node)[0]?.node ?? 0)) : undefined;
  if (name === "Settings") return unit.op(node) === Op.name && namesOf(values.at(unit, node)).length ? [name] : undefined;
  if (unit.op(node) !== Op.member) return undefined;
  const before = unit.op(unit.b(node)) === Op.call ? unit.a(unit.b(node)) : unit.b(node);
  const owner = writtenName(unit, before);
  if (name === "credentials") return owner === "application" ? [name] : undefined;
  if (name === "x") return owner === "config" || owner === "configuration" ? [name] : undefined;
  return (name === "configuration" && owner === "Rails") || (name === "config" && owner === "application") ? [] : undefined;
}

export const rails: Framework = {
  name: "rails configuration",
  families: ["ruby"],
  signs: ["Rails"],
  file(unit, out) {
    if (!unit.writes(/config|credentials|Settings/)) return;
    const tree = { rootAt: (node: NodeId) => railsRoot(out, node), isKey: (name: string) => !RUBY_METHOD.test(name) };
    for (const { steps, node, isWritten } of pathsInto(out, { ...tree, getters: /^(?:fetch|dig)$/, depth: MAX_NESTING + 1 })) {
      const key = steps.join(".");
      // The rest of an application's configuration is the framework's, but for what it loads from a file of the same name.
      const isWeak = !/^(?:x|credentials|Settings)\./.test(key);
      const isSet = isWritten || key.endsWith("=");
      if (!isSet || !isWeak)
        settingAtNode(out, node, key.replace(/=$/, ""), { ...RAILS, isWeak, access: isSet ? "writes" : "reads" });
    }
  },
};

export const libraries: readonly Framework[] = [spring, dotnet, nest, nodeConfig, viper, rails];
