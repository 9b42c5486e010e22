// Active Job and Sidekiq, and the schedules that start jobs: Solid Queue's, sidekiq-cron's, sidekiq-scheduler's and whenever's.
// https://guides.rubyonrails.org/active_job_basics.html, https://github.com/sidekiq/sidekiq/wiki/The-Basics
import type { Binder } from "../../bind/binder.js";
import { constructorsOf, resultTypeOf } from "../../bind/calls.js";
import { typeOfFound } from "../../bind/declarations.js";
import { ownInstance } from "../../bind/hierarchy.js";
import { memberNamed } from "../../bind/members.js";
import { nearestFirst } from "../../bind/names.js";
import { instanceOf, staticOf, type Type } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { constantsOf, flatten } from "../../bind/values/value.js";
import { Meaning } from "../../facts/facts.js";
import { classOf } from "../../languages/ruby/classes.js";
import { bodyOf } from "../core/bodies.js";
import type { Framework } from "../core/framework.js";
import { entryOf } from "../core/options.js";
import type { Wirer } from "../core/wirer.js";
import { isBare, receiverTypesOf } from "./blocks.js";
import { callbackCode } from "./callbacks.js";
import { nestedName } from "./rails-controllers.js";

const QUEUES = /^(?:perform_(?:later|now|async|sync|inline|in|at|bulk)|enqueue)$/;
const SCHEDULE_FILE = /(?:^|\/)config\/(?:.*\/)?\w*(?:recurring|schedule|sidekiq|cron)\w*\.ya?ml$/;
/** A class or a command, and a job that is named by its key. */
const SCHEDULED = /^(\s*(?:- )?:?(?:class|klass|command): *["']?)((?:::)?[A-Z].*)|^(\s*)([A-Z][\w:]*\w):\s*$/;

export const jobs: Framework = {
  name: "ruby jobs",
  families: ["ruby"],
  signs: ["ActiveJob", "ApplicationJob", "Sidekiq", "Rails"],
  rules: [
    {
      on: QUEUES,
      wire(call, out) {
        for (const type of receiverTypesOf(call)) trigger(classOf(type.kind === "static" ? type.of : type), out);
      },
    },
    {
      on: /^push(?:_bulk)?$/,
      wire(call, out) {
        if (!call.names.some((name) => name.startsWith("Sidekiq"))) return;
        for (const job of flatten(call.argument(undefined, "class") ?? entryOf(call.argument(0), "class")))
          if (job.kind === "declared") trigger(job.decl, out);
          else for (const name of constantsOf(job)) runCommand(name, "job", out);
      },
    },
    {
      on: /^(?:(?:before|after|around)_(?:perform|enqueue|discard|deliver)|rescue_from)$/,
      wire(call, out) {
        const body = bodyOf(call.unit, call.node);
        const type = body.kind === "lambda" ? body.owner : body;
        if (type.kind === "class" && isBare(call))
          out.runs(`callback ${call.name}`, callbackCode(call, { kind: "instance", decl: type }));
      },
    },
    {
      on: /^runner$/,
      wire(call, out) {
        if (call.unit.path.endsWith("config/schedule.rb"))
          for (const command of constantsOf(call.argument(0))) runCommand(command, "schedule", out);
      },
    },
  ],
};

export const schedules: Framework = {
  name: "ruby schedules",
  families: ["text"],
  file(unit, out) {
    const text = SCHEDULE_FILE.test(unit.path) ? out.values.binder.files.read(unit.path) : undefined;
    for (const [index, line] of text?.split("\n").entries() ?? []) {
      const match = SCHEDULED.exec(line);
      const place = match && { line: index + 1, column: (match[1] ?? match[3]).length + 1, from: 0 };
      if (place) out.on({ ...out.current, place }, () => runCommand(match[2] ?? match[4], "schedule", out));
    }
  },
};

function performOf(binder: Binder, job: Decl): Decl[] {
  return memberNamed(binder, ownInstance(binder, job), "perform", job.site, Meaning.method).candidates.map(({ decl }) => decl);
}

function trigger(job: Decl | undefined, out: Wirer): void {
  if (job) out.consume(`job ${nestedName(job)}`, { targets: performOf(out.values.binder, job), as: "triggers" });
}

/** A job's name, or a chain of calls on a constant. It is followed for as long as its types are known. */
function runCommand(command: string, word: string, out: Wirer): void {
  const { binder } = out.values;
  const [chain = ""] = /^[\w:.?!]+/.exec(command.replace(/\([^()]*\)/g, "").replace(/^::/, "")) ?? [];
  const [path, ...methods] = chain.split(".");
  const first = classNamed(binder, path, out.unit);
  if (!first) return;
  const targets = methods.length ? [] : performOf(binder, first);
  let type: Type = staticOf(ownInstance(binder, first));
  for (const name of methods) {
    const job = type.kind === "static" && QUEUES.test(name) ? classOf(type.of) : undefined;
    const [found] =
      name === "new"
        ? constructorsOf(binder, instanceOf(type), first.site)
        : memberNamed(binder, type, name, first.site, Meaning.method).candidates;
    targets.push(...(found ? [found.decl] : job ? performOf(binder, job) : []));
    if (name === "new") type = instanceOf(type);
    else if (found) type = resultTypeOf(binder, found);
    else if (name !== "set") break;
  }
  out.consume(`${word} ${chain}`, { targets, as: "triggers" });
}

function classNamed(binder: Binder, path: string, from: Unit): Decl | undefined {
  const [outermost, ...inner] = path.split("::");
  let type: Decl | undefined = nearestFirst(binder.globals("ruby", "", outermost), from.site(0))[0];
  for (const name of inner) {
    const found: Type | undefined =
      type && typeOfFound(binder, memberNamed(binder, staticOf(ownInstance(binder, type)), name, type.site), Meaning.value);
    type = found && classOf(instanceOf(found));
  }
  return type?.kind === "class" ? type : undefined;
}
