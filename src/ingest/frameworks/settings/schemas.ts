// Classes and schemas whose fields a library fills from the environment.
// https://docs.pydantic.dev/latest/concepts/pydantic_settings/, https://env.t3.gg, https://github.com/caarlos0/env
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { argumentsOf } from "../../bind/arguments.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { typesIn, lineageOf } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { entryOf, isFlag } from "../core/options.js";
import { makersOf } from "../core/picks.js";
import { OF_ENVIRONMENT, settingAt } from "../core/settings.js";
import type { Wirer } from "../core/wirer.js";
import { isEnvironment } from "./environment.js";

const SETTINGS_BASE = /^pydantic(?:_settings|\.v1)?\.BaseSettings$/;
const TAG = /`[^`]*\benv(?:config)?:"(\w+)/;
/** On a field that holds a structure: what goes before the names in that. */
const PREFIX_TAG = /`[^`]*\b(?:envPrefix:"|env-prefix:"|env:", *prefix=)(\w+)/;
const MAX_SECTIONS = 3;

function readSettingsClass(type: Decl, out: Wirer): void {
  const { values } = out;
  const own: Value = { kind: "declared", decl: type };
  const options = values.member(own, "model_config");
  const option = (name: string): Value | undefined =>
    entryOf(options, name) ??
    makersOf(options)[0]?.argument(undefined, name) ??
    values.member(values.member(own, "Config"), name);
  const [prefix = ""] = constantsOf(option("env_prefix"));
  const keepsCase = isFlag(option("case_sensitive"), true);
  for (const field of lineageOf(type, values).flatMap((one) => values.binder.contents(one))) {
    if (!field.type || field.kind === "method" || field.kind === "property" || /^(?:_|model_config$)/.test(field.name)) continue;
    values.enter(field.unit);
    const made = field.unit.op(field.value) === Op.call ? values.callAt(field.unit, field.value) : undefined;
    const alias = made?.name === "Field" ? made.argument(undefined, "validation_alias", "alias", "env") : undefined;
    const aliases = [...constantsOf(alias), ...makersOf(alias).flatMap(({ positional }) => positional.flatMap(constantsOf))];
    for (const name of aliases.length ? aliases : [prefix + field.name])
      settingAt(out, field, keepsCase ? name : name.toUpperCase(), OF_ENVIRONMENT);
  }
}

const pydantic: Framework = {
  name: "pydantic-settings",
  families: ["python"],
  signs: ["BaseSettings"],
  file(unit, out) {
    for (const type of unit.writes(/Settings|Config/) ? unit.declsOfKind(0, "class") : [])
      if (out.values.library.basesOf(type).some((base) => SETTINGS_BASE.test(base))) readSettingsClass(type, out);
  },
};

function readSchema(schema: Value | undefined, out: Wirer): void {
  for (const value of flatten(schema)) {
    const object = value.kind === "fields" ? value.literal?.object : undefined;
    for (const field of object?.unit.declsIn(object.ownScope) ?? []) settingAt(out, field, field.name, OF_ENVIRONMENT);
  }
}

const isGivenEnvironment = ({ unit, node }: Call, out: Wirer): boolean =>
  isEnvironment(out, unit, argumentsOf(unit, node)[0]?.node ?? 0);

const scripts: Framework = {
  name: "environment schemas",
  families: ["typescript"],
  signs: ["zod", "envalid", "@t3-oss"],
  onlyWhere: /env/i,
  rules: [
    { on: "envalid.cleanEnv", wire: (call, out) => readSchema(call.argument(1), out) },
    {
      on: members(["@t3-oss/env-core", "@t3-oss/env-nextjs", "@t3-oss/env-nuxt"], "createEnv"),
      wire: (call, out) => ["server", "client", "shared"].forEach((side) => readSchema(entryOf(call.argument(0), side), out)),
    },
    {
      on: /^(?:parse|safeParse)$/,
      wire(call, out) {
        for (const maker of isGivenEnvironment(call, out) ? makersOf(call.receiver) : [])
          if (maker.name === "object" || maker.name === "extend") readSchema(maker.argument(0), out);
      },
    },
  ],
};

/** Facts do not keep a field's tag, so it is read from its line. */
const tags: Framework = {
  name: "environment tags",
  families: ["go"],
  signs: ["caarlos0/env", "kelseyhightower/envconfig", "ilyakaznacheev/cleanenv", "sethvargo/go-envconfig"].map(
    (name) => `github.com/${name}`,
  ),
  file(unit, out) {
    if (!/conf|env|setting|main|option/i.test(unit.path) && !unit.writes(/env/)) return;
    const lines = out.values.binder.files.read(unit.path)?.split("\n") ?? [];
    const fields = unit.decls.filter(({ kind }) => kind === "field");
    const tagged = (tag: RegExp): [Decl, string][] =>
      fields.flatMap(
        (field) =>
          tag
            .exec(lines[field.line - 1] ?? "")
            ?.slice(1)
            .map((name): [Decl, string] => [field, name]) ?? [],
      );
    const sections = tagged(PREFIX_TAG).map(([field, prefix]) => ({
      field,
      prefix,
      type: typesIn(out.values.at(unit, field.type))[0],
    }));
    const prefixesOf = (type: Decl, depth: number): string[] => {
      const around = depth < MAX_SECTIONS ? sections.filter((section) => section.type === type) : [];
      return around.length
        ? around.flatMap(({ field, prefix }) => prefixesOf(field.owner, depth + 1).map((start) => start + prefix))
        : [""];
    };
    for (const [field, name] of tagged(TAG))
      for (const prefix of prefixesOf(field.owner, 0)) settingAt(out, field, prefix + name, OF_ENVIRONMENT);
  },
};

export const schemas: readonly Framework[] = [pydantic, scripts, tags];
