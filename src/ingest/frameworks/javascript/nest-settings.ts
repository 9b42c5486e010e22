// The defaults of Nest's settings: https://docs.nestjs.com/techniques/configuration
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Opaque, optionsOf, type Value } from "../../bind/values/value.js";
import { members, type Rule } from "../core/framework.js";
import { keyOfLate, late } from "../core/late-text.js";
import type { Wirer } from "../core/wirer.js";
import { option, returnedBy } from "./scripts.js";

const SETTING = "nest setting ";
const MAX_NESTING = 4;

function defineAll(out: Wirer, path: readonly string[], value: Value | undefined): void {
  for (const one of value ? optionsOf(value) : []) {
    if (one.kind === "text") out.define(SETTING + path.join("."), one, { isLocal: true });
    else if (one.kind === "fields" && path.length < MAX_NESTING)
      for (const key of one.keys()) defineAll(out, [...path, key], one.get(key));
  }
}

function read(call: Call): Value | undefined {
  const [key] = constantsOf(call.argument(0));
  return key === undefined ? undefined : late(SETTING + key, constantsOf(call.argument(1))[0]);
}

/** `config.get("app").prefix` is the setting `app.prefix`. */
export function settingMember({ receiver, member }: Opaque): Value | undefined {
  const key = receiver?.kind === "text" ? keyOfLate(receiver.text) : undefined;
  return key?.startsWith(SETTING) && !(member! in String.prototype) ? late(`${key}.${member}`) : undefined;
}

/** `config.get("prefix") ?? "api"` is one text, and not two. */
export function withDefault(value: Value | undefined): Value | undefined {
  const texts = constantsOf(value);
  const key = texts.length === 2 ? keyOfLate(texts[0]) : undefined;
  return key && !keyOfLate(texts[1]) ? late(key, texts[1]) : value;
}

export const settingRules: readonly Rule[] = [
  { on: members("@nestjs/config.ConfigService", ["get", "getOrThrow"]), value: read },
  {
    on: "@nestjs/config.registerAs",
    wire(call, out) {
      for (const name of constantsOf(call.argument(0))) defineAll(out, [name], returnedBy(call.argument(1), out.values));
    },
  },
  {
    on: "@nestjs/config.ConfigModule.forRoot",
    wire(call, out) {
      for (const load of flatten(option(call, call.argument(0), "load"))) defineAll(out, [], returnedBy(load, out.values));
    },
  },
];
