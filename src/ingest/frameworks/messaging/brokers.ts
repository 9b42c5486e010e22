// Brokers whose clients take a name and a handler: NATS, Redis's channels, JMS and SQS.
// https://docs.nats.io/nats-concepts/subjects, https://redis.io/docs/latest/develop/pubsub/,
// https://docs.spring.io/spring-framework/reference/integration/jms.html, https://docs.aws.amazon.com/sqs/
import { type Framework, members, type Rule, SAME } from "../core/framework.js";
import { textOf } from "../core/options.js";
import { ANNOTATED, argument, argumentsFrom, field, keyword, madeWith, type Pick } from "../core/picks.js";
import { jakarta } from "../jvm/beans.js";
import { configured, families, givenTo, polling, respelled, rowsOf, wild } from "./topics.js";

/** An object that only wraps a name counts as that name. */
const wraps = (on: Rule["on"]): Rule => ({ on, value: (call) => call.argument(0) });

function nats(): Framework {
  const { sends, takes } = rowsOf("nats");
  const subject = wild(argument(0, "subject"), /[*>]/g);
  const go = members("github.com/nats-io/nats.go", [
    "Conn",
    "Connect",
    "JetStreamContext",
    "Conn.JetStream",
    "Connect.JetStream",
  ]);
  // JavaScript's package and Python's have one name.
  const clients = [
    "nats.connect",
    "nats.NatsConnection",
    "nats.aio.client.Client",
    "nats.connect.jetstream",
    "@nats-io/transport-node.connect",
  ];
  const java = members("io.nats.client", ["Connection", "Nats.connect"]);
  const dotnet = [
    "NATS.Net.NatsClient",
    ...members("NATS.Client.Core", ["INatsConnection", "INatsClient", "NatsConnection"]),
    "NATS.Client.IConnection",
  ];
  return {
    name: "nats",
    families,
    signs: ["nats", "@nats-io", "io.nats", "NATS", "github.com/nats-io"],
    rules: [
      sends(
        [
          ...members([...clients, ...java], ["publish", "request"]),
          ...members([...go, ...dotnet], ["Publish", "Request", "PublishAsync", "RequestAsync"]),
        ],
        argument(0, "subject"),
      ),
      takes(members(clients, "subscribe"), subject, [keyword("cb"), field(argument(1), "callback"), polling()]),
      takes([...members(go, "Subscribe"), ...members(dotnet, "SubscribeAsync")], subject, [argument(1), polling()]),
      takes(members(go, "QueueSubscribe"), subject, argument(2)),
      takes([...members(go, ["SubscribeSync", "ChanSubscribe"]), ...members(java, "subscribe")], subject),
      takes([...members(java, "createDispatcher.subscribe"), "io.nats.client.Dispatcher.subscribe"], subject, [
        madeWith(argument(0)),
        argument(-1),
      ]),
    ],
  };
}

function redis(): Framework {
  const { sends, takes } = rowsOf("redis");
  const SPRING = "org.springframework.data.redis";
  const pattern = (pick: Pick): Pick => wild(pick, /\*/g);
  const node = members(["redis", "redis.default"], ["createClient", "RedisClientType"]);
  const io = ["ioredis", ...members("ioredis", ["default", "Redis", "default.Redis"])];
  const python = members(["redis", "redis.asyncio"], ["Redis", "StrictRedis", "from_url", "Redis.from_url"]);
  const GO = ["github.com/redis/go-redis", "github.com/go-redis/redis"];
  const go = members(GO, ["Client", "NewClient", "UniversalClient"]);
  const jedis = members("redis.clients.jedis", ["Jedis", "JedisPooled", "JedisPool.getResource"]);
  const dotnet = members("StackExchange.Redis", [
    "ISubscriber",
    ...members(
      ["IConnectionMultiplexer", "ConnectionMultiplexer", "ConnectionMultiplexer.Connect", "ConnectionMultiplexer.ConnectAsync"],
      "GetSubscriber",
    ),
  ]);
  return {
    name: "redis",
    families,
    signs: ["redis", "ioredis", SPRING, "StackExchange", ...GO],
    runs: ["onMessage", "onPMessage"],
    rules: [
      { on: members([...node, ...io], ["duplicate", "connect"]), gives: SAME },
      wraps([
        ...members(`${SPRING}.listener`, ["ChannelTopic", "ChannelTopic.of", "PatternTopic", "PatternTopic.of"]),
        ...members("StackExchange.Redis.RedisChannel", ["Literal", "Pattern"]),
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
        [argument(1), polling()],
      ),
      takes(members(io, ["subscribe", "psubscribe"]), pattern(argumentsFrom(0)), [
        givenTo(["on"], (call) => (/message/.test(textOf(call.argument(0)) ?? "") ? call.argument(1) : undefined)),
        polling("on"),
      ]),
      takes(
        members(python, ["pubsub.subscribe", "pubsub.psubscribe"]),
        pattern(argumentsFrom(0)),
        polling("listen", "get_message"),
      ),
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
    "jms.ConnectionFactory.createContext",
  );
  return {
    name: "jms",
    families: ["jvm"],
    signs: ["jms", "org.springframework.jms", ...jakarta("jms")],
    rules: [
      wraps(members(contexts, ["createQueue", "createTopic"])),
      // With one argument, the template sends to its default destination.
      sends(
        members(members("org.springframework.jms.core", ["JmsTemplate", "JmsMessagingTemplate"]), ["send", "convertAndSend"]),
        (call) => (call.positional.length > 1 ? call.argument(0) : undefined),
      ),
      sends(members(contexts, "createProducer.send"), [madeWith(argument(0)), argument(0)]),
      takes("org.springframework.jms.annotation.JmsListener", configured(keyword("destination")), ANNOTATED),
      takes(members(contexts, "createConsumer"), argument(0), [givenTo(["setMessageListener"], argument(0)), polling("receive")]),
    ],
    runs: ["onMessage"],
  };
}

function sqs(): Framework {
  const { sends, takes } = rowsOf("sqs");
  const queue = (...picks: Pick[]): Pick => respelled(picks, (url) => url.replace(/^.*[/:]/, ""));
  const urlIn = (position: number): Pick => queue(field(argument(position), "QueueUrl"), argument(position));
  const GO = "github.com/aws/aws-sdk-go-v2";
  const go = members(`${GO}/service/sqs`, ["Client", "NewFromConfig"]);
  const dotnet = members("Amazon.SQS", ["IAmazonSQS", "AmazonSQSClient"]);
  const scripts = ["aws-sdk.SQS", "aws-sdk.default.SQS", "@aws-sdk/client-sqs.SQS"];
  const MODEL = "software.amazon.awssdk.services.sqs.model";
  const SPRING = "io.awspring.cloud.sqs";
  const byName = queue(madeWith(keyword("QueueName")));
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
    rules: [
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
      sends(members("boto3.client", ["send_message", "send_message_batch"]), queue(keyword("QueueUrl"))),
      takes("boto3.client.receive_message", queue(keyword("QueueUrl"))),
      sends(members("boto3.resource.get_queue_by_name", ["send_message", "send_messages"]), byName),
      takes("boto3.resource.get_queue_by_name.receive_messages", byName),
      sends(
        members(MODEL, ["SendMessageRequest.builder.queueUrl", "SendMessageRequest.builder.messageBody.queueUrl"]),
        queue(argument(0)),
      ),
      takes(`${MODEL}.ReceiveMessageRequest.builder.queueUrl`, queue(argument(0))),
      sends(
        members(`${SPRING}.operations.SqsTemplate`, ["send", "sendAsync"]),
        queue((call) => (call.positional.length > 1 ? call.argument(0) : undefined)),
      ),
      takes(`${SPRING}.annotation.SqsListener`, queue(configured(argument(0, "value", "queueNames"))), ANNOTATED),
    ],
  };
}

export const brokers: readonly Framework[] = [nats(), redis(), jms(), sqs()];
