// What the calls of Django's query sets and models read and write. The binder knows which model each is about.
// https://docs.djangoproject.com/en/stable/ref/models/querysets/ https://docs.djangoproject.com/en/stable/ref/models/instances/
import { cached } from "../../../base/cached.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import { instance, type Type } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { calledName } from "../../languages/python/injected.js";
import { ormDetailsOf } from "../../languages/python/orm/details.js";
import { modelUsedBy } from "../../languages/python/orm/members.js";
import { classOf, isLibraryUser, mapperOf, mapperOfType, modelOfClass } from "../../languages/python/orm/models.js";
import { modelOfQuerySet } from "../../languages/python/orm/query-sets.js";
import { bodyOf } from "../core/bodies.js";
import { callsOf } from "../core/calls.js";
import { type Model, query } from "../core/data.js";
import type { Wirer } from "../core/wirer.js";
import { Lookups, pathOf } from "./django-lookups.js";
import { keyOfModel } from "./django-models.js";
import { sendModelSignals } from "./django-signals.js";
import { memberOfClass, writeConstruction, writeField } from "./model-writes.js";
import { argumentAt, keysAt, keywordsAt, namesAt, positionalAt, receiverAt, type WrittenName } from "./written.js";

/** What a method does with its arguments. */
type Use = "conditions" | "fields" | "first field" | "nothing" | "update" | "create" | "upsert" | "bulk" | "delete" | "relate";

const uses = (use: Use, names: string): [string, Use][] => names.split(/\s+/).map((name) => [name, use]);
const USES: ReadonlyMap<string, Use> = new Map([
  ...uses("conditions", "filter exclude get aget get_object_or_404 get_list_or_404 aget_object_or_404 aget_list_or_404"),
  ...uses(
    "fields",
    `order_by values values_list only defer distinct select_related prefetch_related annotate alias aggregate aaggregate latest
    alatest earliest aearliest`,
  ),
  ...uses("first field", "dates datetimes"),
  ...uses("nothing", "all first afirst last alast count acount exists aexists iterator in_bulk select_for_update"),
  ...uses("update", "update aupdate"),
  ...uses("create", "create acreate create_user create_superuser"),
  ...uses("upsert", "get_or_create aget_or_create update_or_create aupdate_or_create"),
  ...uses("bulk", "bulk_create abulk_create bulk_update abulk_update"),
  ...uses("delete", "delete adelete"),
  ...uses("relate", "add aadd remove aremove set aset clear aclear"),
]);
const OF_OBJECTS = /^(?:a?save|a?delete|a?refresh_from_db|full_clean)$/;
const USER_FIELDS =
  /^(?:id|pk|username|email|password|(?:first|last)_name|is_(?:staff|active|superuser)|last_login|date_joined|groups)$/;

export class Queries {
  private readonly claimed = new Set<NodeId>();
  /** The conditions, and the calls of query sets, whose model is not known. */
  private readonly loose: NodeId[] = [];
  /** By function: the models that it is known to query. */
  private readonly queried = new Map<Decl, Set<Type>>();
  private readonly queriedInFile = new Set<Type>();
  private named: Type[] | undefined = undefined;

  constructor(private readonly out: Wirer) {}

  readAll(): void {
    const { out } = this;
    const { unit, values } = out;
    for (const call of callsOf(unit).all) {
      if (unit.op(call) !== Op.call) continue;
      const name = calledName(unit, call);
      const use = USES.get(name);
      if (name === "Q") this.loose.push(call);
      else if (use || OF_OBJECTS.test(name)) out.at(values.callAt(unit, call), () => this.readCall(call, name, use));
      else if (unit.b(call) && (name === "cls" || name === "model" || name[0] < "a")) writeConstruction(out, call, "django");
    }
    for (const call of this.loose) if (!this.claimed.has(call)) out.at(values.callAt(unit, call), () => this.guess(call));
  }

  private readCall(call: NodeId, name: string, use: Use | undefined): void {
    const { unit, values } = this.out;
    const { binder } = values;
    const isShortcut = name.endsWith("_or_404");
    const subject = isShortcut ? positionalAt(unit, call)[0] : receiverAt(unit, call);
    const type = typeOf(binder, unit, subject ?? 0);
    if (type.kind === "unknown") return void (use && this.hasLookup(call) && this.loose.push(call));
    const model = use && ((isShortcut ? modelOfClass(binder, type) : undefined) ?? modelOfQuerySet(binder, type));
    if (!model) return void (OF_OBJECTS.test(name) && this.readObjectCall(call, name, type));
    const key = keyOfModel(model);
    if (!key) return void this.loose.push(call);
    this.queriedIn(bodyOf(unit, call)).add(model);
    this.queriedInFile.add(model);
    const isReading = ["conditions", "fields", "first field", "nothing", "upsert"].includes(use);
    // A chain reads its table once, where it starts.
    if (isReading && (unit.op(subject) === Op.member || isShortcut)) query(this.out, "reads", key);
    this.readArguments(call, name, use, key);
  }

  private readArguments(call: NodeId, name: string, use: Use, model: Model, isInferred?: boolean): void {
    const { out } = this;
    const { unit } = out;
    const lookups = new Lookups(out, model, this.claimed, isInferred);
    const write = (fields: readonly WrittenName[], isWhole?: boolean): void => {
      query(out, "writes", model, [], { isWhole, isInferred });
      if (typeof model !== "string") for (const field of fields) writeField(out, model, field, isInferred);
    };
    const keywords = use === "conditions" || use === "nothing" ? [] : keywordsAt(out, call);
    if (use === "conditions" || use === "upsert") lookups.conditions(call);
    else if (use === "first field") lookups.fields(positionalAt(unit, call)[0] ?? 0);
    else if (use === "fields") for (const node of positionalAt(unit, call)) lookups.fields(node);
    if (use !== "upsert") for (const { value } of keywords) lookups.within(value);

    if (use === "update") write(keywords);
    else if (use === "bulk" && name.endsWith("create")) write([], true);
    else if (use === "bulk") write(namesAt(out, argumentAt(unit, call, "fields", 1)));
    else if (use === "relate") this.relate(call);
    else if (use === "delete") {
      write([]);
      sendModelSignals(out, model, "delete");
    } else if (use === "create" || use === "upsert") {
      const given = keywords.flatMap((keyword) => (keyword.name.endsWith("defaults") ? keysAt(out, keyword.value) : keyword));
      write(
        given.filter((field) => !field.name.includes("__")),
        true,
      );
      this.saves(model);
    }
  }

  /** `channel.checks.add(check)` changes the relation. */
  private relate(call: NodeId): void {
    const { out } = this;
    const { unit, values } = out;
    const field = resolve(values.binder, unit, receiverAt(unit, call)).candidates[0]?.decl;
    if (!field || !ormDetailsOf(field).relation) return;
    writeField(out, field.owner, { name: field.name, node: 0 });
    if (ormDetailsOf(field).relation === "many") sendModelSignals(out, field, "relate");
  }

  private readObjectCall(call: NodeId, name: string, type: Type): void {
    const { out } = this;
    const { unit, values } = out;
    const isModel = mapperOfType(values.binder, type) === "django";
    const user = !isModel && name === "save" ? classOf(type) : undefined;
    const model = isModel ? type : user && modelUsedBy(values.binder, user, unit.site(call));
    const key = model && keyOfModel(model);
    if (!key) return;
    if (name === "full_clean") return this.runs(key, "clean");
    if (name.endsWith("refresh_from_db")) {
      query(out, "reads", key);
      return new Lookups(out, key).fields(argumentAt(unit, call, "fields"));
    }
    const commit = unit.form(argumentAt(unit, call, "commit", isModel ? -1 : 0));
    if (commit.form && !commit.operand) return;
    const fields = namesAt(out, argumentAt(unit, call, "update_fields"));
    query(out, "writes", key, [], { isWhole: name.endsWith("save") && !fields.length });
    if (typeof key !== "string") for (const field of fields) writeField(out, key, field);
    if (isModel) sendModelSignals(out, key, name.endsWith("save") ? "save" : "delete");
    else this.saves(key);
  }

  /** Django calls `save` on the object that it has made. */
  private saves(model: Model): void {
    this.runs(model, "save");
    sendModelSignals(this.out, model, "save");
  }

  private runs(model: Model, name: string): void {
    const method = typeof model === "string" ? undefined : memberOfClass(this.out, model, name);
    if (method) this.out.consume(`model ${name}`, { targets: [method], as: "runs" });
  }

  private queriedIn(body: Decl): Set<Type> {
    return cached(this.queried, body, () => new Set());
  }

  private hasLookup(call: NodeId): boolean {
    const { unit } = this.out;
    return unit.list(unit.b(call)).some((node) => unit.op(node) === Op.argument && /\w__\w/.test(unit.string(unit.b(node))));
  }

  /** Takes the one model that has all the fields, among those that the function queries, or else that the file queries or names. */
  private guess(call: NodeId): void {
    const { out } = this;
    const { unit } = out;
    const name = calledName(unit, call);
    const use = USES.get(name) ?? "conditions";
    if (use !== "conditions" && use !== "fields" && use !== "update") return;
    const written = use === "fields" ? positionalAt(unit, call).flatMap((node) => namesAt(out, node)) : keywordsAt(out, call);
    const starts = written.map((lookup) => pathOf(lookup.name)[0]);
    const has = (model: Decl, field: string): boolean =>
      /^(?:id|pk)$/.test(field) || [field, `${field}_set`].some((one) => memberOfClass(out, model, one)?.kind === "field");
    const fits = (model: Type): boolean =>
      starts.every((field) => (isLibraryUser(model) ? USER_FIELDS.test(field) : has(classOf(model)!, field)));
    const body = bodyOf(unit, call);
    if (!starts.length) return;
    for (const models of [[...this.queriedIn(body)], [...this.queriedInFile], (this.named ??= this.modelsInFile())]) {
      const fitting = models.filter(fits);
      if (!fitting.length) continue;
      if (new Set(fitting.map(keyOfModel)).size > 1) return;
      this.queriedIn(body).add(fitting[0]);
      return this.readArguments(call, name, use, keyOfModel(fitting[0])!, true);
    }
  }

  private modelsInFile(): Type[] {
    const { unit, values } = this.out;
    return unit.declsIn(0).flatMap((decl) => {
      if (decl.kind === "class") return mapperOf(values.binder, decl) === "django" ? instance(decl) : [];
      return (decl.kind === "alias" && modelOfClass(values.binder, typeOf(values.binder, unit, decl.value))) || [];
    });
  }
}
