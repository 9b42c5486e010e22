// The libraries that make a schema from calls. A field is no symbol there, so its resolver stands for it.
import type { Call } from "../../bind/values/call.js";
import { flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isTypeLike, Op } from "../../facts/facts.js";
import { callsUsingParameters } from "../core/calls.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { entryOf } from "../core/options.js";
import { symbolAroundCall } from "../core/places.js";
import { runnersOf } from "../core/runners.js";
import type { Wirer } from "../core/wirer.js";
import { defineRoot, keyOf, ROOTS } from "./graphql.js";
import { resolverIn } from "./graphql-resolvers.js";
import { entriesOf, firstText, returned, writtenPath } from "./written.js";

const MAX_WRAPPERS = 6;

/** Of a name, or of the call that made the type, under any lists and wrappers. */
function typeNamedBy(values: Values, given: Value | undefined, depth: number = 0): string | undefined {
  const [value] = depth > MAX_WRAPPERS ? [] : flatten(given);
  if (value?.kind === "text") return firstText(value);
  if (value?.kind === "declared") return isTypeLike(value.decl) ? value.decl.name : undefined;
  if (value?.kind === "fields") return firstText(value.get("name"));
  const maker = value?.kind === "opaque" ? value.origin : undefined;
  return maker && (maker.name === "implement" ? typeNamedBy(values, maker.receiver, depth + 1) : typeMadeBy(maker, depth + 1));
}

function typeMadeBy(call: Call, depth: number = 0): string | undefined {
  return firstText(entryOf(call.argument(1), "name")) ?? typeNamedBy(call.values, call.argument(0), depth);
}

/** `options` has its `type` and its resolver. Without one, the symbol that the type is made in stands for the field. */
function declareField(
  owner: string | undefined,
  name: string | undefined,
  options: Value | undefined,
  call: Call,
  out: Wirer,
): void {
  if (!owner || !name) return;
  const type = typeNamedBy(out.values, entryOf(options, "type"));
  const { inner } = runnersOf(
    { kind: "list", items: () => resolverIn(options?.kind === "fields" ? options : undefined) },
    [],
    out.values,
  );
  const own = inner.filter(({ unit, symbol }) => unit === out.unit && symbol >= 0);
  const key = keyOf(owner, name);
  for (const decl of own.length ? own : call.unit === out.unit ? [symbolAroundCall(call)] : [])
    out.declare(key, decl, { isCode: true, type: type && keyOf(type) });
  if (!own.length)
    out.serve(
      key,
      inner.map((decl) => out.values.ofDecl(decl)),
    );
}

/** Each entry is its options, or a call that has them last. */
function declareFields(owner: string | undefined, fields: Value | undefined, call: Call, out: Wirer): void {
  for (const [name, field] of entriesOf(returned(out.values, fields))) declareField(owner, name, optionsIn(field), call, out);
}

const optionsIn = (field: Value | undefined): Value | undefined =>
  field?.kind === "opaque" ? field.origin?.argument(-1) : field;

// https://graphql.org/graphql-js/constructing-types/
const reference: Framework = {
  name: "graphql-js",
  families: ["typescript"],
  signs: ["GraphQLObjectType"],
  rules: [
    {
      on: members("graphql", ["GraphQLObjectType", "GraphQLInterfaceType"]),
      wire: (call, out) => declareFields(typeMadeBy(call), entryOf(call.argument(0), "fields"), call, out),
    },
    {
      on: "graphql.GraphQLSchema",
      wire: (call, out) =>
        Object.keys(ROOTS).forEach((root) => defineRoot(out, root, typeNamedBy(out.values, entryOf(call.argument(0), root)))),
    },
  ],
};

// https://pothos-graphql.dev/docs/guide/fields
const BUILDER = ["@pothos/core", "@pothos/core.default"];
const built = (names: string[], wire: NonNullable<Rule["wire"]>): Rule => ({ on: members(BUILDER, names), wire });
const fieldFrom = (call: Call): Value | undefined => optionsIn(returned(call.values, call.argument(-1)));
const pothos: Framework = {
  name: "pothos",
  families: ["typescript"],
  signs: ["@pothos/core"],
  rules: [
    ...Object.entries(ROOTS).flatMap(([root, type]) => [
      built([`${root}Type`], (call, out) => declareFields(type, entryOf(call.argument(0), "fields"), call, out)),
      built([`${root}Fields`], (call, out) => declareFields(type, call.argument(0), call, out)),
      built([`${root}Field`], (call, out) => declareField(type, firstText(call.argument(0)), fieldFrom(call), call, out)),
    ]),
    built(["objectType", "interfaceType", "prismaObject", "prismaNode", "drizzleObject", "node", "simpleObject"], (call, out) =>
      declareFields(typeMadeBy(call), entryOf(call.argument(1), "fields"), call, out),
    ),
    built(["objectRef.implement", "interfaceRef.implement"], (call, out) =>
      declareFields(typeNamedBy(out.values, call.receiver), entryOf(call.argument(0), "fields"), call, out),
    ),
    built(["objectFields", "prismaObjectFields"], (call, out) => declareFields(typeMadeBy(call), call.argument(1), call, out)),
    built(["objectField", "prismaObjectField"], (call, out) =>
      declareField(typeMadeBy(call), firstText(call.argument(1)), fieldFrom(call), call, out),
    ),
  ],
};

/** The fields that a function adds through its parameter, as in `t.nonNull.list.field("tracks", {…})`. */
function readDefinition(owner: string | undefined, definition: Value | undefined, out: Wirer): void {
  if (definition?.kind !== "declared" || definition.decl.unit !== out.unit) return;
  const { unit, parameters } = definition.decl;
  for (const node of callsUsingParameters(definition.decl)) {
    const call = out.values.callAt(unit, node);
    if (unit.op(node) !== Op.call || !writtenPath(unit, call.nameNode).startsWith(`${parameters[0].name}.`)) continue;
    if (call.name !== "implements") declareField(owner, typeNamedBy(out.values, call.argument(0)), call.argument(-1), call, out);
  }
}

// https://nexusjs.org/docs/api/object-type
const NEXUS = ["nexus", "@nexus/schema"];
const nexus: Framework = {
  name: "nexus",
  families: ["typescript"],
  signs: NEXUS,
  rules: [
    {
      on: members(NEXUS, ["objectType", "interfaceType", "extendType"]),
      wire(call, out) {
        const options = call.argument(0);
        readDefinition(firstText(entryOf(options, "name") ?? entryOf(options, "type")), entryOf(options, "definition"), out);
      },
    },
    ...Object.entries(ROOTS).map(([root, type]): Rule => ({
      on: members(NEXUS, [`${root}Type`, `${root}Field`]),
      wire(call, out) {
        const first = call.argument(0);
        declareField(type, firstText(first), returned(out.values, call.argument(1)), call, out);
        readDefinition(type, entryOf(first, "definition") ?? first, out);
      },
    })),
  ],
};

export const graphqlBuilders: readonly Framework[] = [reference, pothos, nexus];
