// Events within an application, and the code that the JVM's frameworks run by themselves: schedules, hooks and validators.
// https://docs.spring.io/spring-framework/reference/core/beans/context-introduction.html#context-functionality-events
// https://docs.spring.io/spring-framework/reference/integration/scheduling.html
import { typeOfDecl } from "../../bind/declarations.js";
import { ownInstance } from "../../bind/hierarchy.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { isConcrete, typesIn } from "../core/classes.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { annotatedHook, methodsNamed, schedules, schedulesAnnotated } from "../core/hooks.js";
import { argumentsOfType } from "../core/injection.js";
import { argument, keyword } from "../core/picks.js";
import { runFor } from "../core/run-for.js";
import { basesNamed, listenForType, sendType, sentBy } from "../core/typed-events.js";
import type { Wirer } from "../core/wirer.js";
import { jakarta } from "./beans.js";

const CONTEXT = "org.springframework.context";
const PUBLISHERS = members(CONTEXT, ["ApplicationEventPublisher", "ApplicationContext", "ConfigurableApplicationContext"]);
const LISTENERS = [
  `${CONTEXT}.event.EventListener`,
  "org.springframework.transaction.event.TransactionalEventListener",
  "org.springframework.modulith.events.ApplicationModuleListener",
];
const SCHEDULERS = [
  "org.springframework.scheduling.TaskScheduler",
  "org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler",
];
const families = ["jvm"];

const publishes = (on: Rule["on"]): Rule => ({
  on,
  wire: (call, out) => sentBy(call).forEach((sent) => sendType(out, "event", sent, true)),
});

function listen(call: Call, out: Wirer): void {
  const { annotated: method, values } = out;
  if (method?.kind !== "method") return;
  const listed = typesIn(call.argument(0, "value", "classes")).map((type) => ownInstance(values.binder, type));
  const types = call.argument(0, "value", "classes")
    ? listed
    : method.parameters.slice(0, 1).map((one) => typeOfDecl(values.binder, one));
  for (const type of types) listenForType(out, "event", type, values.ofDecl(method));
  // What a listener returns is published in turn.
  const result = typeOfDecl(values.binder, method);
  if (result.kind === "instance" && result.decl.isTarget)
    out.on({ ...out.current, place: { ...out.current.place, from: method.symbol } }, () =>
      sendType(out, "event", { type: result, isOpen: !isConcrete(result.decl), isSupplied: false }, true),
    );
}

function readListeners(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.decls) {
    if (!decl.bases.length || !isConcrete(decl)) continue;
    for (const type of basesNamed(decl, ["ApplicationListener"], values).flatMap(argumentsOfType))
      listenForType(
        out,
        "event",
        type,
        methodsNamed(decl, ["onApplicationEvent"], values).map((method) => values.ofDecl(method)),
      );
  }
}

const springEvents: Framework = {
  name: "spring-events",
  families,
  signs: ["publishEvent", "registerEvent"],
  file: readListeners,
  rules: [
    publishes([...members(PUBLISHERS, "publishEvent"), "org.springframework.data.domain.AbstractAggregateRoot.registerEvent"]),
    { on: LISTENERS, wire: listen },
  ],
};

const cdiEvents: Framework = {
  name: "cdi-events",
  families,
  signs: ["Observes", "ObservesAsync"],
  rules: [
    publishes(members(jakarta("enterprise.event.Event"), ["fire", "fireAsync"])),
    {
      on: jakarta("enterprise.event.Observes", "enterprise.event.ObservesAsync"),
      wire(_, out) {
        const { annotated, values } = out;
        // An observer with a qualifier hears only some of the events of its type.
        if (annotated?.annotations.length === 1)
          listenForType(out, "event", typeOfDecl(values.binder, annotated), values.ofDecl(annotated.owner));
      },
    },
  ],
};

const scheduling: Framework = {
  name: "jvm-schedules",
  families,
  signs: ["Scheduled", "Schedule", "TaskScheduler", "ThreadPoolTaskScheduler", "ScheduledTaskRegistrar", "JobBuilder"],
  runs: ["run", "execute", "executeInternal"],
  rules: [
    schedulesAnnotated(
      [
        "org.springframework.scheduling.annotation.Scheduled",
        "io.quarkus.scheduler.Scheduled",
        "io.micronaut.scheduling.annotation.Scheduled",
        ...jakarta("ejb.Schedule"),
      ],
      keyword("cron", "every", "fixedRate", "fixedDelay", "fixedRateString", "fixedDelayString"),
    ),
    schedules(members(SCHEDULERS, ["schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay"]), argument(1), argument(0)),
    schedules(
      members("org.springframework.scheduling.config.ScheduledTaskRegistrar", [
        "addCronTask",
        "addFixedRateTask",
        "addFixedDelayTask",
        "addTriggerTask",
      ]),
      argument(1),
      argument(0),
    ),
    schedules(members("org.quartz.JobBuilder", ["newJob", "newJob.ofType"]), undefined, argument(0)),
  ],
};

const hooks: Framework = {
  name: "jvm-hooks",
  families,
  signs: ["PostConstruct", "PreDestroy", "Constraint"],
  rules: [
    annotatedHook(jakarta("annotation.PostConstruct", "annotation.PreDestroy")),
    {
      // Whatever has the annotation names it, and so depends on its validators.
      on: jakarta("validation.Constraint"),
      wire(call, out) {
        for (const type of out.annotated?.isTarget ? typesIn(call.argument(0, "validatedBy")) : [])
          runFor(out, out.annotated!, `validator ${type.name}`, methodsNamed(type, ["initialize", "isValid"], out.values));
      },
    },
  ],
};

export const events: readonly Framework[] = [springEvents, cdiEvents, scheduling, hooks];
