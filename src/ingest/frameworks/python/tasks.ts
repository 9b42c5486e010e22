// Queues of tasks. https://docs.celeryq.dev/en/stable/userguide/calling.html https://python-rq.org/docs/
// https://dramatiq.io/guide.html https://docs.djangoproject.com/en/stable/topics/tasks/
import { scheduleLabel } from "../../../graph/links.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, textsOf, type Value } from "../../bind/values/value.js";
import { Form } from "../../facts/forms.js";
import { dottedNamesOf } from "../../languages/python/search-path.js";
import { typesIn } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { idOfDecl } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { declared, functionsOf, methodsNamed } from "./code.js";
import { namedByPath } from "./dotted-paths.js";
import { atNode, keysAt, literalAt, namesAt } from "./written.js";

const LIBRARIES = /^(?:celery|dramatiq|huey|django\.tasks|django_tasks|django_rq|rq)\./;
const HOOKS = ["__call__", "before_start", "on_success", "on_failure", "on_retry", "after_return"];
const SENDS =
  /^(?:delay(?:_on_commit)?|apply(?:_async(?:_on_commit)?)?|si?|signature|subtask|(?:star)?map|chunks|send(?:_with_options)?|a?enqueue|schedule)$/;

const keyOf = (name: string): string => `task ${name}`;

function send(out: Wirer, label: string, id: string): void {
  out.event({ kind: "emits", label, keys: [keyOf(id)], isRemote: true });
}

/** A task has the name that it is given, or else its module's and its own. */
function declareTask(call: Call, out: Wirer, task: Decl): void {
  const { unit, values } = out;
  const given = call.argument(undefined, "name", "actor_name");
  const names = given ? textsOf(given) : dottedNamesOf(values.binder, unit, unit.path).map((module) => `${module}.${task.name}`);
  const hooks = typesIn(call.argument(undefined, "base")).flatMap((base) => methodsNamed(base, HOOKS, values));
  const keys = [idOfDecl(task), ...names].map(keyOf);
  out.event({ kind: "listens", label: keyOf(task.name), keys, isRemote: true }, [task, ...hooks].map(declared));
}

/** The entries of a schedule, wherever it is written: dictionaries with a `task` and a `schedule`. */
function readSchedules(out: Wirer): void {
  const { unit } = out;
  for (const record of unit.nodesOfForm(Form.record)) {
    const parts = unit.list(unit.form(record).operand);
    if (!parts.some((part, index) => index % 2 === 0 && literalAt(unit, part) === "schedule")) continue;
    const task = keysAt(out, record).find(({ name }) => name === "task");
    for (const { name, node } of task ? namesAt(out, task.value) : [])
      atNode(out, unit.line(node) ? node : task!.node, () => send(out, scheduleLabel(name), name));
  }
}

/** RQ takes any function, or its dotted path. */
function enqueue(call: Call, out: Wirer, job: Value | undefined): void {
  const paths = flatten(job).flatMap((item) => (item.kind === "text" ? item.text : []));
  const targets = [...functionsOf(job), ...paths.flatMap((path) => namedByPath(path, call.unit, call.values))];
  for (const target of targets) out.consume(keyOf(target.name), { targets: [target], as: "triggers" });
}

export const tasks: Framework = {
  name: "tasks",
  families: ["python"],
  signs: ["celery", "dramatiq", "huey", "django.tasks", "django_tasks", "django_rq", "rq"],
  file: (_unit, out) => readSchedules(out),
  rules: [
    {
      on: /^(?:(?:shared_|db_|periodic_)?task|actor|job)$/,
      wire(call, out) {
        if (out.annotated && call.names.every((name) => LIBRARIES.test(name))) declareTask(call, out, out.annotated);
      },
    },
    { on: SENDS, wire: (call, out) => functionsOf(call.receiver).forEach((task) => send(out, keyOf(task.name), idOfDecl(task))) },
    {
      on: /^(?:send_task|signature|subtask)$/,
      wire(call, out) {
        if (call.name !== "send_task" && !call.names.some((name) => LIBRARIES.test(name))) return;
        const given = call.argument(0, "name", "varies");
        for (const name of given ? textsOf(given) : []) send(out, keyOf(name), name);
      },
    },
    {
      on: [...members(["rq.Queue", "rq.queue.Queue", "django_rq.get_queue"], ["enqueue", "enqueue_call"]), "django_rq.enqueue"],
      wire: (call, out) => enqueue(call, out, call.argument(0, "f", "func")),
    },
    {
      on: members(["rq.Queue", "rq.queue.Queue", "django_rq.get_queue"], ["enqueue_at", "enqueue_in"]),
      wire: (call, out) => enqueue(call, out, call.argument(1, "f", "func")),
    },
  ],
};
