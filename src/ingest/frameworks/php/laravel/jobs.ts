// What is handed over as an object and then run: jobs, notifications and mail.
// https://laravel.com/docs/queues, https://laravel.com/docs/notifications, https://laravel.com/docs/mail
import type { Decl } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { isSupplied, PARAMETER_GAP } from "../../../bind/values/value.js";
import { CONSTRUCTOR, Op } from "../../../facts/facts.js";
import { derivesFrom } from "../../../languages/php/library-types.js";
import { receiverNodeOf } from "../../core/bodies.js";
import type { Rule } from "../../core/framework.js";
import type { Wirer } from "../../core/wirer.js";
import { receiverType } from "../../data/types.js";
import { classesGiven, classesOf, methodsNamed, publicMembers, service } from "./classes.js";
import { send } from "./events.js";

const BUS = ["Illuminate.Contracts.Bus.Dispatcher", "Illuminate.Bus.Dispatcher"];
const AROUND_JOB = ["middleware", "failed", "backoff", "tries", "retryUntil", "uniqueId", "uniqueVia", "tags", "displayName"];
const OF_MAIL = ["build", "envelope", "content", "attachments", "headers"];
const OF_NOTIFICATION = /^(?:via\w*|to[A-Z]\w*|shouldSend|withDelay|databaseType|broadcast(?:On|Type|As|With))$/;
const QUEUED = /^(?:ShouldQueue\w*|Queueable|Dispatchable)$/;

export const jobRules: readonly Rule[] = [
  { on: /^(?:dispatch(?:[A-Z]\w*|_sync|_now)?|broadcast|withChain)$/, wire: dispatch },
  { on: [...service("Bus", BUS, "chain batch"), ...service("Queue", [], "push bulk")], wire: (call, out) => queue(call, 0, out) },
  { on: service("Queue", [], "later pushOn"), wire: (call, out) => queue(call, 1, out) },
  { on: /^(?:chain|prependToChain|appendToChain)$/, wire: (call, out) => queue(call, 0, out) },
  { on: /^(?:notify|notifyNow|send|sendNow|queue|later)$/, wire: deliver },
];

export function codeOfJob(job: Decl, { values }: Wirer): Decl[] {
  const [main] = methodsNamed(values.binder, job, ["handle", "__invoke"]);
  return main ? [main, ...methodsNamed(values.binder, job, AROUND_JOB)] : [];
}

/** `Job::dispatch(…)` and `Event::dispatch(…)` make the object themselves. Anything else of such a name is given one. */
function dispatch(call: Call, out: Wirer): void {
  const { binder } = out.values;
  const { unit } = call;
  const receiver = receiverType(call);
  const own = receiver.kind === "static" ? classesOf(receiver, call).filter((type) => derivesFrom(binder, type, QUEUED)) : [];
  for (const type of own) {
    const made = binder.declared(type.unit, type.ownScope, CONSTRUCTOR);
    out.consume(`dispatch ${type.name}`, { targets: made, as: "runs" });
    const code = codeOfJob(type, out);
    if (code.length) out.consume(`job ${type.name}`, { targets: code, as: "triggers" });
    else send({ kind: "instance", decl: type }, out);
  }
  const isEvent = call.name === "broadcast" || call.names.some((name) => /\bEvents?\./.test(name));
  const isOnBus = unit.op(receiverNodeOf(call)) === Op.unknown || call.names.some((name) => /\bBus\./.test(name));
  if (!isEvent && (!own.length || call.name === "withChain")) queue(call, 0, out, isOnBus);
}

function queue(call: Call, position: number, out: Wirer, takesAny: boolean = false): void {
  if (isSupplied(call.argument(position))) out.consume(`job ${PARAMETER_GAP}`, { as: "triggers" });
  for (const job of classesGiven(call, position)) {
    if (takesAny || derivesFrom(out.values.binder, job, QUEUED))
      out.consume(`job ${job.name}`, { targets: codeOfJob(job, out), as: "triggers" });
  }
}

/** What it is called on is mostly a library's, so the class of an argument tells. */
function deliver(call: Call, out: Wirer): void {
  const { values } = out;
  const count = call.unit.list(call.unit.b(call.node)).length;
  for (let position = 0; position < Math.min(count, 2); position++) {
    if (call.name.startsWith("notify") && isSupplied(call.argument(position)))
      out.consume(`notification ${PARAMETER_GAP}`, { as: "triggers" });
    for (const type of classesGiven(call, position)) {
      if (derivesFrom(values.binder, type, /^Mailable$/))
        out.consume(`mail ${type.name}`, { targets: methodsNamed(values.binder, type, OF_MAIL), as: "triggers" });
      else if (derivesFrom(values.binder, type, /^Notification$/)) {
        const targets = publicMembers(type, values).filter(({ kind, name }) => kind === "method" && OF_NOTIFICATION.test(name));
        out.consume(`notification ${type.name}`, { targets, as: "triggers" });
      }
    }
  }
}
