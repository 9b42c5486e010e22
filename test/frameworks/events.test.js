import assert from "node:assert/strict";
import { test } from "node:test";
import { scratch, writeFiles } from "../support/scratch.js";
import { checkLinks } from "../support/wiring.js";
import { openHere } from "../support/workspaces.js";

test("emitters: by object and name, through subclasses, wrappers and Nest's decorator", () =>
  checkLinks(
    `
  // file: bus.ts
  import EventEmitter from "node:events";
  import { EventEmitter2, OnEvent } from "@nestjs/event-emitter";
  class Machine extends EventEmitter { stop() { this.emit("stopped"); } }
  class Lathe extends Machine { spin() { this.emit("done"); } }
  class Drill extends Machine { bore() { this.emit("done"); } }
  const [left, right] = [new Lathe(), new Lathe()];
  function oil() {} function sweep() {} function log() {}
  left.on("done", oil).once("stopped", sweep);
  function kickLeft() { left.emit("done"); }
  function kickRight() { right.emit("done"); }
  const plain = new EventEmitter();
  function tell(name: string) { plain.emit(name); }
  function open() { tell("door.open"); }
  plain.on("door.open", () => log());
  function watch(any) { any.on("alarm", log); }
  watch(plain);
  function ring() { plain.emit("alarm"); left.emit("alarm"); }
  class Doors {
    constructor(private events: EventEmitter2) {}
    shut() { this.events.emit("door.shut"); }
    @OnEvent("door.shut") onShut() {}
    @OnEvent("door.*") onAny() {}
    @OnEvent("window.shut") onWindow() {}
  }`,
    `
    Doors.shut -> event door.shut = Doors.onAny (inferred)
    Doors.shut -> event door.shut = Doors.onShut
    Lathe.spin -> event done = oil
    Machine.stop -> event stopped = sweep
    bus.ts -> event door.open = event door.open [use]
    ring -> event alarm = log
    kickLeft -> event done = oil
    open -> event door.open = event door.open`,
  ));

test("queues: BullMQ by queue, Bull by job, flows, and Nest's processors", () =>
  checkLinks(
    `
  // file: jobs.ts
  import Bull from "bull";
  import { FlowProducer, Queue, Worker } from "bullmq";
  import { InjectQueue, Process, Processor } from "@nestjs/bull";
  import { Processor as Host, WorkerHost } from "@nestjs/bullmq";
  function print() {} function plain() {} function named() {}
  new Worker("prints", print);
  function order() { new Queue("prints").add("poster", {}); new Queue("other").add("poster", {}); }
  function flow() { new FlowProducer().add({ name: "all", queueName: "scans", children: [{ name: "one", queueName: "prints" }] }); }
  @Host("scans") class Scans extends WorkerHost { process() {} }
  const old = new Bull("old");
  old.process(2, plain);
  old.process("named", named);
  function addPlain() { old.add({ id: 1 }, { delay: 1 }); }
  function addNamed() { old.add("named", {}); }
  @Processor("mail") class Mail { @Process("send") send() {} @Process({ name: "bounce" }) bounce() {} }
  class Post {
    constructor(@InjectQueue("mail") private queue: Queue) {}
    add({ name }: { name: string }) { return this.queue.add(name, {}); }
    send() { this.add({ name: "send" }); }
    bulk() { this.queue.addBulk([{ name: "bounce" }]); }
  }`,
    `
    Post.bulk -> queue mail/bounce = Mail.bounce
    Post.send -> queue mail/send = Mail.send
    addNamed -> queue old/named = named
    addPlain -> queue old = plain
    flow -> queue prints/one = print
    flow -> queue scans/all = Scans.process
    order -> queue prints/poster = print`,
  ));

test("Spring's events go by type, with bases, generics and a wrapper", () =>
  checkLinks(
    `
  // file: app/App.java
  package app;
  import org.springframework.context.*;
  import org.springframework.context.event.EventListener;
  interface Change {}
  record Born() implements Change {}
  record Died() implements Change {}
  record Moved<T>(T what) {}
  record Mourned() {}
  class Ears implements ApplicationListener<Mourned> {
    @EventListener void any(Change change) {}
    @EventListener(Born.class) void born() {}
    @EventListener Mourned died(Died event) { return new Mourned(); }
    @EventListener void movedBorn(Moved<Born> event) {}
    @EventListener void movedDied(Moved<Died> event) {}
    public void onApplicationEvent(Mourned event) {}
  }
  interface Bus { void post(Change change); }
  class Relay implements Bus {
    ApplicationEventPublisher events;
    public void post(Change change) { events.publishEvent(change); }
    void once() { post(new Died()); }
  }
  class Mouth {
    ApplicationEventPublisher events;
    void birth(Born born) { events.publishEvent(born); }
    void move() { events.publishEvent(new Moved<Born>(null)); }
    void say(Change change) { events.publishEvent(change); }
    void death() { say(new Died()); }
    void replay(java.util.List<Change> all) { events.publishEvent(all.get(0)); }
  }`,
    `
    Ears.died -> event Mourned = Ears.onApplicationEvent
    Relay.post -> event Change = Ears.any
    Relay.post -> event Change = Ears.born (inferred)
    Relay.post -> event Change = Ears.died (inferred)
    Mouth.birth -> event Born = Ears.any
    Mouth.birth -> event Born = Ears.born
    Mouth.death -> event Died = Ears.any
    Mouth.death -> event Died = Ears.died
    Mouth.move -> event Moved = Ears.movedBorn
    Mouth.replay -> event Change = Ears.any
    Mouth.replay -> event Change = Ears.born (inferred)
    Mouth.replay -> event Change = Ears.died (inferred)`,
  ));

test("MediatR: handlers, registered behaviours and validators", () =>
  checkLinks(
    `
  // file: App.cs
  using FluentValidation;
  using MediatR;
  interface IWrite {}
  record Lend : IRequest, IWrite;
  record Find : IRequest<int>;
  record Lent : INotification;
  class Desk : IRequestHandler<Lend>, INotificationHandler<Lent> {
    public Task Handle(Lend request, CancellationToken stop) => null;
    public Task Handle(Lent note, CancellationToken stop) => null;
  }
  abstract class Finder<T> : IRequestHandler<T, int> { public Task<int> Handle(T request, CancellationToken stop) => null; }
  class Index : Finder<Find> {}
  class Timed<T, R> : IPipelineBehavior<T, R> { public Task<R> Handle(T request) => null; }
  class Saved<T, R> : IPipelineBehavior<T, R> where T : IWrite { public Task<R> Handle(T request) => null; }
  class Unlisted<T, R> : IPipelineBehavior<T, R> { public Task<R> Handle(T request) => null; }
  class LendRules : AbstractValidator<Lend> { public LendRules() {} }
  class Library(IMediator mediator, IValidator<Lend> rules) {
    void Set(IServiceCollection all) { all.AddMediatR(with => with.AddOpenBehavior(typeof(Timed<,>))).AddScoped(typeof(IPipelineBehavior<,>), typeof(Saved<,>)); }
    void Borrow() => mediator.Send(new Lend());
    void Search() => mediator.Send(new Find());
    void Tell() => mediator.Publish(new Lent());
    void Check(Lend lend) => rules.ValidateAsync(lend);
  }`,
    `
    Library.Borrow -> request Lend = Desk.Handle
    Library.Borrow -> request Lend = Saved<T,R>.Handle
    Library.Borrow -> request Lend = Timed<T,R>.Handle
    Library.Borrow -> validator Lend = LendRules.LendRules (inferred)
    Library.Check -> validator Lend = LendRules.LendRules
    Library.Search -> request Find = Finder<T>.Handle
    Library.Search -> request Find = Timed<T,R>.Handle
    Library.Tell -> notification Lent = Desk.Handle`,
  ));

test("schedules and jobs", () =>
  checkLinks(
    `
  // file: clock.ts
  import cron from "node-cron";
  import { CronJob } from "cron";
  import { Cron, CronExpression } from "@nestjs/schedule";
  function nightly() {} function weekly() {}
  cron.schedule("0 3 * * *", nightly);
  CronJob.from({ cronTime: "0 0 * * 0", onTick: weekly });
  class Tasks { @Cron(CronExpression.EVERY_HOUR) hourly() {} }
  // file: app/Clock.java
  package app;
  import org.quartz.JobBuilder;
  import org.springframework.scheduling.annotation.Scheduled;
  class Purge { public void execute(Object context) {} }
  class Clock { @Scheduled(cron = "0 0 * * * *") void tick() {} void plan() { JobBuilder.newJob(Purge.class); } }
  // file: Jobs.cs
  using Hangfire;
  using Quartz;
  class Mailer { public void Send(int id) {} public void Digest() {} }
  class Backup : IJob { public Task Execute(IJobExecutionContext context) => null; }
  class Start { void Run(IServiceCollectionQuartzConfigurator quartz) {
    BackgroundJob.Enqueue<Mailer>(mailer => mailer.Send(1));
    RecurringJob.AddOrUpdate<Mailer>("digest", mailer => mailer.Digest(), "0 6 * * *");
    quartz.AddJob<Backup>(job => {});
  } }`,
    `
    Clock.plan -> schedule {?} = Purge.execute [runs]
    Clock.tick -> schedule 0 0 * * * * = Clock.tick [runs]
    Start.Run -> job Send = Mailer.Send
    Start.Run -> schedule 0 6 * * * = Mailer.Digest [runs]
    Start.Run -> schedule {?} = Backup.Execute [runs]
    Tasks.hourly -> schedule EVERY_HOUR = Tasks.hourly [runs]
    clock.ts -> schedule 0 0 * * 0 = weekly [runs]
    clock.ts -> schedule 0 3 * * * = nightly [runs]`,
  ));

test("an anonymous listener owns its references, a schedule is an entry point, and both follow an edit", async (t) => {
  const send = (name) => `import { bus } from "./bus";\nexport function send() { bus.emit("${name}"); }`;
  const root = scratch({
    "bus.ts": `import { EventEmitter } from "events";
      import { Cron } from "@nestjs/schedule";
      export const bus = new EventEmitter();
      function first() {}
      function second() {}
      bus.on("one", () => first());
      bus.on("two", () => {
        second();
      });
      class Tasks { @Cron("* * * * *") tick() {} }`,
    "send.ts": send("one"),
  });
  const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
  t.after(() => workspace.close());
  const rows = async (query) => (await workspace.json("query_graph", { query })).rows.map((row) => Object.values(row).join(" "));
  const chains = () => rows("MATCH (a)-[:TRIGGERS]->(b)-[:CALLS]->(c) RETURN a.name, b.id, b.kind, c.name");
  assert.deepEqual(await chains(), ["send bus.ts#event one listener first"]);
  assert.deepEqual(await rows("MATCH (m:Method {name: 'tick'}) RETURN m.usage, m.doubt"), ["possible entry"]);
  writeFiles(root, { "send.ts": send("two") });
  assert.deepEqual(await chains(), ["send bus.ts#event two listener second"]);
  assert.deepEqual(await rows("MATCH (a)-[:CALLS]->({name: 'first'}) RETURN a.id"), ["bus.ts"]);
});
