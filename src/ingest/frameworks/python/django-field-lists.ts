// The fields and methods that forms, serializers, filter sets, views and the admin list by name.
// https://docs.djangoproject.com/en/stable/topics/forms/modelforms/ https://docs.djangoproject.com/en/stable/ref/contrib/admin/
import { hierarchyOf } from "../../bind/hierarchy.js";
import type { Decl } from "../../bind/unit.js";
import { flatten, namesOf, type Value } from "../../bind/values/value.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { ormDetailsOf } from "../../languages/python/orm/details.js";
import { modelUsedBy } from "../../languages/python/orm/members.js";
import { callOfField, libraryNameOf, mapperOf } from "../../languages/python/orm/models.js";
import { callsOf } from "../core/calls.js";
import { typesIn } from "../core/classes.js";
import type { Model } from "../core/data.js";
import { onBehalfOf } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { Lookups, pathOf } from "./django-lookups.js";
import { keyOfModel, LIBRARY_USER_KEY } from "./django-models.js";
import { memberOfClass, writeField } from "./model-writes.js";
import { argumentAt, atNode, keysAt, namesAt, ownAttribute, type WrittenName } from "./written.js";

/** What these list can be edited, unless it is also listed as read-only. */
const EDITED = /^(?:fields|fieldsets|list_editable|filter_horizontal|filter_vertical|raw_id_fields|autocomplete_fields)$/;
const READ_ONLY = ["readonly_fields", "read_only_fields"];
const SHOWN =
  /^(?:list_(?:display(?:_links)?|filter|select_related)|(?:search|ordering|filterset|readonly|read_only)_fields|ordering|date_hierarchy|sortable_by|actions|lookup_field|slug_field|date_field|fk_name)$/;

/** `registered` is the model that a call in this file has registered the class for. */
export function readFieldLists(out: Wirer, type: Decl, registered?: Value): void {
  const { unit, values } = out;
  const holders = [type, ownAttribute(type, "Meta")].flatMap((holder) => (holder ? unit.declsIn(holder.ownScope) : []));
  const lists = holders.filter(({ kind, name, value }) => kind === "field" && value && (EDITED.test(name) || SHOWN.test(name)));
  if (!lists.length) return;
  const { externalBases, ancestors } = hierarchyOf(values.binder, type);
  const bases = [...externalBases, ...ancestors].map(libraryNameOf).join(" ");
  const isEditing = /Form\b|Serializer\b|Admin\b|Inline\b|(?:Create|Update)View\b/.test(bases);
  const readOnly = lists.filter(({ name }) => READ_ONLY.includes(name)).flatMap(({ value }) => namesAt(out, value));
  for (const model of modelsOf(out, type, registered)) {
    const lookups = new Lookups(out, model);
    const read = (list: Decl, written: WrittenName): void => {
      const [first, ...rest] = pathOf(written.name);
      const own = memberOfClass(out, type, first);
      const member = typeof model === "string" || rest.length ? undefined : memberOfClass(out, model, first);
      const isStored = member && (ormDetailsOf(member).isColumn || ormDetailsOf(member).relation);
      // The admin takes a field before its own method of that name.
      const code = isStored ? undefined : [own, member].find((decl) => decl?.kind === "method" || decl?.kind === "property");
      if (code) return atNode(out, written.node, () => out.consume(`${list.name} ${first}`, { targets: [code], as: "runs" }));
      if (list.name === "actions" || (own?.kind === "field" && hasOtherSource(out, own))) return;
      lookups.read(written);
      const isEdited = isEditing && EDITED.test(list.name) && !readOnly.some(({ name }) => name === first);
      if (isEdited && isStored && typeof model !== "string" && !(own && isReadOnly(out, own))) writeField(out, model, written);
    };
    for (const list of lists) onBehalfOf(out, list, () => namesIn(out, list).forEach((written) => read(list, written)));
    for (const field of holders) {
      const call = field.kind === "field" ? callOfField(field) : 0;
      if (call && bases.includes("Serializer")) onBehalfOf(out, field, () => lookups.fields(argumentAt(unit, call, "source")));
    }
  }
}

function optionOfField({ values }: Wirer, field: Decl, name: string): Value | undefined {
  values.enter(field.unit);
  const call = callOfField(field);
  return call ? values.callAt(field.unit, call).argument(undefined, name) : undefined;
}

const isReadOnly = (out: Wirer, field: Decl): boolean => optionOfField(out, field, "read_only") !== undefined;

function hasOtherSource(out: Wirer, field: Decl): boolean {
  return (
    optionOfField(out, field, "source") !== undefined ||
    out.values.callAt(field.unit, callOfField(field)).name === "SerializerMethodField"
  );
}

function namesIn(out: Wirer, { name, value }: Decl): WrittenName[] {
  const { unit } = out;
  if (name !== "fieldsets") return unit.form(value).form === Form.record ? keysAt(out, value) : namesAt(out, value);
  const itemsOf = (node: NodeId): readonly NodeId[] =>
    unit.op(node) === Op.tuple
      ? unit.list(unit.a(node))
      : unit.form(node).form === Form.list
        ? unit.list(unit.form(node).operand)
        : [];
  const options = itemsOf(value).flatMap((section) => keysAt(out, itemsOf(section)[1] ?? 0));
  return options.filter((option) => option.name === "fields").flatMap((option) => namesAt(out, option.value));
}

function modelsOf(out: Wirer, type: Decl, registered: Value | undefined): Model[] {
  const { values } = out;
  const marks = values.annotationsOf(type).filter(({ name }) => name === "register");
  const given = [registered, ...marks.flatMap(({ positional }) => positional)].flatMap((value) => flatten(value));
  const models = given.flatMap((value): Model[] =>
    namesOf(value).some((name) => name.endsWith(".User"))
      ? [LIBRARY_USER_KEY]
      : typesIn(value).filter((decl) => mapperOf(values.binder, decl)),
  );
  const used = models.length ? undefined : modelUsedBy(values.binder, type, type.site);
  return used ? [keyOfModel(used)!] : models;
}

/** By admin class: the model in the file's `site.register(Model, ModelAdmin)`. */
export function registrationsIn({ unit, values }: Wirer): Map<Decl, Value> {
  const found = new Map<Decl, Value>();
  for (const node of callsOf(unit).all) {
    const call = values.callAt(unit, node);
    if (call.name === "register") for (const type of typesIn(call.argument(1, "admin_class"))) found.set(type, call.argument(0)!);
  }
  return found;
}
