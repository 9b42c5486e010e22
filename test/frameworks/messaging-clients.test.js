// Each client of each broker, as its documentation writes it. A row sends or takes "T", and one known client does the other.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const lines = (names, line) => names.split(" ").map(line).join("\n");
/** By extension: a file whose `run` has the code, beside a function `handler`. `given` declares what the code is handed. */
const FILES = {
  ts: (imports, given, code) => `${imports}\nfunction handler() {}\nasync function run(${given}) { ${code} }`,
  py: (imports, given, code) => `${imports}\ndef handler(*all): pass\nasync def run(${given}): ${code}`,
  go: (imports, given, code, row) =>
    `package row${row}\n${lines(imports, (path) => `import ${path.replace(/(?:(\w+)=)?(.*)/, '$1 "$2"')}`)}\nfunc handler() {}\nfunc run(${given}) { ${code} }`,
  java: (imports, given, code, row) =>
    `${lines(imports, (name) => `import ${name};`)}\n${code.includes(" class ") ? code.replace("Row", `Row${row}`) : `class Row${row} { void handler(Object m) {} ${code.startsWith("@") ? `${code} void run() {}` : `void run(${given}) { ${code} }`} }`}`,
  cs: (imports, given, code, row) =>
    `${lines(imports, (name) => `using ${name};`)}\nclass Row${row} { void handler() {} async void run(${given}) { ${code} } }`,
};

const [SENDS, POLLS, HANDS, NOTHING] = ["sends", "run", "handler", "nothing"];
/** By broker: the other side, and the clients as their extension, their imports, and rows of a role, parameters and code. */
const BROKERS = {
  kafka: {
    other: ["py", "import kafka", 'kafka.KafkaProducer().send("T")', 'kafka.KafkaConsumer("T")'],
    clients: [
      [
        "ts",
        'import { Kafka, Producer } from "kafkajs";',
        [
          [SENDS, "p: Producer", 'p.sendBatch({ topicMessages: [{ topic: "T", messages: [] }] });'],
          [SENDS, "", 'const tx = await new Kafka({}).producer().transaction(); tx.send({ topic: "T" });'],
          [HANDS, "", 'const c = new Kafka({}).consumer({}); c.subscribe({ topic: "T" }); c.run({ eachBatch: handler });'],
        ],
      ],
      [
        "ts",
        'const { Kafka } = require("@confluentinc/kafka-javascript").KafkaJS;',
        [
          [SENDS, "", 'new Kafka().producer().send({ topic: "T" });'],
          [HANDS, "", 'const c = new Kafka().consumer(); c.subscribe({ topics: ["T"] }); c.run({ eachMessage: handler });'],
        ],
      ],
      [
        "java",
        "org.apache.kafka.clients.producer.* org.apache.kafka.clients.consumer.* java.util.*",
        [
          [SENDS, "Producer<String, String> p", 'p.send(new ProducerRecord<>("T", "key", "value"));'],
          [
            SENDS,
            "",
            'var p = new KafkaProducer<String, String>(null); var r = new ProducerRecord<String, String>("T", ""); p.send(r);',
          ],
          [POLLS, "Consumer<String, String> c", 'c.subscribe(Collections.singletonList("T"));'],
          [POLLS, "KafkaConsumer<String, String> c", 'c.subscribe(Arrays.asList("other", "T"));'],
        ],
      ],
      [
        "java",
        "org.springframework.kafka.core.* org.springframework.kafka.annotation.* org.apache.kafka.clients.producer.ProducerRecord",
        [
          [SENDS, "KafkaTemplate<String, String> t", 't.send(new ProducerRecord<>("T", "value"));'],
          [NOTHING, "KafkaTemplate<String, String> t", 't.sendDefault("T", "value");'],
          [POLLS, "", '@KafkaListener(id = "own", topics = {"other", "T"})'],
          [HANDS, "", '@KafkaListener(topics = "T") class Row { @KafkaHandler void handler(String m) {} void help() {} }'],
        ],
      ],
      [
        "cs",
        "Confluent.Kafka",
        [
          [SENDS, "", 'using var p = new ProducerBuilder<Null, string>(null).Build(); p.Produce("T", null);'],
          [
            SENDS,
            "",
            'var p = new ProducerBuilder<Null, string>(null).SetErrorHandler(null).Build(); await p.ProduceAsync("T", null);',
          ],
          [
            POLLS,
            "",
            'var c = new ConsumerBuilder<Ignore, string>(null).SetValueDeserializer(null).Build(); c.Subscribe(new[] { "T" });',
          ],
        ],
      ],
      [
        "go",
        "github.com/segmentio/kafka-go",
        [
          [SENDS, "w *kafka.Writer", 'w.WriteMessages(nil, kafka.Message{Topic: "T"})'],
          [SENDS, "", 'kafka.NewWriter(kafka.WriterConfig{Topic: "T"}).WriteMessages(nil, kafka.Message{})'],
          [POLLS, "", 'kafka.NewReader(kafka.ReaderConfig{GroupTopics: []string{"T"}})'],
        ],
      ],
      [
        "go",
        "github.com/IBM/sarama",
        [
          [SENDS, "", 'p, _ := sarama.NewSyncProducer(nil, nil); p.SendMessage(&sarama.ProducerMessage{Topic: "T"})'],
          [SENDS, "p sarama.SyncProducer", 'p.SendMessages([]*sarama.ProducerMessage{{Topic: "T"}})'],
          [POLLS, "c sarama.Consumer", 'c.ConsumePartition("T", 0, 0)'],
          [HANDS, "g sarama.ConsumerGroup", 'g.Consume(nil, []string{"T"}, handler)'],
        ],
      ],
      [
        "go",
        "github.com/confluentinc/confluent-kafka-go/v2/kafka",
        [
          [
            SENDS,
            "p *kafka.Producer",
            'topic := "T"; p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic}}, nil)',
          ],
          [POLLS, "", 'c, _ := kafka.NewConsumer(nil); c.SubscribeTopics([]string{"T"}, nil)'],
        ],
      ],
      [
        "py",
        "import aiokafka, confluent_kafka, kafka",
        [
          [SENDS, "", 'await aiokafka.AIOKafkaProducer().send_and_wait("T", b"")'],
          [SENDS, "", 'confluent_kafka.Producer({}).produce(topic="T")'],
          [SENDS, "", 'confluent_kafka.SerializingProducer({}).produce("T")'],
          [POLLS, "", 'aiokafka.AIOKafkaConsumer("other", "T", group_id="own")'],
          [POLLS, "", 'kafka.KafkaConsumer().subscribe(topics=["T"])'],
          [POLLS, "", 'confluent_kafka.DeserializingConsumer({}).subscribe(["T"])'],
        ],
      ],
    ],
  },
  rabbitmq: {
    other: [
      "py",
      "import pika\nc = pika.BlockingConnection().channel()",
      'c.basic_publish("", "T", b"")',
      'c.basic_consume("T", run)',
    ],
    clients: [
      [
        "ts",
        'import amqp, { ConfirmChannel } from "amqplib";',
        [
          [SENDS, "c: ConfirmChannel", 'c.publish("", "T", null);'],
          [
            HANDS,
            "",
            'const c = await (await amqp.connect("")).createChannel(); const q = await c.assertQueue("T"); c.consume(q.queue, handler);',
          ],
        ],
      ],
      [
        "java",
        "com.rabbitmq.client.*",
        [
          [SENDS, "", 'var c = new ConnectionFactory().newConnection().createChannel(); c.basicPublish("", "T", null, null);'],
          [HANDS, "Channel c", 'c.basicConsume("T", true, this::handler, tag -> {});'],
        ],
      ],
      [
        "java",
        "org.springframework.amqp.rabbit.core.* org.springframework.amqp.rabbit.annotation.* org.springframework.amqp.rabbit.connection.CorrelationData",
        [
          [SENDS, "RabbitTemplate t, Object m", 't.convertAndSend("T", m, new CorrelationData());'],
          [SENDS, "RabbitTemplate t, Object m", 't.convertAndSend("", "T", m, sent -> sent);'],
          [NOTHING, "RabbitTemplate t", 't.convertAndSend("T", sent -> sent);'],
          [POLLS, "", '@RabbitListener(queuesToDeclare = @Queue(name = "T"))'],
          [HANDS, "", '@RabbitListener(queues = "T") class Row { @RabbitHandler void handler(String m) {} void help() {} }'],
        ],
      ],
      [
        "cs",
        "RabbitMQ.Client",
        [
          [
            SENDS,
            "IConnection n",
            'var c = await n.CreateChannelAsync(); await c.BasicPublishAsync(exchange: "", routingKey: "T", body: null);',
          ],
          [POLLS, "IChannel c", 'await c.BasicConsumeAsync("T", autoAck: true, consumer: null);'],
        ],
      ],
      [
        "go",
        "amqp=github.com/rabbitmq/amqp091-go",
        [
          [SENDS, "c *amqp.Channel", 'c.PublishWithContext(nil, "", "T", false, false, amqp.Publishing{})'],
          [SENDS, "c *amqp.Channel", 'c.PublishWithDeferredConfirm("", "T", false, false, amqp.Publishing{})'],
          [SENDS, "c *amqp.Channel", 'c.PublishWithDeferredConfirmWithContext(nil, "", "T", false, false, amqp.Publishing{})'],
          [
            POLLS,
            "",
            'n, _ := amqp.DialTLS("", nil); c, _ := n.Channel(); c.ConsumeWithContext(nil, "T", "", true, false, false, false, nil)',
          ],
        ],
      ],
    ],
  },
  nats: {
    other: [
      "go",
      "github.com/nats-io/nats.go",
      'c, _ := nats.Connect(""); c.Publish("T", nil)',
      'c, _ := nats.Connect(""); c.SubscribeSync("T")',
    ],
    clients: [
      [
        "ts",
        'import { connect } from "@nats-io/transport-node"; import type { NatsConnection } from "@nats-io/nats-core"; import { jetstream } from "@nats-io/jetstream";',
        [
          [SENDS, "c: NatsConnection", 'c.request("T");'],
          [SENDS, "c: NatsConnection", 'jetstream(c).publish("T");'],
          [HANDS, "", '(await connect()).subscribe("T", { callback: handler });'],
          [POLLS, "c: NatsConnection", 'for await (const m of c.subscribe("T", { queue: "own" })) m.respond();'],
        ],
      ],
      [
        "py",
        "import nats\nfrom nats.aio.client import Client as NATS",
        [
          [SENDS, "", 'await (await nats.connect()).jetstream().publish("T", b"")'],
          [HANDS, "", 'await NATS().subscribe("T", "workers", handler)'],
          [HANDS, "c: nats.NATS", 'await c.subscribe(subject="T", cb=handler)'],
        ],
      ],
      [
        "java",
        "io.nats.client.*",
        [
          [SENDS, "Connection c", 'c.jetStream().publish("T", null);'],
          [POLLS, "Connection c", 'c.subscribe("T");'],
          [HANDS, "Connection c", 'c.createDispatcher(this::handler).subscribe("T", "workers");'],
          [
            HANDS,
            "",
            'Connection c = Nats.connect("nats://here"); Dispatcher d = c.createDispatcher(); d.subscribe("T", this::handler);',
          ],
        ],
      ],
      [
        "cs",
        "NATS.Net NATS.Client.Core",
        [
          [SENDS, "", 'await new NatsClient().PublishAsync(subject: "T", data: 1);'],
          [POLLS, "INatsConnection c", 'await foreach (var m in c.SubscribeAsync<int>("T", "workers")) {}'],
        ],
      ],
      [
        "go",
        "github.com/nats-io/nats.go github.com/nats-io/nats.go/jetstream",
        [
          [SENDS, "c *nats.Conn", 'c.RequestWithContext(nil, "T", nil)'],
          [SENDS, "c *nats.Conn", 'c.PublishMsg(&nats.Msg{Subject: "T"})'],
          [SENDS, "c *nats.Conn", 'js, _ := jetstream.New(c); js.Publish(nil, "T", nil)'],
          [HANDS, "js nats.JetStreamContext", 'js.QueueSubscribe("T", "workers", handler)'],
          [POLLS, "c *nats.Conn", 'c.QueueSubscribeSync("T", "workers")'],
        ],
      ],
    ],
  },
  redis: {
    other: ["py", "import redis", 'redis.Redis().publish("T", "")', 'redis.Redis().pubsub().subscribe("T")'],
    clients: [
      [
        "ts",
        'import { createClient } from "redis"; import { Redis } from "ioredis";',
        [
          [SENDS, "r: Redis", 'r.publish("T", "");'],
          [HANDS, "", 'const r = await createClient().duplicate().connect(); r.subscribe("T", handler);'],
          [HANDS, "", 'const r = await createClient().on("error", () => {}).connect(); r.pSubscribe("T", handler);'],
          [HANDS, "", 'const r = createClient(); r.on("message", handler); r.subscribe("T");'],
        ],
      ],
      [
        "py",
        "import redis, redis.asyncio as aioredis",
        [
          [SENDS, "", 'await aioredis.from_url("").publish(channel="T", message="")'],
          [SENDS, "", 'redis.StrictRedis.from_url("").publish("T", "")'],
          [HANDS, "r: redis.Redis", 'r.pubsub().subscribe(**{"T": handler})'],
          [POLLS, "p: redis.client.PubSub", 'p.psubscribe("T")'],
        ],
      ],
      [
        "java",
        "redis.clients.jedis.* org.springframework.data.redis.core.* org.springframework.data.redis.listener.*",
        [
          [SENDS, "JedisPool pool", 'pool.getResource().publish("T", "");'],
          [SENDS, "StringRedisTemplate t", 't.convertAndSend("T", "");'],
          [HANDS, "RedisMessageListenerContainer c", 'c.addMessageListener(this::handler, new ChannelTopic("T"));'],
          [HANDS, "Jedis j", 'j.subscribe(this::handler, "other", "T");'],
        ],
      ],
      [
        "cs",
        "StackExchange.Redis",
        [
          [SENDS, "IConnectionMultiplexer m", 'await m.GetSubscriber().PublishAsync(RedisChannel.Literal("T"), "");'],
          [SENDS, "IDatabase d", 'd.Publish(new RedisChannel("T", RedisChannel.PatternMode.Literal), "");'],
          [HANDS, "ISubscriber s", 's.Subscribe("T", handler);'],
          [POLLS, "ISubscriber s", 's.Subscribe("T", CommandFlags.None);'],
        ],
      ],
      [
        "go",
        "github.com/redis/go-redis/v9",
        [
          [SENDS, "", 'redis.NewClient(nil).Publish(nil, "T", "")'],
          [POLLS, "c *redis.ClusterClient", 'c.Subscribe(nil, "other", "T")'],
        ],
      ],
    ],
  },
  jms: {
    other: [
      "java",
      "org.springframework.jms.core.* org.springframework.jms.annotation.*",
      'new JmsTemplate().convertAndSend("T", "");',
      '@JmsListener(destination = "T")',
    ],
    clients: [
      [
        "java",
        "jakarta.jms.* org.springframework.jms.core.*",
        [
          [
            SENDS,
            "ConnectionFactory f",
            'JMSContext c = f.createContext("admin", ""); c.createProducer().send(c.createQueue("T"), "");',
          ],
          [SENDS, "Session s", 'MessageProducer p = s.createProducer(s.createTopic("T")); p.send(null);'],
          [SENDS, "JmsTemplate t", 't.send("T", session -> null);'],
          [NOTHING, "JmsTemplate t", 't.convertAndSend("T", sent -> sent);'],
          [
            HANDS,
            "ConnectionFactory f",
            'var s = f.createConnection().createSession(); var c = s.createConsumer(s.createQueue("T")); c.setMessageListener(this::handler);',
          ],
          [POLLS, "JmsTemplate t", 't.receiveAndConvert("T");'],
        ],
      ],
    ],
  },
  sqs: {
    other: [
      "py",
      "import boto3",
      'boto3.client("sqs").send_message(QueueUrl="https://sqs.example/1/T")',
      'boto3.client("sqs").receive_message(QueueUrl="T")',
    ],
    clients: [
      [
        "ts",
        'import { ReceiveMessageCommand, SQS } from "@aws-sdk/client-sqs"; import AWS from "aws-sdk"; import { Consumer } from "sqs-consumer";',
        [
          [SENDS, "", 'new SQS({}).sendMessageBatch({ QueueUrl: "https://sqs.example/1/T" });'],
          [SENDS, "", 'new AWS.SQS().sendMessage({ QueueUrl: "T" });'],
          [POLLS, "", 'new ReceiveMessageCommand({ QueueUrl: "T" });'],
          [HANDS, "", 'Consumer.create({ queueUrl: "T", handleMessage: handler });'],
        ],
      ],
      [
        "py",
        "import boto3",
        [
          [SENDS, "", 'boto3.resource("sqs").Queue("https://sqs.example/1/T").send_message(MessageBody="")'],
          [SENDS, "", 'boto3.Session().client("sqs").send_message_batch(QueueUrl="T")'],
        ],
      ],
      [
        "java",
        "software.amazon.awssdk.services.sqs.model.* io.awspring.cloud.sqs.operations.SqsTemplate io.awspring.cloud.messaging.listener.annotation.SqsListener",
        [
          [SENDS, "", 'SendMessageRequest.builder().messageBody("").delaySeconds(5).queueUrl("T").build();'],
          [SENDS, "", 'SendMessageBatchRequest.builder().queueUrl("T").build();'],
          [POLLS, "", 'ReceiveMessageRequest.builder().maxNumberOfMessages(5).queueUrl("T").build();'],
          [SENDS, "SqsTemplate t", 't.send("T", "");'],
          [SENDS, "SqsTemplate t", 't.send(to -> to.payload("").queue("T"));'],
          [POLLS, "", '@SqsListener(value = "T")'],
        ],
      ],
      [
        "cs",
        "Amazon.SQS Amazon.SQS.Model",
        [
          [SENDS, "IAmazonSQS q", 'await q.SendMessageAsync("T", "");'],
          [SENDS, "IAmazonSQS q", 'await q.SendMessageAsync(new SendMessageRequest("T", ""));'],
          [POLLS, "", 'await new AmazonSQSClient().ReceiveMessageAsync(new ReceiveMessageRequest { QueueUrl = "T" });'],
        ],
      ],
      [
        "go",
        "github.com/aws/aws-sdk-go-v2/aws github.com/aws/aws-sdk-go-v2/service/sqs",
        [
          [SENDS, "c *sqs.Client", 'c.SendMessage(nil, &sqs.SendMessageInput{QueueUrl: aws.String("T")})'],
          [POLLS, "", 'url := "T"; sqs.NewFromConfig(nil).ReceiveMessage(nil, &sqs.ReceiveMessageInput{QueueUrl: &url})'],
        ],
      ],
    ],
  },
};

test("every client sends and takes by the name of its topic", async () => {
  const files = [];
  const add = (extension, imports, given, code, topic) => {
    const written = code.replace(/T(?=")/, topic);
    files.push(
      `// file: row${files.length}/Row${files.length}.${extension}\n${FILES[extension](imports, given, written, files.length)}`,
    );
  };
  const rows = Object.entries(BROKERS).flatMap(([broker, { other, clients }]) =>
    clients.flatMap(([extension, imports, own]) =>
      own.map(([role, given, code]) => {
        const topic = `topic${files.length}`;
        add(extension, imports, given, code, topic);
        add(other[0], other[1], "", other[role === SENDS || role === NOTHING ? 3 : 2], topic);
        return { label: `${broker} ${topic} = `, wanted: role === NOTHING ? "" : role === HANDS ? HANDS : POLLS, code };
      }),
    ),
  );
  const { requests } = await linksIn(files.join("\n"));
  const reached = (label) => requests.flatMap((link) => link.split(label)[1]?.replace(/^\w+\.|[( ].*/g, "") ?? []).join();
  assert.deepEqual(
    rows.filter(({ label, wanted }) => reached(label) !== wanted).map(({ label, code }) => `${code} reaches [${reached(label)}]`),
    [],
  );
});
