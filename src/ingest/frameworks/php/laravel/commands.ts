// https://laravel.com/docs/artisan, https://laravel.com/docs/scheduling
import { scheduleLabel } from "../../../../graph/links.js";
import type { Decl } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf, flatten, GAP, PARAMETER_GAP, text, textsOf, type Value } from "../../../bind/values/value.js";
import { nameAt } from "../../../languages/php/laravel/container.js";
import { derivesFrom } from "../../../languages/php/library-types.js";
import { receiverNodeOf } from "../../core/bodies.js";
import { isConcrete, typesIn } from "../../core/classes.js";
import { emit, listen } from "../../core/events.js";
import type { Rule } from "../../core/framework.js";
import { onBehalfOf } from "../../core/run-for.js";
import { chainFrom } from "../../core/uses.js";
import type { Wirer } from "../../core/wirer.js";
import { receiverType } from "../../data/types.js";
import { asValue, classesGiven, classesOf, codeIn, service, settingOf } from "./classes.js";
import { codeOfJob } from "./jobs.js";

const COMMAND = /Command$/;
const FREQUENCY = /^(?:cron|every|hourly|daily|twice|weekly|monthly|quarterly|yearly|lastDay)/;

export const commandRules: readonly Rule[] = [
  {
    on: service("Artisan", ["Illuminate.Contracts.Console.Kernel"], "call queue"),
    wire: (call, out) => run(call.argument(0), out),
  },
  {
    on: /^(?:artisan|call|callSilent|callSilently)$/,
    wire(call, out) {
      const isOwn = (): boolean =>
        classesOf(receiverType(call), call).some((type) => derivesFrom(out.values.binder, type, COMMAND));
      if (call.name === "artisan" || isOwn()) run(call.argument(0), out);
    },
  },
  {
    on: service("Artisan", [], "command"),
    wire: (call, out) => constantsOf(call.argument(0)).forEach((line) => offer(text(nameIn(line)), [call.argument(1)!], out)),
  },
  { on: /^(?:command|job|call)$/, wire: schedule },
];

/** A command starts from outside, and from each call of it by its name or its class. */
export function wireCommand(type: Decl, out: Wirer): void {
  const { values } = out;
  if (!isConcrete(type) || !derivesFrom(values.binder, type, COMMAND)) return;
  const written = [
    ...["signature", "name"].flatMap((name) => settingOf(type, name, values).map(({ value }) => value)),
    ...values
      .annotationsOf(type)
      .flatMap((call) => (/^(?:Signature|AsCommand)$/.test(call.name) ? (call.argument(0, "name") ?? []) : [])),
  ];
  const [name = type.name] = written.flatMap((value) => constantsOf(value)).map(nameIn);
  const code = codeIn(asValue(type), ["handle", "__invoke"], out);
  const [handler] = code.flatMap((value) => (value.kind === "declared" && value.decl.unit === type.unit ? [value.decl] : []));
  onBehalfOf(out, handler ?? type, () => {
    for (const key of [text(name), asValue(type)]) offer(key, code, out);
    out.runs(`command ${name}`, code);
  });
}

const nameIn = (line: string): string => line.trim().split(/[\s{]/)[0];

function offer(key: Value, code: readonly Value[], out: Wirer): void {
  listen(out, { as: "command", key }, code);
}

function run(command: Value | undefined, out: Wirer): void {
  for (const value of flatten(command))
    for (const key of typesIn(value).length ? [value] : textsOf(value).map((line) => text(nameIn(line))))
      emit(out, { as: "command", key });
}

function schedule(call: Call, out: Wirer): void {
  if (!/^\$?schedule$/i.test(nameAt(call.unit, receiverNodeOf(call)))) return;
  const given = call.argument(0);
  if (call.name === "command") return run(given, out);
  const frequency = chainFrom(call).find(({ name }) => FREQUENCY.test(name));
  const when = [frequency?.name ?? "task", ...(frequency?.positional.flatMap(textsOf) ?? [])].filter(
    (part) => part !== GAP && part !== PARAMETER_GAP,
  );
  const code =
    call.name === "job"
      ? classesGiven(call, 0).flatMap((job) => codeOfJob(job, out).map(asValue))
      : codeIn(given, ["__invoke"], out);
  out.runs(scheduleLabel(when.join(" ")), code);
}
