// BullMQ and Bull. A worker of BullMQ takes every job of its queue, and a processor of Bull those of one name.
// https://docs.bullmq.io/guide/queues, https://docs.nestjs.com/techniques/queues
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, GAP, hasGap, isSupplied, PARAMETER_GAP, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { type Framework, members } from "../core/framework.js";
import { methodsNamed } from "../core/hooks.js";
import type { Given, Wirer } from "../core/wirer.js";
import { families, option, returnedBy } from "./scripts.js";

const BULL = ["bull", "bull.default", "bull.Queue", "bull.default.Queue"];
const QUEUES = ["bullmq.Queue", ...BULL];
const NEST = ["@nestjs/bull", "@nestjs/bullmq"];
const UNNAMED = "__default__";
const MAX_FLOW_DEPTH = 8;

/** Nest's decorators take a name, or options with one. */
const nameIn = (call: Call, ...keys: string[]): Value | undefined => {
  const given = call.argument(0);
  return given?.kind === "fields" ? option(call, given, ...keys) : given;
};

function namesOfQueue(queue: Value, values: Values): string[] {
  return flatten(queue).flatMap((one) => {
    if (one.kind !== "opaque" && one.kind !== "instance") return [];
    if (one.origin) return one.origin.positional.slice(0, 1).flatMap(textsOf);
    const injection = one.holder && values.annotationsOf(one.holder).find(({ name }) => name === "InjectQueue");
    return injection ? injection.positional.flatMap(textsOf) : isSupplied(one) ? [PARAMETER_GAP] : [];
  });
}

function enqueue(out: Wirer, queues: readonly string[], jobs: readonly string[]): void {
  for (const queue of queues) {
    for (const job of jobs) {
      const keys = hasGap(queue) ? [`queue ${queue}`] : [`queue ${queue}`, `queue ${queue}/${job}`];
      out.event({ kind: "emits", label: job === UNNAMED ? keys[0] : `queue ${queue}/${job}`, keys, isRemote: true });
    }
  }
}

function work(out: Wirer, queues: readonly string[], jobs: readonly string[], handler: Given): void {
  const keys = queues.flatMap((queue) => jobs.map((job) => (job === "*" ? `queue ${queue}` : `queue ${queue}/${job}`)));
  if (keys.length) out.event({ kind: "listens", label: keys[0], keys, isRemote: true }, handler);
}

/** Bull's jobs need no name, and then their data comes first. */
function add(call: Call, out: Wirer): void {
  const [first, ...rest] = call.positional;
  const isNamed = first && (rest.length || first.kind === "text") && first.kind !== "fields";
  enqueue(out, namesOfQueue(call.receiver, out.values), isNamed ? textsOf(first) : [UNNAMED]);
}

/** A list of jobs is mostly mapped from another. */
function jobsIn(jobs: Value | undefined, values: Values): Value[] {
  return flatten(jobs).flatMap((one) =>
    one.kind === "opaque" && one.origin?.name === "map" ? flatten(returnedBy(one.origin.argument(0), values)) : [one],
  );
}

function addBulk(call: Call, out: Wirer): void {
  const nameOf = (job: Value): string[] =>
    job.kind === "fields" && !job.get("name") ? [UNNAMED] : textsOf(out.values.member(job, "name"));
  const jobs = jobsIn(call.argument(0), out.values).flatMap(nameOf);
  enqueue(out, namesOfQueue(call.receiver, out.values), jobs.length ? [...new Set(jobs)] : [GAP]);
}

function addFlow(call: Call, out: Wirer, flows: Value | undefined, depth: number): void {
  for (const flow of depth > MAX_FLOW_DEPTH ? [] : flatten(flows)) {
    if (flow.kind !== "fields") continue;
    enqueue(out, textsOf(out.values.member(flow, "queueName")), textsOf(out.values.member(flow, "name")));
    addFlow(call, out, flow.get("children"), depth + 1);
  }
}

function readProcessor(call: Call, out: Wirer): void {
  const { annotated: type, values } = out;
  const queues = textsOf(nameIn(call, "name") ?? { kind: "text", text: "default" });
  const code = (method: Decl): Value => values.ofDecl(method);
  if (type?.kind !== "class") return;
  if (call.names.some((name) => name.startsWith("@nestjs/bullmq")))
    work(out, queues, ["*"], methodsNamed(type, ["process"], values).map(code));
  for (const method of values.binder.contents(type)) {
    for (const decorator of values.annotationsOf(method)) {
      const job = nameIn(decorator, "name");
      if (decorator.name === "Process") work(out, queues, job ? textsOf(job) : [UNNAMED], code(method));
      else if (/^On(?:Global)?(?:Queue|Worker)[A-Z]/.test(decorator.name)) work(out, queues, ["*"], code(method));
    }
  }
}

export const queues: Framework = {
  name: "bull",
  families,
  signs: ["bullmq", "bull", ...NEST],
  rules: [
    { on: members(QUEUES, "add"), wire: add },
    { on: members(QUEUES, "addBulk"), wire: addBulk },
    {
      on: "bullmq.Queue.upsertJobScheduler",
      wire: (call, out) => enqueue(out, namesOfQueue(call.receiver, out.values), [UNNAMED]),
    },
    { on: members("bullmq.FlowProducer", ["add", "addBulk"]), wire: (call, out) => addFlow(call, out, call.argument(0), 0) },
    {
      on: "bullmq.Worker",
      wire: (call, out) => work(out, call.positional.slice(0, 1).flatMap(textsOf), ["*"], call.argument(1)),
    },
    {
      on: members(BULL, "process"),
      wire(call, out) {
        // A number before the function is how many run at once.
        const [first] = call.positional;
        const names = call.positional.length > 1 && first.kind === "text" ? [first.text] : [UNNAMED];
        work(out, namesOfQueue(call.receiver, out.values), names, call.argument(-1));
      },
    },
    { on: members(NEST, "Processor"), wire: readProcessor },
  ],
};
