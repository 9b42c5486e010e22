// Prisma's models, and the queries of its client: https://www.prisma.io/docs/orm/reference/prisma-client-reference
import { typeOfDecl } from "../../bind/declarations.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { detailsOf } from "../../languages/prisma/details.js";
import { modelNamed } from "../../languages/typescript/bind/prisma.js";
import { FAMILY, PRISMA_NAMESPACE } from "../../languages/typescript/conventions.js";
import { receiverNodeOf } from "../core/bodies.js";
import { type Access, declareField, declareModel, query } from "../core/data.js";
import type { Framework } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { type Key, queryKey, recordsIn, writeRows } from "./records.js";
import { anyNamed, heldType, ownType, receiverAs, receiverType } from "./types.js";

const READS = "find(?:Unique|First)(?:OrThrow)?|findMany|count|aggregate|groupBy";
const WRITES = "(?:create|update)(?:Many(?:AndReturn)?)?|upsert|delete(?:Many)?";
const IS_WRITE = anyNamed(WRITES);
/** The arguments, and the parts of a nested write, that hold values to be written. */
const DATA = anyNamed("data", "create", "update");
const NESTED_WRITE = anyNamed(WRITES, "connectOrCreate");
// Filters nest through relations, and a variable may hold itself.
const MAX_DEPTH = 10;

export const prisma: Framework = {
  name: "prisma",
  families: [FAMILY],
  signs: [PRISMA_NAMESPACE],
  file(unit, out) {
    if (unit.scopes[0].namespace !== PRISMA_NAMESPACE) return;
    for (const model of unit.declsOfKind(0, "struct").filter((decl) => !detailsOf(decl).isEmbedded)) {
      declareModel(out, model, { table: detailsOf(model).storedAs ?? model.name });
      for (const field of unit.declsIn(model.ownScope)) {
        const to = relatedTo(field, out);
        declareField(out, model, field, to ? { to } : { column: detailsOf(field).storedAs ?? field.name });
      }
    }
  },
  rules: [{ on: anyNamed(READS, WRITES), wire: readQuery }],
};

function readQuery(call: Call, out: Wirer): void {
  const typed = ownType(receiverAs(call, /^PrismaDelegate$/)?.[0]);
  const model = typed ?? untypedModel(call);
  if (!model) return;
  const args = call.argument(0);
  const isWrite = IS_WRITE.test(call.name);
  if (!out.current.fills) query(out, isWrite ? "writes" : "reads", model, [], { isInferred: !typed || undefined });
  new Arguments(out).read(model, args, isWrite, 0);
  const { keys, unknown } = recordsIn(args, call.values);
  // All the arguments may be a parameter's.
  if (isWrite && !call.name.startsWith("delete") && unknown.length && !keys.some(({ name }) => DATA.test(name)))
    writeRows(out, model, { keys, unknown });
}

/** `client.order.findMany()`, where nothing says what the client is. */
function untypedModel(call: Call): Decl | undefined {
  const { unit, values } = call;
  const node = receiverNodeOf(call);
  const { kind } = receiverType(call);
  // Other clients have `create` and the like too, but no such arguments.
  const isTelling = (): boolean =>
    /Many|Unique|First/.test(call.name) ||
    recordsIn(call.argument(0), values).keys.some(({ name }) => name === "where" || name === "data");
  const model =
    unit.op(node) === Op.member &&
    (kind === "unknown" || kind === "external") &&
    modelNamed(values.binder, unit.name(node), unit.site(node));
  return model && isTelling() ? model : undefined;
}

function relatedTo(field: Decl, { values }: Wirer): Decl | undefined {
  const type = heldType(typeOfDecl(values.binder, field));
  return type?.kind === "struct" && !detailsOf(type).isEmbedded ? type : undefined;
}

class Arguments {
  constructor(private readonly out: Wirer) {}

  /** A query's arguments, or those of a write through a relation. */
  read(model: Decl, args: Value | undefined, isWrite: boolean, depth: number): void {
    for (const key of this.keysOf(args, depth)) {
      if (isWrite && DATA.test(key.name)) this.write(model, key.value(), depth + 1);
      else if (key.name !== "distinct" && key.name !== "by") this.readFields(model, key.value(), depth + 1);
      else for (const name of constantsOf(key.value())) this.access("reads", model, { ...key, name });
    }
  }

  /** A filter, an order or a selection. A key that is no field is an operator, which holds more of the same. */
  private readFields(model: Decl, value: Value, depth: number): void {
    for (const key of this.keysOf(value, depth)) {
      const field = this.access("reads", model, key);
      const related = field && relatedTo(field, this.out);
      if (related || !field) this.readFields(related ?? model, key.value(), depth + 1);
    }
  }

  private write(model: Decl, data: Value, depth: number): void {
    const { out } = this;
    const records = recordsIn(data, out.values);
    writeRows(out, model, records);
    for (const key of depth < MAX_DEPTH ? records.keys : []) {
      const field = this.fieldOf(model, key.name);
      const related = field && relatedTo(field, out);
      if (!related) this.access("writes", model, key);
      else this.writeRelation(model, field, related, key, depth);
    }
  }

  private writeRelation(model: Decl, field: Decl, related: Decl, key: Key, depth: number): void {
    const { out } = this;
    const keyFields = detailsOf(field).keyFields ?? [];
    for (const operation of this.keysOf(key.value(), depth)) {
      const value = operation.value();
      const hasArguments = this.keysOf(value, depth).some(
        ({ name }) => (name === "where" || DATA.test(name)) && !this.fieldOf(related, name),
      );
      if (!NESTED_WRITE.test(operation.name)) this.readFields(related, value, depth + 1);
      else if (hasArguments) this.read(related, value, true, depth + 1);
      else if (!operation.name.startsWith("delete")) this.write(related, value, depth + 1);
      else {
        if (!out.current.fills) query(out, "writes", related);
        this.readFields(related, value, depth + 1);
      }
      // The key lies on one side, and is set by whatever makes or breaks the relation.
      if (/^(?:update|delete)/.test(operation.name)) continue;
      for (const name of keyFields) queryKey(out, "writes", model, name, key);
      const back = keyFields.length
        ? []
        : out.values.binder.contents(related).filter((other) => detailsOf(other).typeName === model.name && other !== field);
      for (const name of (back.length === 1 && detailsOf(back[0]).keyFields) || []) queryKey(out, "writes", related, name, key);
    }
  }

  private access(access: Access, model: Decl, key: Key): Decl | undefined {
    const field = this.fieldOf(model, key.name);
    if (field) queryKey(this.out, access, model, key.name, key);
    return field;
  }

  private fieldOf({ unit, ownScope }: Decl, name: string): Decl | undefined {
    return this.out.values.binder.declared(unit, ownScope, name)[0];
  }

  private keysOf(value: Value | undefined, depth: number): readonly Key[] {
    return depth < MAX_DEPTH ? recordsIn(value, this.out.values).keys : [];
  }
}
