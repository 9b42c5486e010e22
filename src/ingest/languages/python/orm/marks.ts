// Marks the classes and fields that look like a mapper's, and publishes them under the names that other files know them by.
import type { Draft } from "../../../facts/builder.js";
import { Flag } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import type { Frame, PythonExtractor } from "../extractor.js";
import { keywordArgument, stringAt } from "../literals.js";
import {
  managerEntry,
  type Mapper,
  modelEntry,
  REGISTRY,
  type Relation,
  relatedEntry,
  setOrmDetails,
  USER_MODEL,
} from "./details.js";

/** Most files show none of this, and are spared the rest. */
export const SIGN_OF_MODELS = /django\.(?:db|contrib)|sqlalchemy|sqlmodel|\.Model\b|ForeignKey|__tablename__/;
const DJANGO_IMPORT = /django\.(?:db|contrib\.(?:auth|gis))\b/;
const DJANGO_BASE = /^(?:(?:\w*models\.)?Model|(?:\w+\.)?Abstract(?:Base)?User)$/;
const DJANGO_FIELD = /^\w*models\.\w+Field$/;
const DJANGO_RELATIONS: readonly (readonly [RegExp, Relation])[] = [
  [/(?<!Generic)ForeignKey$|ParentalKey$/, "one"],
  [/OneToOneField$/, "unique"],
  [/ManyToManyField$/, "many"],
];
const MAPPED_BASE = /^(?:db\.Model|(?:\w+\.)?DeclarativeBase(?:NoMeta)?)$/;
const MAPPED_COLUMN = /^(?:Column|mapped_column|deferred)$/;
const MODELS_FILE = /(?:^|[/_])models?(?:\.py$|\/)/;

interface Field {
  readonly draft: Draft;
  /** The call that it is set to, or 0. */
  readonly call: Syntax;
  readonly callee: string;
  readonly annotation: string;
}

/** Runs at the end of a class. */
export function markModel(python: PythonExtractor, node: Syntax, frame: Frame): void {
  const { tree, facts } = python;
  const { draft } = frame;
  const bases = tree.children(tree.field(node, "superclasses")).map((base) => tree.text(base));
  const fields = fieldsOf(python, tree.field(node, "body"), frame);
  const mapper = mapperOf(python, bases, fields);
  const isInModels = MODELS_FILE.test(facts.path);
  if (mapper) setOrmDetails(draft, { mapper });
  // A class may be a model by a base of the workspace's, which only binding finds.
  if (frame.outer!.outer ? mapper : mapper || (isInModels && bases.length)) publish(python, modelEntry(draft.name), draft);
  if (bases.some((base) => /\bAbstract(?:Base)?User$/.test(base))) publish(python, USER_MODEL, draft);
  if (!frame.variables.has("model")) declareRegisteredModel(python, node);
  for (const field of fields) {
    if (mapper === "sqlalchemy") markMapped(python, field, bases.some(isTable));
    else markDjango(python, field, node, draft);
  }
}

/** `@admin.register(Check)` gives the class an attribute `model`, as other views have one written. */
function declareRegisteredModel(python: PythonExtractor, node: Syntax): void {
  const { tree, facts } = python;
  for (const decorator of tree.childrenOfType(tree.parent(node), "decorator")) {
    const [, path] = /^@(?:\w+\.)*register\(\s*([\w.]+)\s*(?:,\s*site\s*=.*)?\)/s.exec(tree.text(decorator)) ?? [];
    const value = path
      ?.split(".")
      .reduce((outer, name) => (outer ? facts.member(outer, name, UNWRITTEN) : facts.name(name, UNWRITTEN)), 0);
    if (value) facts.declare("field", "model", 0, { flags: Flag.unlisted, value });
  }
}

const isTable = (base: string): boolean => /^table\s*=\s*True$/.test(base);
const lastPart = (dotted: string): string => dotted.slice(dotted.lastIndexOf(".") + 1);
const djangoRelation = (callee: string): Relation | undefined => DJANGO_RELATIONS.find(([name]) => name.test(callee))?.[1];
const isMapped = ({ callee, annotation, draft }: Field): boolean =>
  MAPPED_COLUMN.test(lastPart(callee)) || /\b\w*Mapped\[/.test(annotation) || draft.name === "__tablename__";

function fieldsOf(python: PythonExtractor, body: Syntax, frame: Frame): Field[] {
  const { tree } = python;
  return tree.children(body).flatMap((statement) => {
    const assignment = tree.first(statement);
    const draft = tree.type(assignment) === "assignment" && frame.variables.get(tree.text(tree.field(assignment, "left")))?.draft;
    if (!draft) return [];
    const [value, type] = [tree.field(assignment, "right"), tree.field(assignment, "type")];
    const call = tree.type(value) === "call" ? value : 0;
    return { draft, call, callee: call ? tree.text(tree.firstToken(call)) : "", annotation: type ? tree.text(type) : "" };
  });
}

function mapperOf({ tree }: PythonExtractor, bases: readonly string[], fields: readonly Field[]): Mapper | undefined {
  if (fields.some(({ callee }) => DJANGO_FIELD.test(callee) || /^\w*models\.ForeignKey$/.test(callee))) return "django";
  if (bases.some((base) => DJANGO_BASE.test(base)) && DJANGO_IMPORT.test(tree.source)) return "django";
  if (bases.some((base) => MAPPED_BASE.test(base) || isTable(base))) return "sqlalchemy";
  // The columns of a table on a page are made by a `Column` too.
  return fields.some(isMapped) && /sqlalchemy|__tablename__/.test(tree.source) ? "sqlalchemy" : undefined;
}

function markDjango(python: PythonExtractor, { draft, call, callee }: Field, type: Syntax, owner: Draft): void {
  const { tree } = python;
  const relation = djangoRelation(callee);
  if (!relation) {
    const classes = call ? callee.match(/\w*(?:Manager|QuerySet)\b/g) : null;
    if (classes || (call && draft.name === "objects")) setOrmDetails(draft, { holdsManager: true });
    else if (callee.endsWith("Field")) setOrmDetails(draft, { isColumn: true });
    for (const name of classes ?? []) publish(python, managerEntry(name), draft);
    return;
  }
  const to = keywordArgument(tree, call, "to") || tree.first(tree.field(call, "arguments"));
  const target = /USER_MODEL$/.test(tree.text(to)) ? USER_MODEL : stringAt(tree, to);
  setOrmDetails(draft, { relation, target, isColumn: relation !== "many" });
  const own = owner.name.toLowerCase();
  const accessor =
    stringAt(tree, keywordArgument(tree, call, "related_name")) ??
    /\bdefault_related_name\s*=\s*["']([^"']+)/.exec(tree.text(type))?.[1] ??
    (relation === "unique" ? own : `${own}_set`);
  if (!accessor.endsWith("+")) publish(python, relatedEntry(accessor.replace(/%\((?:class|model_name)\)s/, own)), draft);
}

function markMapped(python: PythonExtractor, field: Field, isEveryFieldColumn: boolean): void {
  const { tree } = python;
  const { draft, call, callee, annotation } = field;
  if (!/^(?:[rR]elationship|dynamic_loader)$/.test(lastPart(callee))) {
    const isColumn =
      (isMapped(field) || (isEveryFieldColumn && annotation !== "")) && !/ClassVar|_property$/.test(annotation + callee);
    return void setOrmDetails(draft, { isColumn: isColumn && !draft.name.startsWith("__") });
  }
  const isDynamic = /dynamic/.test(callee + stringAt(tree, keywordArgument(tree, call, "lazy")));
  setOrmDetails(draft, {
    relation: isDynamic ? "query" : "either",
    target: stringAt(tree, tree.first(tree.field(call, "arguments"))),
  });
  const back = keywordArgument(tree, call, "backref");
  const accessor = stringAt(tree, tree.type(back) === "call" ? tree.first(tree.field(back, "arguments")) : back);
  if (accessor) publish(python, relatedEntry(accessor), draft);
}

function publish(python: PythonExtractor, entry: string, draft: Draft): void {
  const { facts } = python;
  python.registry ??= facts.declare("namespace", "", 0, { scope: 0, container: facts.file, flags: Flag.unlisted, meaning: 0 });
  const registry = python.registry;
  facts.at(0, facts.file, () =>
    facts.inside(registry, () => {
      facts.joinNamespace(REGISTRY);
      facts.alias(entry, facts.declared(draft), Flag.exported);
    }),
  );
}
