// The libraries that make a schema from classes. A member declares its field, or serves it where the schema is written out too.
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { entryOf } from "../core/options.js";
import type { Wirer } from "../core/wirer.js";
import { defineRoot, keyOf, ROOTS } from "./graphql.js";
import { camelCase, declAt, firstText, returned } from "./written.js";

const TYPE_DECORATOR = /^(?:ObjectType|InterfaceType|type|interface)$/;
const MAX_TYPE_DEPTH = 6;

const optionIn = (call: Call, name: string): string | undefined =>
  firstText(call.argument(undefined, name) ?? entryOf(call.argument(-1), name));

/** A class goes by its own name, unless its decorator or its `Meta` gives another. */
function nameOfClass(values: Values, type: Decl): string {
  const decorator = values.annotationsOf(type).find(({ name }) => TYPE_DECORATOR.test(name));
  if (decorator) return optionIn(decorator, "name") ?? firstText(decorator.argument(0)) ?? type.name;
  const [meta] = values.binder.declared(type.unit, type.ownScope, "Meta");
  return (meta && firstText(values.member(values.ofDecl(meta), "name"))) ?? type.name;
}

/** Of a class, a name, or a list, wrapper or function that gives one. */
function typeNamedBy(values: Values, given: Value | undefined, depth: number = 0): string | undefined {
  const [value] = depth > MAX_TYPE_DEPTH ? [] : flatten(returned(values, given));
  if (value?.kind === "text") return /(\w+)\W*$/.exec(value.text)?.[1];
  if (value?.kind === "declared" && isTypeLike(value.decl)) return nameOfClass(values, value.decl);
  const maker = value?.kind === "opaque" ? value.origin : undefined;
  // Graphene's `CreateAlbum.Field()` has that class as its type.
  return maker && typeNamedBy(values, maker.receiver.kind === "declared" ? maker.receiver : maker.argument(0), depth + 1);
}

/** The workspace's class within a written type, under any lists, promises and unions. */
function typeWrittenAt(values: Values, unit: Unit, node: NodeId, depth: number = 0): string | undefined {
  const decl = declAt(values, unit, node);
  if (decl && isTypeLike(decl)) return nameOfClass(values, decl);
  let found: string | undefined;
  if (node && depth < MAX_TYPE_DEPTH && unit.op(node) !== Op.member)
    unit.forEachPart(node, (part) => (found ??= typeWrittenAt(values, unit, part, depth + 1)));
  return found;
}

function declareType(type: Decl, out: Wirer): string {
  const { values } = out;
  const name = nameOfClass(values, type);
  const bases = type.bases.flatMap((base) => typeWrittenAt(values, type.unit, base) ?? []);
  out.declare(keyOf(name), type, { isCode: true, bases: bases.map((base) => keyOf(base)) });
  return name;
}

function declareField(owner: string, name: string, member: Decl, type: string | undefined, out: Wirer): void {
  type ??= typeWrittenAt(out.values, member.unit, member.type);
  out.declare(keyOf(owner, name), member, { isCode: true, type: type && keyOf(type) });
}

// https://typegraphql.com/docs/resolvers.html and https://docs.nestjs.com/graphql/resolvers
const DECORATORS = ["type-graphql", "@nestjs/graphql"];

function decoratedField(names: string[], ownerOf: (member: Decl, values: Values) => string | undefined): Rule {
  return {
    on: members(DECORATORS, names),
    wire(call, out) {
      const member = out.annotated;
      const owner = member && ownerOf(member, out.values);
      const name = optionIn(call, "name") ?? firstText(call.argument(0));
      const type = call.positional.find(({ kind }) => kind === "declared");
      if (owner) declareField(owner, name ?? member.name, member, typeNamedBy(out.values, type), out);
    },
  };
}

const decorators: Framework = {
  name: "graphql decorators",
  families: ["typescript"],
  signs: DECORATORS,
  rules: [
    {
      on: members(DECORATORS, ["ObjectType", "InterfaceType", "InputType"]),
      wire: (_, out) => out.annotated && declareType(out.annotated, out),
    },
    ...Object.values(ROOTS).map((type) => decoratedField([type], () => type)),
    decoratedField(["Field"], ({ owner }, values) => nameOfClass(values, owner)),
    decoratedField(["FieldResolver", "ResolveField"], ({ owner }, values) =>
      typeNamedBy(
        values,
        values
          .annotationsOf(owner)
          .find(({ name }) => name === "Resolver")
          ?.argument(0),
      ),
    ),
  ],
};

const schemaRule = (on: string[]): Rule => ({
  on,
  wire: (call, out) =>
    Object.keys(ROOTS).forEach((root, index) => defineRoot(out, root, typeNamedBy(out.values, call.argument(index, root)))),
});

function makerOf(member: Decl, values: Values): Call | undefined {
  const { unit, value } = member;
  return !isFunctionLike(member) && unit.op(value) === Op.call ? values.callAt(unit, value) : undefined;
}

// https://strawberry.rocks/docs/types/resolvers
const strawberry: Framework = {
  name: "strawberry",
  families: ["python"],
  signs: ["strawberry"],
  rules: [
    schemaRule(["strawberry.Schema", "strawberry.federation.Schema"]),
    {
      on: members(["strawberry", "strawberry.federation", "strawberry_django"], ["type", "interface"]),
      wire(_, out) {
        const { annotated: type, values } = out;
        if (!type || !isTypeLike(type)) return;
        const owner = declareType(type, out);
        for (const member of type.unit.declsIn(type.ownScope)) {
          const calls = [...values.annotationsOf(member), ...[makerOf(member, values) ?? []].flat()];
          const field = calls.find(({ names }) =>
            names.some((name) => /^strawberry.*\.(?:field|mutation|subscription)$/.test(name)),
          );
          if (!field && (member.kind !== "field" || !member.type)) continue;
          const name = (field && optionIn(field, "name")) ?? camelCase(member.name);
          const [resolver] = flatten(field?.argument(0, "resolver"));
          const result = resolver?.kind === "declared" ? resolver.decl : undefined;
          if (result) values.enter(result.unit);
          declareField(owner, name, member, result && typeWrittenAt(values, result.unit, result.type), out);
          out.serve(keyOf(owner, name), resolver);
        }
      },
    },
  ],
};

// https://docs.graphene-python.org/en/latest/types/objecttypes/
const isGraphene = (name: string): boolean => name.startsWith("graphene");
const graphene: Framework = {
  name: "graphene",
  families: ["python"],
  signs: ["graphene"],
  rules: [schemaRule(["graphene.Schema"])],
  file(unit, out) {
    for (const type of unit.decls) if (type.kind === "class" && !type.isMember) readGrapheneClass(type, out);
  },
};

/** A mixin of fields need not derive from anything. */
function readGrapheneClass(type: Decl, out: Wirer): void {
  const { values } = out;
  const all = type.unit.declsIn(type.ownScope);
  const fields = all.flatMap((member) => {
    const maker = makerOf(member, values);
    const isMutation = maker?.name === "Field" && maker.receiver.kind === "declared" && isTypeLike(maker.receiver.decl);
    return maker && (isMutation || maker.names.some(isGraphene)) ? [{ member, maker, isMutation }] : [];
  });
  if (!fields.length && !values.library.basesOf(type).some(isGraphene)) return;
  const owner = declareType(type, out);
  const names = new Map<string, string>();
  for (const { member, maker, isMutation } of fields) {
    const name = firstText(maker.argument(undefined, "name")) ?? camelCase(member.name);
    names.set(member.name, name);
    declareField(owner, name, member, typeNamedBy(values, isMutation ? maker.receiver : maker.argument(0)), out);
    const runs = isMutation ? ["mutate", "mutate_and_get_payload"].map((method) => values.member(maker.receiver, method)) : [];
    out.serve(keyOf(owner, name), [maker.argument(undefined, "resolver"), ...runs]);
  }
  for (const method of all.filter(isFunctionLike)) {
    const field = /^(?:resolve|subscribe)_(\w+)/.exec(method.name)?.[1];
    if (field && names.has(field)) out.implement(keyOf(owner, names.get(field)!), method);
    else if (field) declareField(owner, camelCase(field), method, undefined, out);
  }
}

export const graphqlClasses: readonly Framework[] = [decorators, strawberry, graphene];
