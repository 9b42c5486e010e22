// What SQLAlchemy's and SQLModel's statements, queries and sessions read and write, and the listeners of a mapper's events.
// https://docs.sqlalchemy.org/en/20/orm/queryguide/ https://docs.sqlalchemy.org/en/20/orm/events.html
import { resolve, typeOf } from "../../bind/evaluate.js";
import { instanceOf } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { calledName } from "../../languages/python/injected.js";
import { classOf, mapperOf, stubNameOf } from "../../languages/python/orm/models.js";
import { callsOf } from "../core/calls.js";
import { lineageOf, typesIn } from "../core/classes.js";
import { query, queryField } from "../core/data.js";
import type { Framework } from "../core/framework.js";
import { nameOfType } from "../core/injection.js";
import { idOfDecl } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { declared } from "./code.js";
import { modelAt, writeAssignments, writeConstruction, writeField } from "./model-writes.js";
import { readMappedClass, readTable } from "./sqlalchemy-models.js";
import { atNode, keysAt, keywordsAt, positionalAt, receiverAt } from "./written.js";

const READS_CLASS = /^(?:select|query|get|get_one|get_or_404|select_from|join|outerjoin|join_from)$/;
const WRITES = /^(?:insert|update|delete|add|add_all|merge|values|bulk_(?:save_objects|insert_mappings|update_mappings))$/;
const CONTAINERS = /^(?:list|set|deque|\w*[dD]ict)$/;
const EVENTS = {
  save: ["before_insert", "after_insert", "before_update", "after_update"],
  delete: ["before_delete", "after_delete"],
};

class Statements {
  /** The columns that are the keys of new values. */
  private readonly written = new Set<NodeId>();

  constructor(private readonly out: Wirer) {}

  readAll(): void {
    const { out } = this;
    const { unit, values } = out;
    for (const call of callsOf(unit).all) {
      if (unit.op(call) !== Op.call) continue;
      const name = calledName(unit, call);
      const isKnown = READS_CLASS.test(name) || WRITES.test(name) || name === "filter_by";
      if (isKnown && !resolve(values.binder, unit, unit.a(call)).candidates[0]?.decl.isTarget)
        out.at(values.callAt(unit, call), () => this.readCall(call, name));
      else if (unit.b(call) && (name === "cls" || name[0] < "a")) writeConstruction(out, call, "sqlalchemy");
    }
    for (let node = 1; node < unit.nodeCount; node++) if (unit.op(node) === Op.member && unit.line(node)) this.readMember(node);
  }

  /** `User.email` on the class is the column, in whatever expression it stands. */
  private readMember(node: NodeId): void {
    const { out } = this;
    const { unit } = out;
    const holder = unit.b(node);
    if (unit.op(holder) === Op.member && unit.name(holder) === "c") {
      for (const table of tablesIn(out.values.at(unit, unit.b(holder))))
        atNode(out, node, () => queryField(out, "reads", { table }, unit.name(node)));
      return;
    }
    const model = this.classAt(holder);
    if (!model) return;
    const name = unit.name(node);
    if (this.written.has(node)) writeField(out, model, { name, node });
    else atNode(out, node, () => (name === "query" ? query(out, "reads", model) : queryField(out, "reads", model, name)));
  }

  private readCall(call: NodeId, name: string): void {
    const { out } = this;
    const { unit } = out;
    const nodes = positionalAt(unit, call);
    const classes = nodes.flatMap((node) => this.classAt(node) ?? []);
    // A registry of models has `get`, `insert` and `update` too.
    if (classes.length && CONTAINERS.test(nameOfType(typeOf(out.values.binder, unit, receiverAt(unit, call))))) return;
    const subject = this.subjectAt(receiverAt(unit, call));
    if (READS_CLASS.test(name)) {
      // `get` may be a dictionary's, with a class for its key.
      if (name !== "get" || nodes.length > 1) for (const model of classes) query(out, "reads", model);
    } else if (name === "filter_by") {
      const model = this.joinedBefore(call) ?? subject;
      for (const { name: field, node } of model ? keywordsAt(out, call) : [])
        atNode(out, node, () => queryField(out, "reads", model!, field));
    } else if (subject) this.writeValues(call, name, subject);
    else if (classes.length && !name.startsWith("add")) query(out, "writes", classes[0], [], { isWhole: /insert/.test(name) });
    else this.writeObject(call, name, nodes[0] ?? 0);
  }

  private writeValues(call: NodeId, name: string, model: Decl): void {
    const { out } = this;
    const { unit } = out;
    if (name !== "values") query(out, "writes", model);
    if (name !== "values" && name !== "update") return;
    const [given = 0] = positionalAt(unit, call);
    const { form, operand } = unit.form(given);
    if (form === Form.record) for (const [index, key] of unit.list(operand).entries()) if (index % 2 === 0) this.written.add(key);
    for (const field of [...keywordsAt(out, call), ...keysAt(out, given)]) writeField(out, model, field);
  }

  /** `session.add(order)`. A set has an `add` too. */
  private writeObject(call: NodeId, name: string, given: NodeId): void {
    const { out } = this;
    const { unit, values } = out;
    const receiver = receiverAt(unit, call);
    const isNamed = unit.op(receiver) === Op.name || unit.op(receiver) === Op.member;
    const type = typeOf(values.binder, unit, receiver);
    const typeName = type.kind === "external" ? type.name : type.kind === "instance" ? type.decl.name : "";
    if (!/session|^_?db$/i.test(isNamed ? unit.name(receiver) : "") && !/Session/.test(typeName)) return;
    const held = typeOf(values.binder, unit, given);
    const items = held.kind === "instance" && held.decl.unit.isStandard ? held.args : [];
    const listed = items.flatMap((item) => (item.kind === "union" ? item.members : item)).flatMap((item) => classOf(item) ?? []);
    for (const model of [modelAt(out, given, "sqlalchemy") ?? listed].flat()) {
      if (mapperOf(values.binder, model) !== "sqlalchemy") continue;
      query(out, "writes", model, [], { isWhole: name !== "delete" });
      if (!out.book.frameworks.includes(mapperEvents)) continue;
      const channels = lineageOf(model, values).map(idOfDecl);
      for (const event of name === "delete" ? EVENTS.delete : EVENTS.save) addEvent(out, event, channels);
    }
  }

  /** `filter_by` is about the last class that was joined. */
  private joinedBefore(call: NodeId): Decl | undefined {
    const { unit } = this.out;
    for (let node = receiverAt(unit, call); unit.op(node) === Op.call; node = receiverAt(unit, node)) {
      if (!calledName(unit, node).endsWith("join")) continue;
      const [first = 0] = positionalAt(unit, node);
      const type = typeOf(this.out.values.binder, unit, first);
      const rows = type.kind === "instance" && type.decl.unit.isStandard ? type.args[0] : type;
      return this.classAt(first) ?? modelAt(this.out, first, "sqlalchemy") ?? (rows && classOf(rows));
    }
    return undefined;
  }

  private classAt(node: NodeId): Decl | undefined {
    const { unit, values } = this.out;
    const type = typeOf(values.binder, unit, node);
    const decl = type.kind === "static" ? classOf(instanceOf(type)) : undefined;
    return decl && mapperOf(values.binder, decl) === "sqlalchemy" ? decl : undefined;
  }

  /** The class that a statement or a query is about. */
  private subjectAt(node: NodeId): Decl | undefined {
    const type = typeOf(this.out.values.binder, this.out.unit, node);
    return type.kind === "instance" && /^(?:Statement|Query)$/.test(stubNameOf(type)) ? classOf(type.args[0]) : undefined;
  }
}

function tablesIn(value: Value): string[] {
  return flatten(value).flatMap((item) =>
    item.kind === "opaque" && item.origin?.name === "Table" ? constantsOf(item.origin.argument(0, "name")) : [],
  );
}

function addEvent(out: Wirer, event: string, channels: readonly string[] | undefined, listener?: Value): void {
  const label = `mapper ${event}`;
  out.event({ kind: listener ? "listens" : "emits", label, keys: [label], channels }, listener);
}

const isOfSqlAlchemy = (call: Call): boolean => call.names.some((name) => /^(?:flask_)?sqlalchemy\b|^sqlmodel\b/.test(name));

export const sqlalchemy: Framework = {
  name: "sqlalchemy",
  families: ["python"],
  signs: ["sqlalchemy", "sqlmodel", "flask_sqlalchemy"],
  file(unit, out) {
    for (const type of unit.decls)
      if (type.kind === "class" && type.symbol > 0 && mapperOf(out.values.binder, type) === "sqlalchemy")
        readMappedClass(out, type);
    new Statements(out).readAll();
    writeAssignments(out, "sqlalchemy");
  },
  rules: [{ on: /^Table$/, wire: (call, out) => isOfSqlAlchemy(call) && readTable(call, out) }],
};

export const mapperEvents: Framework = {
  name: "sqlalchemy-events",
  families: ["python"],
  signs: ["sqlalchemy", "flask_sqlalchemy"],
  rules: [
    {
      on: /^(?:listen|listens_for)$/,
      wire(call, out) {
        const listener = out.annotated ? declared(out.annotated) : call.argument(2, "fn");
        const models = listener && isOfSqlAlchemy(call) ? typesIn(call.argument(0, "target")).map(idOfDecl) : [];
        for (const event of models.length ? constantsOf(call.argument(1, "identifier")) : [])
          addEvent(out, event, models, listener);
      },
    },
  ],
};
