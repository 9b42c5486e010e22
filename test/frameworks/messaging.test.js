import { test } from "node:test";
import { checkLinks } from "../support/wiring.js";

test("Kafka's topics join five languages", () =>
  checkLinks(
    `
  // file: a.ts
  import { Kafka } from "kafkajs";
  import { createClient } from "redis";
  const kafka = new Kafka({});
  const post = (topic: string) => kafka.producer().send({ topic, messages: [] });
  function tsSend() { post("jvm"); createClient().publish("go", ""); }
  function tsTake() {}
  async function start() { const consumer = kafka.consumer({}); await consumer.subscribe({ topics: ["ts"] }); await consumer.run({ eachMessage: tsTake }); }
  // file: src/main/resources/application.properties
  topics.own=jvm
  mp.messaging.incoming.in.connector=smallrye-kafka
  mp.messaging.incoming.in.topic=jvm
  // file: src/main/java/A.java
  import java.util.List;
  import org.apache.kafka.clients.consumer.KafkaConsumer;
  import org.eclipse.microprofile.reactive.messaging.*;
  import org.springframework.kafka.annotation.KafkaListener;
  import org.springframework.kafka.core.KafkaTemplate;
  class A {
    KafkaTemplate<String, String> template;
    KafkaConsumer<String, String> consumer;
    @Channel("local") Emitter<String> emitter;
    void send() { template.send("net", ""); emitter.send(""); }
    @KafkaListener(topics = "\${topics.own}") void take(String text) {}
    void sendAll(List<String> all) { all.forEach(this.emitter::send); }
    void subscribe() { consumer.subscribe(List.of("ts")); }
    void loop() { consumer.poll(1); }
    @Incoming("in") @Outgoing("local") String pass(String text) { return text; }
    @Incoming("local") void last(String text) {}
  }
  // file: N.cs
  using Confluent.Kafka;
  class N(IProducer<string, string> producer, IConsumer<string, string> consumer) {
    void Send() => producer.ProduceAsync("go", null);
    void Take() { consumer.Subscribe("net"); consumer.Consume(); }
  }
  // file: g.go
  package g
  import "github.com/segmentio/kafka-go"
  func Send() { w := &kafka.Writer{Topic: "py"}; w.WriteMessages(nil, kafka.Message{}) }
  func Take() { r := kafka.NewReader(kafka.ReaderConfig{Topic: "go"}); r.ReadMessage(nil) }
  // file: p.py
  from kafka import KafkaConsumer, KafkaProducer
  def send(): KafkaProducer().send("ts", b"")
  for message in KafkaConsumer("py"): print(message)`,
    `
    A.pass -> channel local = A.last
    A.send -> channel local = A.last
    A.sendAll -> channel local = A.last
    A.send -> kafka net = N.Take
    N.Send -> kafka go = Take
    Send -> kafka py = p.py
    send -> kafka ts = A.loop
    send -> kafka ts = tsTake
    tsSend -> kafka jvm = A.pass
    tsSend -> kafka jvm = A.take`,
  ));

test("RabbitMQ: queues, and exchanges through their bindings", () =>
  checkLinks(
    `
  // file: a.js
  import amqp from "amqplib";
  const connection = await amqp.connect();
  const channel = await connection.createChannel();
  function direct() { channel.sendToQueue("py", null); channel.sendToQueue("go", null); }
  function routed() { channel.publish("shop", "cart.paid", null); }
  function unrouted() { channel.publish("shop", "py", null); }
  // file: p.py
  import pika
  def take(*args): pass
  channel = pika.BlockingConnection().channel()
  channel.queue_bind(queue="py", exchange="shop", routing_key="cart.*")
  channel.basic_consume(queue="py", on_message_callback=take)
  // file: g.go
  package g
  import amqp "github.com/rabbitmq/amqp091-go"
  func Take(ch *amqp.Channel) { q, _ := ch.QueueDeclare("go", true, false, false, false, nil); ch.Consume(q.Name, "", true, false, false, false, nil) }
  // file: A.java
  import org.springframework.amqp.core.*;
  import org.springframework.amqp.rabbit.annotation.RabbitListener;
  import org.springframework.amqp.rabbit.core.RabbitTemplate;
  class A {
    RabbitTemplate template;
    Queue queue() { return new Queue("jvm"); }
    Binding binding() { return BindingBuilder.bind(queue()).to(new TopicExchange("shop")).with("cart.paid"); }
    @RabbitListener(queues = "jvm") void take(String text) {}
    void send() { template.convertAndSend("net", "text"); }
  }
  // file: B.java
  import org.springframework.amqp.rabbit.annotation.*;
  class B { @RabbitListener(bindings = @QueueBinding(value = @Queue("b"), exchange = @Exchange("shop"), key = "cart.paid")) void take() {} }
  // file: N.cs
  using RabbitMQ.Client;
  class N(IModel channel) { void Take() => channel.BasicConsume(queue: "net", autoAck: true, consumer: null); void Send() => channel.BasicPublish(string.Empty, "jvm"); }`,
    `
    A.send -> rabbitmq net = N.Take
    N.Send -> rabbitmq jvm = A.take
    direct -> rabbitmq go = Take
    direct -> rabbitmq py = take
    routed -> rabbitmq shop/cart.paid = A.take
    routed -> rabbitmq shop/cart.paid = B.take
    routed -> rabbitmq shop/cart.paid = take (inferred)`,
  ));

test("NATS, Redis, JMS, SQS and Nest's own messages", () =>
  checkLinks(
    `
  // file: a.ts
  import { SendMessageCommand } from "@aws-sdk/client-sqs";
  import { CommandBus, CommandHandler } from "@nestjs/cqrs";
  import { ClientProxy, MessagePattern } from "@nestjs/microservices";
  import Redis from "ioredis";
  import { connect } from "nats";
  async function toNats() { (await connect()).publish("lamp.on"); }
  function toSqs(account: string) { new SendMessageCommand({ QueueUrl: "https://sqs.example/1/bills" }); }
  function heard() {} function failed() {}
  function listen() { const redis = new Redis(); redis.subscribe("news"); redis.on("message", heard); redis.on("error", failed); }
  class Sum {}
  @CommandHandler(Sum) class Adder { execute() {} }
  class Maths {
    constructor(private client: ClientProxy, private bus: CommandBus) {}
    ask() { this.client.send({ cmd: "sum" }, []); }
    @MessagePattern({ cmd: "sum" }) sum() { this.bus.execute(new Sum()); }
    @MessagePattern({ cmd: "mean" }) mean() {}
  }
  // file: g.go
  package g
  import "github.com/nats-io/nats.go"
  func lamp(m *nats.Msg) {}
  func Start() { nc, _ := nats.Connect(""); nc.Subscribe("lamp.*", lamp); nc.Subscribe("door.>", Start) }
  // file: p.py
  import boto3, redis
  def announce(): redis.Redis().publish("news", "")
  def fetch(): boto3.resource("sqs").get_queue_by_name(QueueName="bills").receive_messages()
  // file: A.java
  import io.awspring.cloud.sqs.annotation.SqsListener;
  import org.springframework.jms.annotation.JmsListener;
  import org.springframework.jms.core.JmsTemplate;
  class A {
    JmsTemplate template;
    @SqsListener("bills") void bill() { template.convertAndSend("news", "text"); }
    void byDefault() { template.convertAndSend("news"); }
    @JmsListener(destination = "news") void read() {}
  }`,
    `
    A.bill -> jms news = A.read
    Maths.ask -> message cmd=sum = Maths.sum
    Maths.sum -> request Sum = Adder.execute
    announce -> redis news = heard
    toNats -> nats lamp.on = lamp (inferred)
    toSqs -> sqs bills = A.bill
    toSqs -> sqs bills = fetch`,
  ));
