// Kafka's clients.
// https://kafka.js.org/docs/consuming, https://docs.spring.io/spring-kafka/reference/kafka.html,
// https://docs.confluent.io/kafka-client/overview.html, https://github.com/segmentio/kafka-go
import type { Call } from "../../bind/values/call.js";
import { choice, flatten, type Value } from "../../bind/values/value.js";
import { withBuilders } from "../core/builders.js";
import { listen } from "../core/events.js";
import { type Framework, members } from "../core/framework.js";
import { argument, argumentsFrom, field, fieldOf, keyword, madeWith, type Pick, picked, RECEIVER } from "../core/picks.js";
import { listenersAt, configured, families, givenTo, polling, rowsOf } from "./topics.js";

const { sends, takes } = rowsOf("kafka");
const CLIENTS = "org.apache.kafka.clients";
const SPRING = "org.springframework.kafka";
const SEGMENT = "github.com/segmentio/kafka-go";
const SARAMA = ["github.com/IBM/sarama", "github.com/Shopify/sarama"];
const CONFLUENT = "github.com/confluentinc/confluent-kafka-go";
const SCRIPTS = ["kafkajs", "@confluentinc/kafka-javascript.KafkaJS"];
const PRODUCERS = members(SCRIPTS, [
  "Kafka.producer",
  "Producer",
  "Transaction",
  "Kafka.producer.transaction",
  "Producer.transaction",
]);
const CONSUMERS = members(SCRIPTS, ["Kafka.consumer", "Consumer"]);
const DOTNET = "Confluent.Kafka";
const SYNC_PRODUCERS = members(SARAMA, ["SyncProducer", "NewSyncProducer"]);

/** A field of each item of a list. */
const ofEach =
  (pick: Pick, name: string): Pick =>
  (call) =>
    choice(flatten(picked(pick, call)).flatMap((item) => fieldOf(item, name, call) ?? []));
/** The first argument of the call that made the record. */
const ofRecord = (call: Call): Value | undefined => {
  const record = call.argument(0);
  return record?.kind === "opaque" && record.origin?.name === "ProducerRecord" ? record.origin.argument(0) : undefined;
};
const ofConfig = (name: string): Pick => field(argument(0), name);

export const kafka: Framework = {
  name: "kafka",
  families,
  signs: [
    "kafkajs",
    "@confluentinc/kafka-javascript",
    "kafka",
    "aiokafka",
    "confluent_kafka",
    "KafkaTemplate",
    "KafkaListener",
    "ProducerRecord",
    "ConsumerRecords",
    "Kafka",
    DOTNET,
    SEGMENT,
    ...SARAMA,
    CONFLUENT,
  ],
  runs: ["ConsumeClaim"],
  ...withBuilders(members(DOTNET, ["ProducerBuilder", "ConsumerBuilder"]), [
    sends(members(PRODUCERS, "send"), ofConfig("topic")),
    sends(members(PRODUCERS, "sendBatch"), ofEach(ofConfig("topicMessages"), "topic")),
    takes(
      members(CONSUMERS, "subscribe"),
      [ofConfig("topic"), ofConfig("topics")],
      [givenTo(["run"], [ofConfig("eachMessage"), ofConfig("eachBatch")]), polling("run")],
    ),

    sends(members(`${SPRING}.core`, ["KafkaTemplate.send", "KafkaOperations.send"]), [ofRecord, configured(argument(0))]),
    sends(members(`${CLIENTS}.producer`, ["KafkaProducer.send", "Producer.send"]), ofRecord),
    takes(members(`${CLIENTS}.consumer`, ["KafkaConsumer.subscribe", "Consumer.subscribe"]), argument(0), polling("poll")),
    {
      on: `${SPRING}.annotation.KafkaListener`,
      wire: (call, out) =>
        listen(
          out,
          { as: "kafka", isRemote: true, key: picked(configured(keyword("topics")), call) },
          listenersAt(out, "KafkaHandler"),
        ),
    },

    ...["Producer", "Consumer"].map((role) => ({ on: `${DOTNET}.${role}Builder.Build`, gives: `${DOTNET}.I${role}` })),
    sends(members(`${DOTNET}.IProducer`, ["Produce", "ProduceAsync"]), argument(0, "topic")),
    takes(`${DOTNET}.IConsumer.Subscribe`, argument(0), polling("Consume")),

    sends(members(SEGMENT, ["Writer.WriteMessages", "NewWriter.WriteMessages"]), [
      ofEach(argumentsFrom(1), "Topic"),
      field(RECEIVER, "Topic"),
      madeWith(ofConfig("Topic")),
    ]),
    takes(`${SEGMENT}.NewReader`, [ofConfig("Topic"), ofConfig("GroupTopics")], polling("ReadMessage", "FetchMessage")),
    sends(members(SYNC_PRODUCERS, ["SendMessage", "SendMessages"]), ofEach(argument(0), "Topic")),
    takes(members(SARAMA, ["Consumer.ConsumePartition", "NewConsumer.ConsumePartition"]), argument(0)),
    takes(members(SARAMA, ["ConsumerGroup.Consume", "NewConsumerGroup.Consume"]), argument(1), argument(2)),
    sends(members(`${CONFLUENT}/kafka`, ["Producer.Produce", "NewProducer.Produce"]), field(ofConfig("TopicPartition"), "Topic")),
    takes(
      members(members(`${CONFLUENT}/kafka`, ["Consumer", "NewConsumer"]), ["Subscribe", "SubscribeTopics"]),
      argument(0),
      polling("ReadMessage", "Poll"),
    ),

    sends(
      [
        "kafka.KafkaProducer.send",
        ...members("confluent_kafka", ["Producer.produce", "SerializingProducer.produce"]),
        ...members("aiokafka.AIOKafkaProducer", ["send", "send_and_wait"]),
      ],
      argument(0, "topic"),
    ),
    takes(["kafka.KafkaConsumer", "aiokafka.AIOKafkaConsumer"], argumentsFrom(0), polling("poll", "getone", "getmany")),
    takes(
      members(
        [
          "kafka.KafkaConsumer",
          "aiokafka.AIOKafkaConsumer",
          ...members("confluent_kafka", ["Consumer", "DeserializingConsumer"]),
        ],
        "subscribe",
      ),
      argument(0, "topics"),
      polling("poll", "consume", "getone", "getmany"),
    ),
  ]),
};
