import assert from "node:assert/strict";
import { test } from "node:test";
import { parseMarked } from "../support/bindings.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { checkLinks, linksIn } from "../support/wiring.js";
import { openHere } from "../support/workspaces.js";

const isToMember = (link) => /= \S+\./.test(link);

const SPRING = `package app;
  import java.util.*;
  import lombok.RequiredArgsConstructor;
  import org.springframework.beans.factory.InitializingBean;
  import org.springframework.beans.factory.annotation.*;
  import org.springframework.context.annotation.*;
  import org.springframework.stereotype.*;`;

test("Spring: qualifiers, primaries, names, factories, profiles, generics and lists", async () => {
  const marked = `
  // file: app/Beans.java
  ${SPRING}
  interface Ink { void dry(); }
  @Qualifier @interface Glossy {}
  @Component @Primary class Black implements Ink { public void dry() {} }
  @Component("red") class Crimson implements Ink { public void dry() {} }
  @Component @Glossy class Gold implements Ink { public void dry() {} }
  class Unlisted implements Ink { public void dry() {} }
  interface Paper { void fold(); }
  class Thin implements Paper, InitializingBean { public void fold() {} public void afterPropertiesSet() {} }
  class Thick implements Paper { public void fold() {} }
  @Configuration class Stock {
    @Bean Paper thin() { return new Thin(); }
    @Bean Paper either() { if (Math.random() > 0) return new Thick(); return Mill.make(); }
  }
  interface Glue { void set(); }
  @Component @Primary @Profile("dev") class Paste implements Glue { public void set() {} }
  @Component class Resin implements Glue { public void set() {} }
  interface Shelf<T> { void put(T item); }
  @Component class InkShelf implements Shelf<Ink> { public void put(Ink item) {} }
  @Component class GlueShelf implements Shelf<Glue> { public void put(Glue item) {} }
  // file: app/Users.java
  ${SPRING}
  @Service class Press {
    private final Ink ink;
    @Autowired @Qualifier("red") Ink marker;
    @Autowired @Glossy Ink foil;
    @Autowired Paper thin;
    @Autowired Paper either;
    @Autowired Glue glue;
    Press(Ink ink) { this.ink = ink; }
    void print() { ink.dry(); }
    void mark() { this.marker.dry(); }
    void gild() { foil.dry(); }
    void cut() { thin.fold(); }
    void doubtful(Ink given) { either.fold(); glue.set(); given.dry(); }
  }
  @Service @RequiredArgsConstructor class Store {
    private final Shelf<Glue> shelf;
    private final List<Ink> all;
    void stock() { shelf.put(null); }
  }
  interface Tray {}
  @Component @Profile("home") class SmallTray implements Tray {}
  @Component @Profile("office") class BigTray implements Tray {}
  @Service @Profile("home") class Desk { @Autowired Tray tray; }
  @Service class Swapped {
    private Ink ink;
    Swapped(@Qualifier("gold") Ink ink) { this.ink = ink; }
    void swap(Ink other) { ink = other; ink.dry(); }
  }
  @Service class ByHand {
    private final Ink ink;
    ByHand(Ink ink) { this.ink = ink; }
    void run() { ink.dry(); new ByHand(new Unlisted()); }
  }
  // file: app/Stamp.kt
  package app
  import org.springframework.beans.factory.annotation.Qualifier
  import org.springframework.stereotype.Service
  @Service class Stamp(@Qualifier("red") private val ink: Ink) { fun press() { ink.dry() } }`;
  await checkLinks(
    marked,
    `
    Desk -> inject Tray = SmallTray
    Press -> inject Glue = Paste (inferred)
    Press -> inject Glue = Resin (inferred)
    Press -> inject Ink = Crimson
    Press -> inject Ink = Gold
    Press -> inject Paper = Stock.either
    Press -> inject Paper = Stock.thin
    Press.Press -> inject Ink = Black
    Press.cut -> inject Paper = Thin.fold
    Press.gild -> inject Ink = Gold.dry
    Press.mark -> inject Ink = Crimson.dry
    Press.print -> inject Ink = Black.dry
    Stamp -> inject Ink = Crimson
    Stamp.press -> inject Ink = Crimson.dry
    Stock.thin -> hook afterPropertiesSet = Thin.afterPropertiesSet [runs]
    Store -> inject Ink = Black
    Store -> inject Ink = Crimson
    Store -> inject Ink = Gold
    Store -> inject Shelf = GlueShelf
    Store.stock -> inject Shelf = GlueShelf.put
    Swapped.Swapped -> inject Ink = Gold`,
  );
});

test("CDI: a bean with a qualifier is not the default one", async () => {
  const marked = `
  // file: app/App.java
  package app;
  import jakarta.enterprise.context.ApplicationScoped;
  import jakarta.inject.*;
  interface Oven { void heat(); }
  @Qualifier @interface Wood {}
  @ApplicationScoped class Gas implements Oven { public void heat() {} }
  @ApplicationScoped @Wood class Clay implements Oven { public void heat() {} }
  @ApplicationScoped class Bakery {
    @Inject Oven plain;
    @Inject @Wood Oven wood;
    void bread() { plain.heat(); }
    void pizza() { wood.heat(); }
  }`;
  await checkLinks(marked, "Bakery.bread -> inject Oven = Gas.heat\nBakery.pizza -> inject Oven = Clay.heat", isToMember);
});

const DOTNET = `
  // file: Parts.cs
  interface IClock { int Now(); }
  class Wall : IClock { public int Now() => 1; }
  class Sun : IClock { public int Now() => 2; }
  interface IBox<T> { void Put(T item); }
  class Box<T> : IBox<T> { public void Put(T item) {} }
  class ClockBox : IBox<IClock> { public void Put(IClock item) {} }
  interface IBell { void Ring(); }
  class Brass : IBell { void IBell.Ring() {} }
  interface ILamp { void Light(); }
  class Oil : ILamp { public void Light() {} }
  class Gas : ILamp { public void Light() {} }
  class Sweeper : BackgroundService { protected override Task ExecuteAsync(CancellationToken stop) => null; }
  // file: Tower.cs
  class Tower(IClock clock, [FromKeyedServices("old")] IClock dial, IBox<IClock> clocks, IBox<Oil> cans, ILamp lamp) {
    void Tell() => clock.Now();
    void Guess() => dial.Now();
    void Keep() => clocks.Put(null);
    void Fill() => cans.Put(null);
    void Shine() => lamp.Light();
  }
  class Porch {
    readonly IBell _bell;
    public Porch(IBell bell) { _bell = bell ?? throw new Exception(); }
    void Call() => _bell.Ring();
    void Ask(IServiceProvider all) { var clock = all.GetRequiredService<IClock>(); clock.Now(); }
  }
  // file: Setup.cs
  static class Setup {
    static void Add(IServiceCollection services, bool isOld) {
      services.AddScoped<IClock, Wall>().AddKeyedSingleton<IClock>("old", (all, key) => new Sun());
      services.AddScoped(typeof(IBox<>), typeof(Box<>));
      services.AddSingleton<IBox<IClock>>(new ClockBox());
      services.AddSingleton<Brass>();
      services.AddSingleton<IBell>(all => all.GetRequiredService<Brass>());
      if (isOld) services.AddScoped<ILamp, Oil>(); else services.AddScoped<ILamp, Gas>();
      services.AddHostedService<Sweeper>();
      // more
    }
  }`;

test(".NET: plain, keyed, open, forwarded and rival registrations", async () => {
  const hosted = "Setup.Add -> service Sweeper = Sweeper.ExecuteAsync [runs]";
  await checkLinks(
    DOTNET,
    `
    Porch.Ask -> inject IClock = Wall.Now
    Porch.Call -> inject IBell = Brass.Ring@IBell
    ${hosted}
    Tower.Fill -> inject IBox = Box<T>.Put
    Tower.Guess -> inject IClock = Sun.Now
    Tower.Keep -> inject IBox = ClockBox.Put
    Tower.Tell -> inject IClock = Wall.Now`,
    isToMember,
  );
  for (const unread of [
    "services.Scan(scan => scan.FromEntryAssembly().AddClasses());",
    "services.AddScoped(found.Face, found.Body);",
  ])
    await checkLinks(DOTNET.replace("// more", unread), hosted, isToMember);
});

test("NestJS and Angular: tokens, recipes, scopes and hooks", async () => {
  const marked = `
  // file: sinks.ts
  export interface Sink { write(): void }
  export abstract class Base { abstract write(): void }
  export class File extends Base { write() {} }
  export class Pipe { write() {} }
  export class Tape { write() {} }
  export const MAIN = Symbol("main");
  // file: nest.ts
  import { Inject, Injectable, Module } from "@nestjs/common";
  import { Base, File, MAIN, Pipe, Sink, Tape } from "./sinks";
  @Injectable() class Left {
    constructor(@Inject("sink") private sink: Sink, @Inject(MAIN) private main: Sink, private base: Base) {}
    own() { this.sink.write(); }
    made() { this.main.write(); }
    byClass() { this.base.write(); }
    onModuleInit() {}
  }
  @Injectable() class Right {
    constructor(@Inject("sink") private sink: Sink, @Inject("alias") private alias: Sink) {}
    imported() { this.sink.write(); }
    aliased() { this.alias.write(); }
  }
  @Injectable() class Loose { constructor(@Inject("sink") private sink: Sink) {} any() { this.sink.write(); } }
  class Plain { onModuleInit() {} }
  @Module({ providers: [Left, { provide: "sink", useClass: File }, { provide: MAIN, useFactory: () => new Tape() }, { provide: Base, useClass: File }] })
  class LeftModule {}
  @Module({ providers: [{ provide: "sink", useValue: new Pipe() }], exports: ["sink"] }) class Pipes {}
  @Module({ imports: [Pipes], providers: [Right, { provide: "alias", useExisting: MAIN }] }) class RightModule {}
  // file: angular.ts
  import { Component, inject, InjectionToken } from "@angular/core";
  import { DateAdapter } from "@angular/material/core";
  import { Routes } from "@angular/router";
  import { Pipe, Sink, Tape } from "./sinks";
  const LOG = new InjectionToken<Sink>("log", { factory: () => new Tape() });
  const OUT = new InjectionToken<Sink>("out", { factory: () => new Tape() });
  @Component({ providers: [{ provide: OUT, useClass: Pipe }] }) class Page {
    private log = inject(LOG);
    private out: Sink = inject(OUT);
    ngOnInit() { this.log.write(); }
    save() { this.out.write(); }
  }
  @Component({ providers: [{ provide: DateAdapter, useClass: Pipe }] }) class Calendar {}
  @Component({}) class Elsewhere { dates = inject(DateAdapter); show() { this.dates.write(); } }
  class Gate { canActivate() {} canDeactivate() {} }
  const routes: Routes = [{ path: "", canActivate: [Gate] }];
  // file: page.stories.ts
  import { DateAdapter } from "@angular/material/core";
  import { Tape } from "./sinks";
  export default { providers: [{ provide: DateAdapter, useClass: Tape }] };`;
  await checkLinks(
    marked,
    `
    Left -> hook onModuleInit = Left.onModuleInit [runs]
    Left.byClass -> inject Base = File.write
    Left.constructor -> inject MAIN = LeftModule.useFactory
    Page.log -> inject LOG = LOG.factory
    Right.constructor -> inject alias = LeftModule.useFactory
    Left.made -> inject MAIN = Tape.write
    Left.own -> inject sink = File.write
    Page -> hook ngOnInit = Page.ngOnInit [runs]
    Page.ngOnInit -> inject LOG = Tape.write
    Page.save -> inject OUT = Pipe.write
    Right.aliased -> inject alias = Tape.write
    Right.imported -> inject sink = Pipe.write
    routes -> guard canActivate = Gate.canActivate [runs]`,
    isToMember,
  );
});

test("validators and strategies run for what they are attached to", async () => {
  const marked = `
  // file: api.ts
  import { Controller, Get, UseGuards } from "@nestjs/common";
  import { AuthGuard, PassportStrategy } from "@nestjs/passport";
  import { registerDecorator, Validate } from "class-validator";
  import { Strategy } from "passport-jwt";
  class Access extends PassportStrategy(Strategy) { validate() {} }
  class Refresh extends PassportStrategy(Strategy, "refresh") { validate() {} }
  class Renewal extends AuthGuard("refresh") {}
  @Controller() class Api {
    @Get("me") @UseGuards(AuthGuard("jwt")) me() {}
    @Get("new") @UseGuards(Renewal) renew() {}
  }
  class Even { validate() {} other() {} }
  class Form { @Validate(Even) count = 0; }
  function IsEven() { return () => registerDecorator({ name: "even", validator: Even }); }
  // file: app/Odd.java
  package app;
  import jakarta.validation.*;
  @Constraint(validatedBy = OddCheck.class) @interface Odd {}
  class OddCheck implements ConstraintValidator<Odd, Integer> { public boolean isValid(Integer n, Object c) { return true; } }`;
  assert.deepEqual((await linksIn(marked)).routes, [
    "GET {?}/me -> Api.me [Access.validate]",
    "GET {?}/new -> Api.renew [Refresh.validate, Renewal]",
  ]);
  await checkLinks(
    marked,
    `
    Form.count -> validator Even = Even.validate [runs]
    IsEven -> validator even = Even.validate [runs]
    Odd -> validator OddCheck = OddCheck.isValid [runs]`,
  );
});

test("queries rule out what is not bound, but no test's choice, and follow an edit of the binding", async (t) => {
  const { sources } = parseMarked(`${DOTNET.replace("// more", "")}
  // file: Spare.cs
  class Sand : IClock { public int Now() => 3; }
  // file: Tests/SandTests.cs
  class SandTests { [Fact] void TestIt() { new Tower(new Sand(), null, null, null, null).Tell(); } }
  // file: Tests/FakeTests.cs
  class Fake : IClock { public int Now() => 4; }
  class FakeTests { [Fact] void TestIt() { new Tower(new Fake(), null, null, null, null).Tell(); } }`);
  const root = scratch({ ...sources, "Tower.cs": sources["Tower.cs"].replace("void Tell", "public void Tell") });
  const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
  t.after(() => workspace.close());
  const reached = async (symbol) =>
    [
      ...new Set(JSON.stringify(await workspace.json("impact", { symbols: [symbol], depth: 1 })).match(/Tower\.(?:Tell|Guess)/g)),
    ].sort();
  const chosen = async (symbol) => (await workspace.json("impact", { symbols: [symbol], tests: true })).test_files;
  assert.deepEqual(await reached("Wall.Now"), ["Tower.Tell"]);
  assert.deepEqual(await reached("Sand.Now"), []);
  assert.deepEqual(await reached("Fake.Now"), ["Tower.Guess", "Tower.Tell"]);
  assert.equal((await workspace.json("find_references", { symbol: "Sand.Now" })).usage, "possible");
  assert.deepEqual(await chosen("Sand.Now"), ["Tests/SandTests.cs"]);
  assert.deepEqual(await chosen("Fake.Now"), ["Tests/FakeTests.cs"]);
  writeFiles(root, { "Setup.cs": sources["Setup.cs"].replace("IClock, Wall", "IClock, Sand") });
  assert.deepEqual(await reached("Wall.Now"), []);
  assert.deepEqual(await reached("Sand.Now"), ["Tower.Tell"]);
});
