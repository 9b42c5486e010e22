// Brokers whose clients take a name and a handler: NATS, Redis's channels, JMS and SQS.
// https://docs.nats.io/nats-concepts/subjects, https://redis.io/docs/latest/develop/pubsub/,
// https://docs.spring.io/spring-framework/reference/integration/jms.html, https://docs.aws.amazon.com/sqs/
import { argumentsOf } from "../../bind/arguments.js";
import type { Call } from "../../bind/values/call.js";
import { GAP, text, type Value } from "../../bind/values/value.js";
import { SPREAD } from "../../facts/nodes.js";
import { callsWithin } from "../core/bodies.js";
import { withBuilders } from "../core/builders.js";
import { listen } from "../core/events.js";
import { type Framework, members, type Rule, SAME } from "../core/framework.js";
import { entriesOf, textOf } from "../core/options.js";
import { makersOf, ANNOTATED, argument, argumentsFrom, field, keyword, type Pick } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { jakarta } from "../jvm/beans.js";
import { code, ofMaker, upToMessage, configured, families, givenTo, polling, respelled, rowsOf, wild } from "./topics.js";

/** An object that only wraps a name counts as that name. */
const wraps = (on: Rule["on"]): Rule => ({ on, value: (call) => call.argument(0) });

function nats(): Framework {
  const { sends, takes } = rowsOf("nats");
  const subject = wild(argument(0, "subject"), /[*>]/g);
  const GO = "github.com/nats-io/nats.go";
  const go = members(GO, ["Conn", "Connect", "JetStreamContext", "Conn.JetStream", "Connect.JetStream"]);
  // JavaScript's package and Python's have one name.
  const connections = [
    ...members("nats", ["connect", "NatsConnection", "NATS", "aio.client.Client"]),
    ...members(["@nats-io/transport-node", "@nats-io/nats-core"], ["connect", "wsconnect", "NatsConnection"]),
  ];
  const clients = [
    ...connections,
    ...members(connections, "jetstream"),
    ...members(["nats", "@nats-io/jetstream"], "JetStreamClient"),
    "nats.js.JetStreamContext",
    "@nats-io/jetstream.jetstream",
  ];
  const java = members("io.nats.client", [
    "Connection",
    "Nats.connect",
    "JetStream",
    "Connection.jetStream",
    "Nats.connect.jetStream",
  ]);
  const dotnet = [
    "NATS.Net.NatsClient",
    ...members("NATS.Client.Core", ["INatsConnection", "INatsClient", "NatsConnection"]),
    "NATS.Client.IConnection",
  ];
  return {
    name: "nats",
    families,
    signs: ["nats", "@nats-io", "io.nats", "NATS", "github.com/nats-io"],
    runs: ["onMessage"],
    rules: [
      sends(
        [
          ...members([...clients, ...java], ["publish", "request"]),
          ...members([...go, ...dotnet], ["Publish", "Request", "PublishAsync", "RequestAsync"]),
        ],
        argument(0, "subject"),
      ),
      sends(
        [...members(go, "RequestWithContext"), ...members(`${GO}/jetstream`, ["JetStream.Publish", "New.Publish"])],
        argument(1),
      ),
      sends(members(go, ["PublishMsg", "RequestMsg"]), field(argument(0), "Subject")),
      takes(members(clients, "subscribe"), subject, [code(argument(2, "cb"), field(argument(1), "callback")), polling()]),
      takes([...members(go, "Subscribe"), ...members(dotnet, "SubscribeAsync")], subject, [code(argument(1)), polling()]),
      takes(members(go, "QueueSubscribe"), subject, argument(2)),
      takes([...members(go, ["SubscribeSync", "QueueSubscribeSync", "ChanSubscribe"]), ...members(java, "subscribe")], subject),
      takes(
        [...members(java, "createDispatcher.subscribe"), "io.nats.client.Dispatcher.subscribe"],
        subject,
        code(argument(2), argument(1), ofMaker(argument(0))),
      ),
    ],
  };
}

/** `subscribe(news=handler)`, and `subscribe(**{"news.*": handler})`. */
function takeByKeywords(call: Call, out: Wirer): void {
  const spread = argumentsOf(call.unit, call.node).filter(({ mode }) => mode === SPREAD);
  const records = [call.keywords, ...spread.map(({ node }) => call.values.at(call.unit, node, call.frame))];
  for (const [channel, handler] of records.flatMap(entriesOf))
    listen(out, { as: "redis", isRemote: true, key: text(channel.replaceAll("*", GAP)) }, handler);
}

function redis(): Framework {
  const { sends, takes } = rowsOf("redis");
  const SPRING = "org.springframework.data.redis";
  const pattern = (pick: Pick): Pick => wild(pick, /\*/g);
  const node = members(["redis", "redis.default"], ["createClient", "RedisClientType"]);
  const io = ["ioredis", ...members("ioredis", ["default", "Redis", "default.Redis"])];
  const python = members(
    ["redis", "redis.asyncio"],
    ["Redis", "StrictRedis", "client.Redis", "from_url", "Redis.from_url", "StrictRedis.from_url"],
  );
  const GO = ["github.com/redis/go-redis", "github.com/go-redis/redis"];
  const go = members(
    GO,
    ["Client", "ClusterClient", "UniversalClient"].flatMap((type) => [type, `New${type}`]),
  );
  const jedis = members("redis.clients.jedis", ["Jedis", "JedisPooled", "JedisPool.getResource"]);
  const dotnet = members("StackExchange.Redis", [
    "ISubscriber",
    "IDatabase",
    ...members(
      ["IConnectionMultiplexer", "ConnectionMultiplexer", "ConnectionMultiplexer.Connect", "ConnectionMultiplexer.ConnectAsync"],
      ["GetSubscriber", "GetDatabase"],
    ),
  ]);
  const onMessage = givenTo(["on"], (call) => (/message/.test(textOf(call.argument(0)) ?? "") ? call.argument(1) : undefined));
  const subscribers = members(
    [...members(python, "pubsub"), ...members(["redis", "redis.asyncio"], "client.PubSub")],
    ["subscribe", "psubscribe"],
  );
  return {
    name: "redis",
    families,
    signs: ["redis", "ioredis", SPRING, "StackExchange", ...GO],
    runs: ["onMessage", "onPMessage"],
    rules: [
      { on: members([...node, ...io], ["duplicate", "connect", "on"]), gives: SAME },
      wraps([
        ...members(`${SPRING}.listener`, ["ChannelTopic", "ChannelTopic.of", "PatternTopic", "PatternTopic.of"]),
        ...members("StackExchange.Redis", ["RedisChannel", "RedisChannel.Literal", "RedisChannel.Pattern"]),
      ]),
      sends(
        [...members([...node, ...io, ...python, ...jedis], "publish"), ...members(dotnet, ["Publish", "PublishAsync"])],
        argument(0, "channel"),
      ),
      sends(members(members(`${SPRING}.core`, ["RedisTemplate", "StringRedisTemplate"]), "convertAndSend"), argument(0)),
      sends(members(go, "Publish"), argument(1)),
      takes(
        [...members(node, ["subscribe", "pSubscribe"]), ...members(dotnet, ["Subscribe", "SubscribeAsync"])],
        pattern(argument(0)),
        [code(argument(1)), onMessage, polling()],
      ),
      takes(members(io, ["subscribe", "psubscribe"]), pattern(argumentsFrom(0)), [onMessage, polling("on")]),
      takes(subscribers, pattern(argumentsFrom(0)), polling("listen", "get_message")),
      { on: subscribers, wire: takeByKeywords },
      takes(members(go, ["Subscribe", "PSubscribe"]), pattern(argumentsFrom(1)), polling("Channel", "ReceiveMessage")),
      takes(
        [...members(jedis, ["subscribe", "psubscribe"]), `${SPRING}.listener.RedisMessageListenerContainer.addMessageListener`],
        pattern(argumentsFrom(1)),
        argument(0),
      ),
    ],
  };
}

function jms(): Framework {
  const { sends, takes } = rowsOf("jms");
  const contexts = jakarta(
    "jms.JMSContext",
    "jms.Session",
    "jms.Connection.createSession",
    "jms.ConnectionFactory.createConnection.createSession",
    "jms.ConnectionFactory.createContext",
  );
  const templates = members("org.springframework.jms.core", ["JmsTemplate", "JmsMessagingTemplate"]);
  return {
    name: "jms",
    families: ["jvm"],
    signs: ["jms", "org.springframework.jms", ...jakarta("jms")],
    rules: [
      wraps(members(contexts, ["createQueue", "createTopic"])),
      // With one argument, the template sends to its default destination.
      sends(members(templates, ["send", "convertAndSend"]), (call) =>
        (call.name === "send" ? call.positional : upToMessage(call)).length > 1 ? call.argument(0) : undefined,
      ),
      takes(members(templates, ["receive", "receiveAndConvert"]), argument(0)),
      sends(members(contexts, "createProducer.send"), [ofMaker(argument(0)), argument(0)]),
      takes("org.springframework.jms.annotation.JmsListener", configured(keyword("destination")), ANNOTATED),
      takes(members(contexts, "createConsumer"), argument(0), [givenTo(["setMessageListener"], argument(0)), polling("receive")]),
    ],
    runs: ["onMessage"],
  };
}

function sqs(): Framework {
  const { sends, takes } = rowsOf("sqs");
  const queue = (...picks: Pick[]): Pick => respelled(picks, (url) => url.replace(/^.*[/:]/, ""));
  const urlIn = (position: number): Pick =>
    queue(field(argument(position), "QueueUrl"), argument(position), (call) =>
      makersOf(call.argument(position))[0]?.argument(0, "queueUrl"),
    );
  const GO = "github.com/aws/aws-sdk-go-v2";
  const go = members(`${GO}/service/sqs`, ["Client", "NewFromConfig"]);
  const dotnet = members("Amazon.SQS", ["IAmazonSQS", "AmazonSQSClient"]);
  const scripts = ["aws-sdk.SQS", "aws-sdk.default.SQS", "@aws-sdk/client-sqs.SQS"];
  const MODEL = "software.amazon.awssdk.services.sqs.model";
  const SPRING = "io.awspring.cloud.sqs";
  const boto = ["boto3", "boto3.Session", "boto3.session.Session"];
  const queues = members(boto, ["resource.get_queue_by_name", "resource.Queue"]);
  const byName = queue(ofMaker(argument(0, "QueueName", "url")));
  const [sending, taking] = [["SendMessageRequest", "SendMessageBatchRequest"], ["ReceiveMessageRequest"]].map((types) =>
    members(members(MODEL, types), "builder"),
  );
  const listeners = [
    `${SPRING}.annotation`,
    ...members(["io.awspring.cloud", "org.springframework.cloud.aws"], "messaging.listener.annotation"),
  ];
  return {
    name: "sqs",
    families,
    signs: [
      "@aws-sdk/client-sqs",
      "sqs-consumer",
      "SQS",
      "sqs",
      "Amazon.SQS",
      "send_message",
      "receive_message",
      "receive_messages",
      "SqsListener",
      `${GO}/service/sqs`,
    ],
    ...withBuilders(
      [...sending, ...taking],
      [
        wraps(`${GO}/aws.String`),
        sends(
          [
            ...members("@aws-sdk/client-sqs", ["SendMessageCommand", "SendMessageBatchCommand"]),
            ...members(scripts, ["sendMessage", "sendMessageBatch"]),
            ...members(dotnet, ["SendMessageAsync", "SendMessageBatchAsync"]),
          ],
          urlIn(0),
        ),
        takes(
          [
            "@aws-sdk/client-sqs.ReceiveMessageCommand",
            ...members(scripts, "receiveMessage"),
            ...members(dotnet, "ReceiveMessageAsync"),
          ],
          urlIn(0),
        ),
        takes(members("sqs-consumer", ["Consumer", "Consumer.create"]), queue(field(argument(0), "queueUrl")), [
          field(argument(0), "handleMessage"),
          field(argument(0), "handleMessageBatch"),
        ]),
        sends(members(go, ["SendMessage", "SendMessageBatch"]), urlIn(1)),
        takes(members(go, "ReceiveMessage"), urlIn(1)),
        sends(members(boto, ["client.send_message", "client.send_message_batch"]), queue(keyword("QueueUrl"))),
        takes(members(boto, "client.receive_message"), queue(keyword("QueueUrl"))),
        sends(members(queues, ["send_message", "send_messages"]), byName),
        takes(members(queues, "receive_messages"), byName),
        { ...sends(members(sending, "queueUrl"), queue(argument(0))), gives: SAME },
        { ...takes(members(taking, "queueUrl"), queue(argument(0))), gives: SAME },
        sends(members(`${SPRING}.operations.SqsTemplate`, ["send", "sendAsync"]), queue(sentByTemplate)),
        takes(members(listeners, "SqsListener"), queue(configured(argument(0, "value", "queueNames"))), ANNOTATED),
      ],
    ),
  };
}

/** A queue and a payload, or a lambda that sets both. A payload alone goes to the default queue. */
function sentByTemplate(call: Call): Value | undefined {
  if (call.positional.length > 1) return call.argument(0);
  const steps = call.functions.flatMap((lambda) => callsWithin(lambda, call.values, call.frame));
  return steps.find(({ name }) => name === "queue")?.argument(0);
}

export const brokers: readonly Framework[] = [nats(), redis(), jms(), sqs()];
