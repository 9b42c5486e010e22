// The libraries that attach code to a schema that is written in GraphQL's own language. What they say of a field that no
// schema declares links nothing.
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, type Value } from "../../bind/values/value.js";
import { Flag } from "../../facts/facts.js";
import { NOTE } from "../../languages/graphql/notes.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { keyOf, ROOTS } from "./graphql.js";
import { entriesOf, firstText, isMethod, lowerFirst, writtenPath } from "./written.js";

const ROOT_TYPES = Object.values(ROOTS);

/** A resolver is a function, or an object with one. */
export function resolverIn(value: Value | undefined): Value[] {
  return flatten(value).flatMap((one) =>
    one.kind === "fields" ? ["resolve", "subscribe"].flatMap((key) => one.get(key) ?? []) : [one],
  );
}

// https://the-guild.dev/graphql/tools/docs/resolvers, which Apollo Server, Yoga and Mercurius share.
const resolverMaps: Framework = {
  name: "graphql resolver maps",
  families: ["graphql", "typescript"],
  signs: [NOTE],
  file(unit, out) {
    for (const object of unit.decls) if (object.kind === "object") readObject(unit, object, out);
  },
};

function readObject(unit: Unit, object: Decl, out: Wirer): void {
  const user = unit.userOf(unit.nodeOf(object));
  const holder = typeof user === "number" ? undefined : user;
  const written = holder ? writtenPath(unit, holder.type) : "";
  const serve = (type: string, fields: Value): void => {
    for (const [field, resolver] of entriesOf(fields)) out.serve(keyOf(type, field), resolverIn(resolver));
  };
  const isRoot = holder?.kind === "constant" && ROOT_TYPES.includes(holder.name);
  const type = /(\w+)Resolvers$/.exec(written.replace(/\bI(?=Resolvers)/, ""))?.[1] ?? (isRoot ? holder.name : undefined);
  if (type || holder?.name === "rootValue") {
    for (const owner of type ? [type] : ROOT_TYPES) serve(owner, out.values.ofDecl(object));
    return;
  }
  const types = unit.declsIn(object.ownScope).filter(({ name, kind }) => /^[A-Z]/.test(name) && kind !== "method");
  if (!types.some(({ name }) => ROOT_TYPES.includes(name)) && !/resolver/i.test(`${holder?.name} ${written} ${unit.path}`))
    return;
  for (const entry of types) out.at(entry, () => serve(entry.name, out.values.at(unit, entry.value)));
}

// https://ariadnegraphql.org/docs/resolvers
const BINDABLES = members("ariadne", ["ObjectType", "InterfaceType", ...ROOT_TYPES.map((type) => `${type}Type`)]);
const ariadne: Framework = {
  name: "ariadne",
  families: ["python"],
  signs: ["ariadne"],
  rules: [
    {
      on: members(BINDABLES, ["field", "source", "set_field", "set_source"]),
      wire(call, out) {
        const [maker] = makersOf(call.receiver);
        const type = maker && (firstText(maker.argument(0, "name")) ?? /(\w+)Type$/.exec(maker.names[0])?.[1]);
        const field = firstText(call.argument(0, "name"));
        if (type && field) out.serve(keyOf(type, field), out.annotated ? out.values.ofDecl(out.annotated) : call.argument(1));
      },
    },
  ],
};

/** An annotation on a method. The field is named like the method unless one of `fieldNames` says otherwise. */
function mapping(on: string | string[], typeOf: (call: Call, method: Decl) => string | undefined, ...fieldNames: string[]): Rule {
  return {
    on,
    wire(call, out) {
      const method = out.annotated;
      const type = method && isMethod(method) && typeOf(call, method);
      const field = firstText(call.argument(fieldNames.includes("value") ? 0 : undefined, ...fieldNames));
      if (type) out.implement(keyOf(type, field || method.name), method);
    },
  };
}

/** As the method or its class says, or else the class of the source, which is the first parameter or its elements. */
function mappedType(call: Call, { owner, parameters, unit }: Decl): string | undefined {
  const around = call.values.annotationsOf(owner).filter(({ name }) => name === "SchemaMapping");
  const given = [call, ...around].map((annotation) => firstText(annotation.argument(undefined, "typeName"))).find(Boolean);
  const source = parameters.find((parameter) => !parameter.is(Flag.receiver))?.type ?? 0;
  const element = call.name === "BatchMapping" ? call.values.callAt(unit, source).typeArguments[0] : undefined;
  return given ?? (element?.kind === "declared" ? element.decl.name : writtenPath(unit, source).split(".").at(-1));
}

// https://docs.spring.io/spring-graphql/reference/controllers.html and https://netflix.github.io/dgs/datafetching/
const SPRING = "org.springframework.graphql.data.method.annotation";
const DGS = "com.netflix.graphql.dgs";
const annotatedFetchers: Framework = {
  name: "graphql fetchers",
  families: ["jvm"],
  signs: [SPRING, DGS, "SchemaMapping", "BatchMapping", "DgsComponent", ...ROOT_TYPES.map((type) => `${type}Mapping`)],
  rules: [
    ...ROOT_TYPES.flatMap((type) => [
      mapping(`${SPRING}.${type}Mapping`, () => type, "name", "value"),
      mapping(`${DGS}.Dgs${type}`, () => type, "field"),
    ]),
    mapping(members(SPRING, ["SchemaMapping", "BatchMapping"]), mappedType, "field", "value"),
    mapping(`${DGS}.DgsData`, (call) => firstText(call.argument(undefined, "parentType")), "field"),
  ],
};

// https://gqlgen.com/getting-started/ and https://github.com/graph-gophers/graphql-go. Both go by the names of methods.
const goResolvers: Framework = {
  name: "graphql go resolvers",
  families: ["graphql", "go"],
  signs: [NOTE],
  file(unit, out) {
    for (const method of unit.decls.filter(isMethod)) {
      const type = method.owner.kind === "extension" && /^(\w+)Resolver$/.exec(method.owner.name)?.[1];
      if (!type || !/^[A-Z]/.test(method.name)) continue;
      // `UserID` stands for `userID`, `userId` or `user_id`.
      const words = method.name.match(/[A-Z]+s?(?![a-z])|[A-Z][^A-Z]*/g)!;
      const spellings = [
        words[0].toLowerCase() + words.slice(1).join(""),
        lowerFirst(words.map((word) => word[0] + word.slice(1).toLowerCase()).join("")),
        words.join("_").toLowerCase(),
      ];
      for (const field of new Set(spellings)) out.implement(keyOf(type[0].toUpperCase() + type.slice(1), field), method);
    }
  },
};

export const graphqlResolvers: readonly Framework[] = [resolverMaps, ariadne, annotatedFetchers, goResolvers];
