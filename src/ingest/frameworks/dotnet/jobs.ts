// Jobs and schedules in .NET.
// https://docs.hangfire.io/en/latest/background-methods/, https://www.quartz-scheduler.net/documentation/
import { resolve } from "../../bind/evaluate.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, list, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { typesIn } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { methodsNamed, schedule, schedulesAnnotated } from "../core/hooks.js";
import { argument } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { typesNamed } from "./names.js";

const QUEUES = typesNamed("Hangfire", "BackgroundJob", "IBackgroundJobClient");
const RECURRING = typesNamed("Hangfire", "RecurringJob", "IRecurringJobManager");

/** Hangfire takes an expression, `job => job.Run()`, on an object of the call's type argument. */
function jobOf(call: Call): Decl[] {
  const { values, unit } = call;
  const [lambda] = call.functions;
  if (lambda?.unit !== unit || unit.op(lambda.value) !== Op.call) return [];
  const inner = values.callAt(unit, lambda.value);
  const bound = resolve(values.binder, unit, inner.nameNode).candidates[0]?.decl;
  return bound
    ? bound.isTarget
      ? [bound]
      : []
    : typesIn(call.typeArguments[0]).flatMap((type) => methodsNamed(type, [inner.name], values));
}

const asCode = (decls: readonly Decl[], { values }: Wirer): Value[] => decls.map((decl) => values.ofDecl(decl));

function scheduleClass(call: Call, out: Wirer): void {
  const types = typesIn(call.typeArguments[0] ?? call.argument(0));
  schedule(
    out,
    undefined,
    asCode(
      types.flatMap((type) => methodsNamed(type, ["Execute", "Invoke"], out.values)),
      out,
    ),
  );
}

export const jobs: Framework = {
  name: "dotnet-jobs",
  families: ["dotnet"],
  signs: ["Hangfire", "Quartz", "Coravel", "BackgroundJob", "RecurringJob", "IJobExecutionContext", "TimerTriggerAttribute"],
  rules: [
    {
      on: members(QUEUES, ["Enqueue", "Schedule", "ContinueJobWith"]),
      wire: (call, out) => jobOf(call).forEach((job) => out.consume(`job ${job.name}`, { targets: [job], as: "triggers" })),
    },
    {
      on: members(RECURRING, "AddOrUpdate"),
      wire(call, out) {
        const given = flatten(list(call.positional));
        schedule(out, given[given.findIndex(({ kind }) => kind === "declared") + 1], asCode(jobOf(call), out));
      },
    },
    { on: members(typesNamed("Quartz", "JobBuilder"), "Create"), wire: scheduleClass },
    { on: /^(?:AddJob|ScheduleJob)$/, wire: scheduleClass },
    // Coravel's takes no arguments, unlike Hangfire's.
    { on: /^Schedule$/, wire: (call, out) => (call.positional.length ? undefined : scheduleClass(call, out)) },
    schedulesAnnotated(
      ["Microsoft.Azure.WebJobs", "Microsoft.Azure.Functions.Worker"].map((space) => `${space}.TimerTriggerAttribute`),
      argument(0),
    ),
  ],
};
