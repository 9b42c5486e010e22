// Frameworks that hide their broker: MicroProfile's channels, and Nest's microservices and buses.
// https://quarkus.io/guides/messaging, https://docs.nestjs.com/microservices/basics and /recipes/cqrs
import type { Call } from "../../bind/values/call.js";
import { choice, constantsOf, flatten, GAP, text, type Value } from "../../bind/values/value.js";
import { emit, listen, type Sent } from "../core/events.js";
import { type Framework, members } from "../core/framework.js";
import { entriesOf, textOf } from "../core/options.js";
import { ANNOTATED, argument, argumentsFrom } from "../core/picks.js";
import { families } from "../javascript/scripts.js";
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

const microProfile: Framework = {
  name: "microprofile-messaging",
  families: ["jvm"],
  signs: ["Incoming"],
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
    {
      on: members(
        [`${MESSAGING}.Emitter`, "io.smallrye.reactive.messaging.MutinyEmitter"],
        ["send", "sendAndAwait", "sendAndForget", "sendMessage", "sendMessageAndAwait", "sendMessageAndForget"],
      ),
      wire(call, out) {
        const holders = flatten(call.receiver).flatMap((one) => (one.kind === "opaque" && one.holder) || []);
        const channels = holders.flatMap((holder) => out.values.annotationsOf(holder)).filter(({ name }) => name === "Channel");
        for (const sent of channels.flatMap((channel) => channelsOf(channel, "outgoing"))) emit(out, sent);
      },
    },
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
