// Emitters and schedules.
// https://nodejs.org/api/events.html, https://docs.nestjs.com/techniques/events and /task-scheduling
import type { Call } from "../../bind/values/call.js";
import { choice, flatten, GAP, PARAMETER_GAP, text, type Value } from "../../bind/values/value.js";
import { type Framework, members, SAME } from "../core/framework.js";
import { schedules, schedulesAnnotated } from "../core/hooks.js";
import { ANNOTATED, argument, field, type Pick, picked } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { families } from "./scripts.js";

const NODE = ["events", "node:events"].flatMap((module) => [
  module,
  `${module}.default`,
  `${module}.EventEmitter`,
  `${module}.default.EventEmitter`,
]);
const WILD = [...members("eventemitter2", ["default", "EventEmitter2"]), "eventemitter2", "@nestjs/event-emitter.EventEmitter2"];
const OTHERS = ["eventemitter3", "mitt", "emittery"].flatMap((module) => [
  module,
  ...members(module, ["default", "EventEmitter", "Emitter"]),
]);
const EMITTERS = [...NODE, ...WILD, ...OTHERS];
const LISTENS = ["on", "once", "addListener", "prependListener", "prependOnceListener"];
/** Nest has one emitter, which it injects. */
const NESTS = text("nest emitter");

function emitter({ receiver, names }: Call): Value {
  const taker = receiver.kind === "opaque" && !receiver.origin ? receiver.holder?.owner : undefined;
  const isInjected = taker?.kind === "constructor" && taker.owner.annotations.length > 0;
  return names.some((name) => (name.startsWith("@nestjs/") && taker) || (isInjected && name.startsWith("eventemitter2")))
    ? NESTS
    : receiver;
}

/** A parameter with no type may be an emitter. A fact that waits for it has each caller read the call again. */
function awaitCaller({ receiver }: Call, out: Wirer): void {
  if (receiver.kind === "opaque" && !receiver.names.length && receiver.holder?.kind === "parameter" && !receiver.holder.type)
    out.event({ kind: "emits", label: "event", keys: [`event ${PARAMETER_GAP}`] });
}

/** `order.*` and `order.**` */
const withWildcards =
  (pick: Pick): Pick =>
  (call) =>
    choice(flatten(picked(pick, call)).map((one) => (one.kind === "text" ? text(one.text.replace(/\*+/g, GAP)) : one)));

const emitters: Framework = {
  name: "event-emitter",
  families,
  signs: ["events", "node:events", "eventemitter2", "eventemitter3", "mitt", "emittery", "@nestjs/event-emitter"],
  rules: [
    {
      on: members([...NODE, ...OTHERS], LISTENS),
      gives: SAME,
      provides: { as: "event", through: emitter, key: argument(0), handler: argument(1) },
    },
    {
      on: members(WILD, LISTENS),
      gives: SAME,
      provides: { as: "event", through: emitter, key: withWildcards(argument(0)), handler: argument(1) },
    },
    { on: members(EMITTERS, ["emit", "emitAsync", "emitSerial"]), consumes: { as: "event", through: emitter, key: argument(0) } },
    { on: /^(?:on|once|emit)$/, wire: awaitCaller },
    {
      on: "@nestjs/event-emitter.OnEvent",
      provides: { as: "event", through: () => NESTS, key: withWildcards(argument(0)), handler: ANNOTATED },
    },
  ],
};

const withDefault = (module: string, ...names: string[]): string[] => members([module, `${module}.default`], names);

const scheduling: Framework = {
  name: "script-schedules",
  families,
  signs: ["@nestjs/schedule", "node-cron", "node-schedule", "cron", "croner"],
  rules: [
    schedulesAnnotated(members("@nestjs/schedule", ["Cron", "Interval", "Timeout"]), argument(0)),
    schedules(withDefault("node-cron", "schedule", "createTask"), argument(0), argument(1)),
    schedules(withDefault("node-schedule", "scheduleJob"), argument(-2), argument(-1)),
    schedules(
      withDefault("cron", "CronJob", "CronJob.from"),
      [field(argument(0), "cronTime"), argument(0)],
      [argument(1), field(argument(0), "onTick")],
    ),
    schedules("croner.Cron", argument(0), argument(-1)),
  ],
};

export const events: readonly Framework[] = [emitters, scheduling];
