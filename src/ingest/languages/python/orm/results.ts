// What a mapper's functions give for a model, and what its generic types stand for in annotations.
// https://docs.djangoproject.com/en/stable/topics/http/shortcuts/ https://docs.sqlalchemy.org/en/20/orm/queryguide/select.html
import type { Binder } from "../../../bind/binder.js";
import type { CallChoice } from "../../../bind/calls.js";
import { builtinType } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { isInstalled } from "../../../bind/installed.js";
import { type Found, instanceOf, intersection, staticOf, tuple, type Type, UNKNOWN, writtenNameOf } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";
import { Form } from "../../../facts/forms.js";
import { USER_MODEL } from "./details.js";
import { classOf, hasModels, libraryNameOf, mapperOfType, modelNamed, modelOfClass, stubNameOf, stubType } from "./models.js";
import { modelOfQuerySet, querySetOf } from "./query-sets.js";

interface Given {
  readonly binder: Binder;
  readonly site: Site;
  /** The arguments without names. */
  readonly nodes: readonly NodeId[];
  readonly first: Type;
}

type Result = (given: Given) => Type | undefined;

const receiverOf = ({ binder, site: { unit, node } }: Given): Type =>
  unit.op(unit.a(node)) === Op.member ? typeOf(binder, unit, unit.b(unit.a(node))) : UNKNOWN;
const djangoModel: Result = ({ binder, first }) => modelOfClass(binder, first) ?? modelOfQuerySet(binder, first);
const mappedModel: Result = ({ binder, first }) =>
  mapperOfType(binder, instanceOf(first)) === "sqlalchemy" ? instanceOf(first) : undefined;
/** A row of one value is that value, where a result does not give tuples. */
const unpacked = (row: Type): Type => (row.kind === "tuple" && row.members.length === 1 ? row.members[0] : row);
const firstIn = (row: Type): Type => (row.kind === "tuple" ? (row.members[0] ?? UNKNOWN) : UNKNOWN);

/** A statement or a query of the classes and columns that are its arguments. */
function selecting(kind: "Statement" | "Query"): Result {
  return (given) => {
    const { binder, site, nodes } = given;
    const { unit } = site;
    const modelAt = (node: NodeId): Type | undefined => mappedModel({ ...given, first: typeOf(binder, unit, node) });
    const model = modelAt(nodes[0] ?? 0) ?? (unit.op(nodes[0] ?? 0) === Op.member ? modelAt(unit.b(nodes[0])) : undefined);
    const row = model && tuple(nodes.map((node) => modelAt(node) ?? typeOf(binder, unit, node)));
    return row && stubType(binder, kind, model, kind === "Query" && modelAt(nodes[0]) ? unpacked(row) : row);
  };
}

function running(result: (row: Type, binder: Binder) => Type): Result {
  return ({ binder, first }) =>
    first.kind === "instance" && stubNameOf(first) === "Statement" ? result(first.args[1] ?? UNKNOWN, binder) : undefined;
}

function modelByName({ binder, site, nodes }: Given): Type | undefined {
  const { unit } = site;
  const parts = nodes.slice(0, 2).map((node) => unit.form(node));
  // A migration's models are those of its own time.
  if (!parts.length || parts.some(({ form }) => form !== Form.text) || unit.path.includes("migrations/")) return undefined;
  return staticOf(modelNamed(binder, parts.map(({ operand }) => unit.string(operand)).join("."), site));
}

const each = (names: string, result: Result): [string, Result][] => names.split(" ").map((name) => [name, result]);

const RESULTS: ReadonlyMap<string, Result> = new Map([
  ...each("get_object_or_404 aget_object_or_404", djangoModel),
  ...each("get_list_or_404 aget_list_or_404", (given) => {
    const model = djangoModel(given);
    return model && builtinType(given.binder, "list", [model], given.site);
  }),
  ...each("get_user_model", ({ binder, site }) => staticOf(modelNamed(binder, USER_MODEL, site))),
  ...each("get_model", modelByName),
  ...each("as_manager", (given) => (classOf(instanceOf(receiverOf(given))) ? instanceOf(receiverOf(given)) : undefined)),
  ...each("from_queryset", (given) => intersection([receiverOf(given), given.first].filter((type) => classOf(instanceOf(type))))),
  ...each("select insert update delete", selecting("Statement")),
  ...each("query", selecting("Query")),
  ...each("get get_one get_or_404", (given) => (given.nodes.length > 1 ? mappedModel(given) : undefined)),
  ...each("aliased", (given) => mappedModel(given) && given.first),
  ...each("merge", ({ binder, first }) => (mapperOfType(binder, first) === "sqlalchemy" ? first : undefined)),
  ...each("model_validate from_orm", (given) => mappedModel({ ...given, first: receiverOf(given) })),
  ...each("scalar first_or_404 one_or_404", running(firstIn)),
  ...each(
    "scalars stream_scalars",
    running((row, binder) => stubType(binder, "Rows", firstIn(row))),
  ),
  ...each(
    "execute stream",
    running((row, binder) => stubType(binder, "Result", firstIn(row), row)),
  ),
  ...each(
    "exec",
    running((row, binder) => stubType(binder, "Rows", unpacked(row))),
  ),
  ...each(
    "paginate",
    running((row, binder) => stubType(binder, "Page", firstIn(row))),
  ),
]);

/** `name` is the callee's, as it is written. */
export function ormResult(binder: Binder, name: string, { args, signature, callee }: CallChoice, site: Site): Type | undefined {
  // What `from_queryset` gives has the members of both its classes.
  if (callee.kind === "intersection" && callee.members[0].kind === "static") return intersection(callee.members.map(instanceOf));
  const result = RESULTS.get(name);
  if (!result || (signature && !isInstalled(signature.decl.unit)) || !hasModels(binder)) return undefined;
  const { unit, node } = site;
  const nodes = args.filter((argument) => !argument.name && !argument.mode).map((argument) => argument.node);
  const type = result({ binder, site, nodes, first: typeOf(binder, unit, nodes[0] ?? 0) });
  // A session and an asynchronous one have the same methods.
  const user = type && unit.userOf(node);
  const isAwaited = typeof user === "number" && unit.op(user) === Op.custom && unit.name(user) === "await";
  return isAwaited ? builtinType(binder, "_Awaitable", [type!], site) : type;
}

type Generic = (binder: Binder, model: Type, row: Type) => Type;

const GENERICS: ReadonlyMap<string, Generic> = new Map<string, Generic>([
  ...["QuerySet", "Manager", "BaseManager", "RelatedManager", "ManyRelatedManager"].map((name) => [name, querySetOf] as const),
  ...["Query", "DynamicMapped", "AppenderQuery"].map(
    (name) => [name, (binder: Binder, model: Type): Type => stubType(binder, "Query", model, model)] as const,
  ),
  ["WriteOnlyMapped", (binder, model) => stubType(binder, "WriteOnlyCollection", model)],
  ["Select", (binder, model, row) => stubType(binder, "Statement", model, row.kind === "tuple" ? row : tuple([row]))],
]);

/** `QuerySet[Check]` and its like. A class's base stays the library's, so that its members may override. */
export function ormGeneric(binder: Binder, { candidates, type }: Found, [first]: readonly Type[], site: Site): Type | undefined {
  const decl = candidates[0]?.decl;
  const make = GENERICS.get((decl ? isInstalled(decl.unit) && decl.name : writtenNameOf(type!)) || "");
  if (!make || site.unit.isLibrary || site.unit.isInHeader(site.node)) return undefined;
  const model = first.kind === "tuple" ? firstIn(first) : first;
  return mapperOfType(binder, model) && make(binder, model, first);
}

/** A function that says only `QuerySet` gives what it returns. */
export function returnedQuerySet(binder: Binder, { unit, type, value }: Decl): Type | undefined {
  const op = unit.op(type);
  if ((op !== Op.name && op !== Op.member) || unit.name(type) !== "QuerySet" || !libraryNameOf(typeOf(binder, unit, type)))
    return undefined;
  const returned = typeOf(binder, unit, value);
  const model = modelOfQuerySet(binder, returned);
  return model && model.kind !== "unknown" ? returned : undefined;
}
