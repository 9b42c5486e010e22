// Prisma, TypeORM and Drizzle: their models, their queries, and the types of their rows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { dataIn } from "../support/data.js";

const PRISMA = `
  // file: prisma/schema.prisma
  model Boat {
    id     Int    @id @map("boat_id")
    name   String // @map("decoy")
    rig    Rig
    log    Json?
    port   Port   @relation(fields: [portId], references: [id])
    portId Int
    @@map("boats")
  }
  model Port {
    id    Int    @id
    city  String
    boats Boat[]
  }
  enum Rig {
    SLOOP
  }
  // file: db.ts
  import { PrismaClient } from "./generated/prisma/client";
  export class Db extends PrismaClient {}
  export const db = new Db();`;

test("Prisma's queries name fields through filters, relations, nested writes and wrappers", async () => {
  const { tables, maps, reads, writes } = await dataIn(`${PRISMA}
  // file: main.ts
  import { db } from "./db";
  const brief = { name: true };
  export const list = () => db.port.findMany({ where: { OR: [{ boats: { some: { rig: "SLOOP" } } }] }, include: { boats: { select: brief } } });
  export const move = () => db.$transaction((tx) => tx.boat.update({ where: { id: 1 }, data: { port: { connect: { id: 2 } } } }));
  export const found = (names: string[]) => db.port.create({ data: { city: "a", boats: { createMany: { data: names.map((name) => ({ name })) } } } });
  export function change(data) { return db.boat.updateMany({ where: { id: 1 }, data }); }
  export function rename() { return change({ name: "b" }); }
  export const untyped = (client) => client.port.deleteMany();
  export const decoy = (api) => api.port.create({ city: "a" });`);
  assert.deepEqual(tables, { boats: "boat_id log name portId rig", Port: "city id" });
  assert.equal(maps["Boat.id"], "boats.boat_id");
  assert.deepEqual(writes, {
    move: "boats boats.portId",
    found: "Port Port.city boats boats.name boats.portId",
    change: "boats boats.*?",
    rename: "boats.name",
    untyped: "Port?",
  });
  assert.deepEqual(reads, { list: "Port boats boats.name boats.rig", move: "Port.id boats.boat_id", change: "boats.boat_id" });
});

test("TypeORM's entities inherit columns, and builders' aliases lead through relations", async () => {
  const { tables, reads, writes } = await dataIn(`
  // file: entities.ts
  import { BaseEntity, Column, Entity, JoinColumn, ManyToOne, PrimaryGeneratedColumn } from "typeorm";
  abstract class Row extends BaseEntity { @PrimaryGeneratedColumn() id: number; }
  @Entity("ports") export class Port extends Row { @Column({ name: "town" }) city: string; }
  @Entity() export class SailBoat extends Row {
    @Column() name: string;
    @Column() visits: number;
    @ManyToOne(() => Port) @JoinColumn({ name: "home" }) port: Port;
    cached: string;
  }
  // file: main.ts
  import { DataSource, Repository } from "typeorm";
  import { Port, SailBoat } from "./entities";
  export class Boats {
    constructor(private boats: Repository<SailBoat>, private source: DataSource, private other: SailBoat[]) {}
    list() { return this.boats.find({ where: { port: { city: "a" } }, select: ["name"] }); }
    rename(boat: SailBoat) { boat.name = boat.cached = "b"; return this.boats.save(boat); }
    add() { return this.boats.save(this.boats.create({ name: "a" })); }
    visit() { return this.source.manager.increment(SailBoat, { id: 1 }, "visits", 1); }
    joined() {
      const query = this.boats.createQueryBuilder("b").leftJoin("b.port", "p");
      return query.where("p.city = :city and b.visits > 1").getMany();
    }
    clear() { return this.source.createQueryBuilder().update(Port).set({ city: "" }).where("id = :id").execute(); }
    active() { return Port.findOneBy({ city: "a" }); }
    decoy() { return this.other.find(({ name }) => name); }
  }`);
  assert.deepEqual(tables, { ports: "id town", sail_boat: "home id name visits" });
  assert.deepEqual(writes, {
    "Boats.rename": "sail_boat sail_boat.*? sail_boat.name",
    "Boats.add": "sail_boat sail_boat.name",
    "Boats.visit": "sail_boat sail_boat.visits",
    "Boats.clear": "ports ports.town",
  });
  assert.deepEqual(reads, {
    "Boats.list": "ports ports.town sail_boat sail_boat.home sail_boat.name",
    "Boats.visit": "sail_boat.id",
    "Boats.joined": "ports ports.town sail_boat sail_boat.home sail_boat.visits",
    "Boats.clear": "ports.id",
    "Boats.active": "ports ports.town",
  });
});

const DRIZZLE = `
  // file: schema.ts
  import { relations } from "drizzle-orm";
  import { integer, pgTable, pgTableCreator, text } from "drizzle-orm/pg-core";
  const dated = { madeAt: text("made_at") };
  const createTable = pgTableCreator((name) => \`sea_\${name}\`);
  export const ports = createTable("ports", (t) => ({ id: t.integer(), city: t.text("town") }));
  export const boats = pgTable("boats", { id: integer().primaryKey(), /*def name*/name: text("title").notNull(), ...dated });
  export const boatRelations = relations(boats, ({ one }) => ({ port: one(ports, { fields: [boats.id] }) }));
  // file: drizzle.ts
  import { drizzle } from "drizzle-orm/libsql";
  import * as schema from "./schema";
  export const store = drizzle({ schema });`;

test("Drizzle's queries name tables and columns by their constants", async () => {
  const { tables, reads, writes } = await dataIn(`${DRIZZLE}
  // file: main.ts
  import { eq } from "drizzle-orm";
  import { store } from "./drizzle";
  import { boats, ports } from "./schema";
  export const list = () => store.select({ city: ports.city }).from(ports).leftJoin(boats, eq(boats.id, 1));
  export const add = (row) => store.insert(boats).values(row).onConflictDoUpdate({ set: { madeAt: "" } });
  export const rename = () => store.update(boats).set({ name: "a" });
  export const find = () => store.query.boats.findFirst({ columns: { id: false }, where: (t) => t.name, with: { port: { columns: { city: true } } } });
  export const decoy = (cache) => cache.delete("boats").set({ name: "a" });`);
  assert.deepEqual(tables, { sea_ports: "id town", boats: "id made_at title" });
  assert.deepEqual(writes, { add: "boats boats.*? boats.made_at", rename: "boats boats.title" });
  assert.deepEqual(reads, {
    list: "boats boats.id sea_ports sea_ports.town",
    find: "boats sea_ports sea_ports.town",
    "find.where": "boats.title",
  });
});

test("queries give their rows' types, with no package installed", () =>
  checkBindings(`${PRISMA.replace("city ", "/*def city*/city ").replace("SLOOP", "/*def sloop*/SLOOP")}${DRIZZLE}
  // file: main.ts
  import { Rig, type Boat } from "@prisma/client";
  import { DataSource } from "typeorm";
  import { db } from "./db";
  import { store } from "./drizzle";
  import { boats } from "./schema";
  class Sail { /*def hoist*/hoist() {} }
  class Decoy { city = ""; name = ""; hoist() {} }
  export async function all(source: DataSource, boat: Boat) {
    for (const found of await db.boat.findMany()) found.port./*uses city*/city;
    boat.port./*uses city*/city;
    Rig./*uses sloop*/SLOOP;
    (await source.getRepository(Sail).createQueryBuilder("s").where("").getOne())./*calls hoist*/hoist();
    (await store.select().from(boats).limit(1))[0]./*uses name*/name;
    (await store.query.boats.findFirst())./*uses name*/name;
  }`));
