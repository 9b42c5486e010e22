// Frameworks that hide their broker: MicroProfile's channels, and Nest's microservices and buses.
// https://quarkus.io/guides/messaging, https://docs.nestjs.com/microservices/basics and /recipes/cqrs
import { typeOfDecl } from "../../bind/declarations.js";
import type { Call } from "../../bind/values/call.js";
import { choice, constantsOf, flatten, GAP, text, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { emit, listen, type Sent } from "../core/events.js";
import { type Framework, members } from "../core/framework.js";
import { nameOfType } from "../core/injection.js";
import { entriesOf, textOf } from "../core/options.js";
import { originOf } from "../core/origins.js";
import { ANNOTATED, argument, argumentsFrom } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { families } from "../javascript/scripts.js";
import { classOf } from "../jvm/beans.js";
import { applicationOf, settingOf } from "../jvm/settings.js";

const MESSAGING = "org.eclipse.microprofile.reactive.messaging";
const NEST = "@nestjs/microservices";

/** A channel with Kafka's connector is a topic. One with no connector stays in its application. */
function channelsOf(annotation: Call, direction: "incoming" | "outgoing"): Sent[] {
  const application = applicationOf(annotation.values.binder, annotation.unit);
  return constantsOf(annotation.argument(0, "value")).map((channel) => {
    const setting = (key: string): string => settingOf(application, `mp.messaging.${direction}.${channel}.${key}`);
    return setting("connector").includes("kafka") || setting("topic")
      ? { as: "kafka", isRemote: true, key: text(setting("topic") || channel) }
      : { as: "channel", key: text(channel), through: text(`application ${application.root}`) };
  });
}

/** What is injected for a channel is an emitter, whose methods may also be passed as values, or else a stream of its messages. */
function useChannel(call: Call, out: Wirer): void {
  const { annotated: holder, unit, values } = out;
  if (!holder) return;
  if (!nameOfType(typeOfDecl(values.binder, holder)).endsWith("Emitter")) {
    for (const sent of channelsOf(call, "incoming")) listen(out, sent, values.ofDecl(classOf(holder)));
    return;
  }
  for (let node = 1; node < unit.nodeCount; node++) {
    if (unit.op(node) !== Op.member || !unit.name(node).startsWith("send") || originOf(values, unit, unit.b(node)) !== holder)
      continue;
    out.at(values.callAt(unit, node), () => channelsOf(call, "outgoing").forEach((sent) => emit(out, sent)));
  }
}

const microProfile: Framework = {
  name: "microprofile-messaging",
  families: ["jvm"],
  signs: ["Incoming", "Outgoing", "Emitter", "MutinyEmitter"],
  rules: [
    {
      on: `${MESSAGING}.Incoming`,
      wire(call, out) {
        for (const sent of out.annotated ? channelsOf(call, "incoming") : [])
          listen(out, sent, out.values.ofDecl(out.annotated!));
      },
    },
    {
      on: `${MESSAGING}.Outgoing`,
      wire(call, out) {
        const place = { ...out.current.place, from: out.annotated?.symbol ?? -1 };
        for (const sent of place.from < 0 ? [] : channelsOf(call, "outgoing"))
          out.on({ ...out.current, place }, () => emit(out, sent));
      },
    },
    { on: `${MESSAGING}.Channel`, wire: useChannel },
  ],
};

/** A pattern is a text, or a record of texts such as `{ cmd: "sum" }`. */
function patternOf(call: Call): Value {
  const spelled = (record: Value): string =>
    entriesOf(record)
      .map(([key, value]) => `${key}=${textOf(value)}`)
      .sort()
      .join(",") || GAP;
  return choice(flatten(call.argument(0)).map((one) => (one.kind === "fields" ? text(spelled(one)) : one)));
}

const nestMessages: Framework = {
  name: "nest-microservices",
  families,
  signs: [NEST],
  rules: [
    {
      on: members(members(NEST, ["ClientProxy", "ClientKafka", "ClientKafkaProxy", "ClientRMQ", "ClientProxyFactory.create"]), [
        "send",
        "emit",
      ]),
      consumes: { as: "message", isRemote: true, key: patternOf },
    },
    {
      on: members(NEST, ["MessagePattern", "EventPattern"]),
      provides: { as: "message", isRemote: true, key: patternOf, handler: ANNOTATED },
    },
  ],
};

const nestBuses: Framework = {
  name: "nest-cqrs",
  families,
  signs: ["@nestjs/cqrs"],
  runs: ["execute", "handle"],
  rules: [
    { on: members("@nestjs/cqrs", ["CommandBus.execute", "QueryBus.execute"]), consumes: { as: "request", key: argument(0) } },
    {
      on: members("@nestjs/cqrs", ["EventBus.publish", "EventBus.publishAll", "AggregateRoot.apply"]),
      consumes: { as: "event", key: argument(0) },
    },
    {
      on: members("@nestjs/cqrs", ["CommandHandler", "QueryHandler"]),
      provides: { as: "request", key: argument(0), handler: ANNOTATED },
    },
    { on: "@nestjs/cqrs.EventsHandler", provides: { as: "event", key: argumentsFrom(0), handler: ANNOTATED } },
  ],
};

export const channels: readonly Framework[] = [microProfile, nestMessages, nestBuses];
