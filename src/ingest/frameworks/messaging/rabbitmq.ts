// RabbitMQ's clients. A message goes to an exchange under a key, and bindings lead from there to queues. The exchange with no
// name leads to the queue that the key names.
// https://www.rabbitmq.com/tutorials/amqp-concepts, https://docs.spring.io/spring-amqp/reference/amqp.html
import type { Call } from "../../bind/values/call.js";
import { choice, constantsOf, flatten, GAP, text, textsOf, type Value } from "../../bind/values/value.js";
import { callsWithin, bodyOf } from "../core/bodies.js";
import { listen } from "../core/events.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { argument, keyword, makersOf, type Pick, picked } from "../core/picks.js";
import type { Given, Wirer } from "../core/wirer.js";
import { listenersAt, upToMessage, configured, families, polling } from "./topics.js";

const SENDING = { as: "rabbitmq", isRemote: true };
const SPRING = "org.springframework.amqp";
const GO = ["github.com/rabbitmq/amqp091-go", "github.com/streadway/amqp"];
const SCRIPTS = members(
  ["amqplib", "amqplib.default"],
  ["Channel", "ConfirmChannel", ...members(["connect", "Connection", "ChannelModel"], ["createChannel", "createConfirmChannel"])],
);
const PYTHON = ["pika.BlockingConnection.channel", "pika.adapters.blocking_connection.BlockingChannel", "pika.channel.Channel"];
const JAVA = members("com.rabbitmq.client", [
  "Channel",
  "Connection.createChannel",
  "ConnectionFactory.newConnection.createChannel",
]);
const CHANNELS_IN_GO = members(GO, ["Channel", ...members(["Connection", "Dial", "DialTLS", "DialConfig"], "Channel")]);
const DOTNET = members("RabbitMQ.Client", [
  "IModel",
  "IChannel",
  ...members(
    ["IConnection", "ConnectionFactory.CreateConnection", "ConnectionFactory.CreateConnectionAsync"],
    ["CreateModel", "CreateChannelAsync"],
  ),
]);
const DECLARES = /^(?:assertQueue|QueueDeclare\w*|queue_declare|queueDeclare|Queue|durable|nonDurable|\w+Exchange)$/;

const dotnet = (name: string): string[] => members(DOTNET, [name, `${name}Async`]);
const queueKey = (name: string): string => `rabbitmq queue ${name}`;

/** A name, also where it is read from what declaring the queue or the exchange gave. */
function namesIn(value: Value | undefined): string[] {
  return flatten(value).flatMap((one) => {
    const declared = makersOf(one).find(({ name }) => DECLARES.test(name));
    return one.kind === "opaque" && one.member === "Empty" ? "" : textsOf(declared?.argument(0, "queue") ?? one);
  });
}

const addressesOf = (exchanges: readonly string[], keys: readonly string[]): Value =>
  choice(exchanges.flatMap((exchange) => keys.map((key) => text(exchange ? `${exchange}/${key}` : key))));

const publishes = (on: Rule["on"], exchange: Pick, key: Pick): Rule => ({
  on,
  consumes: { ...SENDING, key: (call) => addressesOf(namesIn(picked(exchange, call)), namesIn(picked(key, call))) },
});

function consume(out: Wirer, queues: readonly string[], handler: Given): void {
  listen(out, { ...SENDING, key: addressesOf([""], queues.filter(Boolean)) }, handler);
  for (const queue of constantsOf(choice(queues.map(text)))) if (queue) out.serve(queueKey(queue), handler);
}

/** By a client's method: where it takes its handler. */
const HANDLERS: Readonly<Record<string, Pick>> = {
  consume: argument(1),
  basic_consume: argument(1, "on_message_callback"),
  basicConsume: (call) => call.positional.find(({ kind }) => kind === "declared" || kind === "instance"),
};
const handlerOf = (call: Call): Value | undefined =>
  picked([Object.hasOwn(HANDLERS, call.name) ? HANDLERS[call.name] : [], polling()], call);

const consumes = (on: Rule["on"], queue: Pick): Rule => ({
  on,
  wire: (call, out) => consume(out, namesIn(picked(queue, call)), handlerOf(call)),
});

/** With no key it takes all, as from a fanout exchange. */
function bind(out: Wirer, exchanges: readonly string[], keys: readonly string[], handler: Given): void {
  const patterns = (keys.length ? keys : [""]).map((key) => key.replace(/\.?#|\*/g, GAP) || GAP);
  listen(
    out,
    {
      ...SENDING,
      key: addressesOf(
        exchanges.filter((name) => name && name !== GAP),
        patterns,
      ),
    },
    handler,
  );
}

/** A queue that the broker names is consumed where it is bound. */
const binds = (on: Rule["on"], queue: Pick, exchange: Pick, key: Pick): Rule => ({
  on,
  wire(call, out) {
    const queues = namesIn(picked(queue, call)).filter((name) => name && name !== GAP);
    const beside = (): Call[] =>
      callsWithin(bodyOf(call.unit, call.node), call.values).filter(({ name }) => /^(?:basic_?)?consume(?:Async)?$/i.test(name));
    bind(
      out,
      namesIn(picked(exchange, call)),
      namesIn(picked(key, call)),
      queues.length ? queues.map(queueKey) : beside().slice(0, 1).map(handlerOf),
    );
  },
});

/** Spring's template takes a message, a key before that, and an exchange before the key. */
function sentBySpring(call: Call): Value | undefined {
  const count = upToMessage(call).length;
  const [first, second] = [0, 1].map((position) => namesIn(picked(configured(argument(position)), call)));
  return count > 2 ? addressesOf(first, second) : count === 2 ? addressesOf([""], first) : undefined;
}

function listenInSpring(call: Call, out: Wirer): void {
  const handler = listenersAt(out, "RabbitHandler");
  const nested = (outer: Call, key: string): Call[] =>
    flatten(outer.argument(undefined, key)).flatMap((one) => makersOf(one).slice(0, 1));
  const texts = (from: Call, pick: Pick): string[] => namesIn(picked(configured(pick), from));
  const nameOf = (from: Call): string[] => texts(from, argument(0, "value", "name"));
  consume(out, [...texts(call, keyword("queues")), ...nested(call, "queuesToDeclare").flatMap(nameOf)], handler);
  for (const binding of nested(call, "bindings")) {
    consume(out, nested(binding, "value").flatMap(nameOf), handler);
    bind(out, nested(binding, "exchange").flatMap(nameOf), texts(binding, keyword("key")), handler);
  }
}

export const rabbitmq: Framework = {
  name: "rabbitmq",
  families,
  signs: ["amqplib", "pika", "rabbitmq", "amqp", "com.rabbitmq", SPRING, "RabbitMQ", ...GO],
  runs: ["handleDelivery"],
  rules: [
    publishes([...members(SCRIPTS, "publish"), ...members(JAVA, "basicPublish")], argument(0), argument(1)),
    publishes(members(SCRIPTS, "sendToQueue"), "", argument(0)),
    publishes(members(PYTHON, "basic_publish"), argument(0, "exchange"), argument(1, "routing_key")),
    publishes(dotnet("BasicPublish"), argument(0, "exchange"), argument(1, "routingKey")),
    publishes(members(CHANNELS_IN_GO, ["Publish", "PublishWithDeferredConfirm"]), argument(0), argument(1)),
    publishes(members(CHANNELS_IN_GO, ["PublishWithContext", "PublishWithDeferredConfirmWithContext"]), argument(1), argument(2)),
    consumes(
      [
        ...members(SCRIPTS, "consume"),
        ...members(PYTHON, "basic_consume"),
        ...members(JAVA, "basicConsume"),
        ...dotnet("BasicConsume"),
        ...members(CHANNELS_IN_GO, "Consume"),
      ],
      argument(0, "queue"),
    ),
    consumes(members(CHANNELS_IN_GO, "ConsumeWithContext"), argument(1)),
    binds(
      [...members(SCRIPTS, "bindQueue"), ...members(PYTHON, "queue_bind"), ...members(JAVA, "queueBind"), ...dotnet("QueueBind")],
      argument(0, "queue"),
      argument(1, "exchange"),
      argument(2, "routing_key", "routingKey"),
    ),
    binds(members(CHANNELS_IN_GO, "QueueBind"), argument(0), argument(2), argument(1)),
    {
      on: members(
        [`${SPRING}.rabbit.core.RabbitTemplate`, `${SPRING}.core.AmqpTemplate`],
        ["send", "convertAndSend", "convertSendAndReceive"],
      ),
      consumes: { ...SENDING, key: sentBySpring },
    },
    { on: `${SPRING}.rabbit.annotation.RabbitListener`, wire: listenInSpring },
    {
      on: `${SPRING}.core.BindingBuilder.bind.to`,
      wire(call, out) {
        const queues = namesIn(makersOf(call.receiver)[0]?.argument(0)).map(queueKey);
        bind(out, namesIn(call.argument(0)), call.next?.name === "with" ? namesIn(call.next.argument(0)) : [], queues);
      },
    },
  ],
};
