// Spring Data's repositories: https://docs.spring.io/spring-data/jpa/reference/jpa/query-methods.html and
// https://docs.spring.io/spring-data/jpa/reference/repositories/query-keywords-reference.html
import { typeOfDecl } from "../../bind/declarations.js";
import { ownInstance } from "../../bind/hierarchy.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { lineageOf } from "../core/classes.js";
import { query, queryField, querySql } from "../core/data.js";
import type { Framework } from "../core/framework.js";
import { onBehalfOf } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { fieldsOf, queryEntities } from "./jpa.js";
import { anyNamed, argumentsAs, heldType, ownType, receiverAs } from "./types.js";

const REPOSITORY = /Repository$|^JpaSpecificationExecutor$/;
const INHERITED = anyNamed(
  "save(?:All)?(?:AndFlush)?|delete(?:All)?(?:ById)?(?:InBatch)?|find(?:All|One|By)|(?:find|findAll|exists|get|getReference)ById|findByIdOrNull|getOne|count|exists",
);
const DERIVED = /^(?:find|read|get|query|search|stream|count|exists|delete|remove)(?:[A-Z]\w*?)??By([A-Z]\w*)$/;
const SEPARATOR = /OrderBy|(?:And|Or|Asc|Desc)(?=[A-Z])/;
const MAX_STEPS = 4;

export const springData: Framework = {
  name: "spring data",
  families: ["jvm"],
  signs: ["org.springframework.data", "JpaRepository", "CrudRepository", "Repository"],
  file(unit, out) {
    const { binder } = out.values;
    for (const type of unit.decls.filter(({ kind, bases }) => kind === "interface" && bases.length)) {
      const entity = ownType(argumentsAs(binder, ownInstance(binder, type), REPOSITORY, type.site)?.[0]);
      for (const method of entity ? binder.contents(type) : [])
        if (method.kind === "method" && method.is(Flag.abstract)) onBehalfOf(out, method, () => readMethod(entity!, method, out));
    }
  },
  rules: [{ on: INHERITED, wire: readInherited }],
};

function readInherited(call: Call, out: Wirer): void {
  const entity = ownType(receiverAs(call, REPOSITORY)?.[0]);
  // A method that the workspace declares again has the links itself.
  if (entity && call.callee.kind !== "declared") readByName(entity, call.name, out);
}

function readMethod(entity: Decl, method: Decl, out: Wirer): void {
  const written = out.values.annotationsOf(method).find(({ name }) => name === "Query" || name === "NativeQuery");
  const text = written?.argument(0, "value");
  if (!text) return readByName(entity, method.name, out);
  const flag = written!.argument(undefined, "nativeQuery");
  if (written!.name === "NativeQuery" || (flag?.kind === "flag" && flag.isSet)) querySql(out, text);
  else queryEntities(out, text);
}

function readByName(entity: Decl, name: string, out: Wirer): void {
  const criteria = DERIVED.exec(name)?.[1];
  if (!criteria && !INHERITED.test(name)) return;
  query(out, /^(?:save|delete|remove)/.test(name) ? "writes" : "reads", entity, [], { isWhole: name.startsWith("save") });
  for (const part of criteria?.split(SEPARATOR) ?? []) {
    const path = pathIn(part, entity, out.values);
    if (path.length) queryField(out, "reads", entity, path);
  }
}

/** `AddressZipCodeStartingWith` is `address`, then `zipCode`. The longest field is taken at each step, and the rest is an operator. */
function pathIn(written: string, type: Decl | undefined, values: Values, steps: number = 0): string[] {
  const fields = type && steps < MAX_STEPS ? lineageOf(type, values).flatMap((owner) => fieldsOf(owner, values)) : [];
  const [field] = fields
    .filter(({ name }) => written.toLowerCase().startsWith(name.toLowerCase()) && !/[a-z]/.test(written.charAt(name.length)))
    .sort((a, b) => b.name.length - a.name.length);
  if (!field) return [];
  const rest = written.slice(field.name.length).replace(/^_/, "");
  return [field.name, ...pathIn(rest, heldType(typeOfDecl(values.binder, field)), values, steps + 1)];
}
