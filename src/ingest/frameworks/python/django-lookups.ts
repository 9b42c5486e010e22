// Reads the fields that Django's look-ups and expressions name: `a__b__gt=…`, `"-a"`, `Q(…)`, `F("a")`, `Count("a")`.
// https://docs.djangoproject.com/en/stable/topics/db/queries/ https://docs.djangoproject.com/en/stable/ref/models/expressions/
import { resolve } from "../../bind/evaluate.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { calledName } from "../../languages/python/injected.js";
import { type Model, queryField } from "../core/data.js";
import type { Wirer } from "../core/wirer.js";
import { argumentAt, atNode, keywordsAt, namesAt, positionalAt, receiverAt, type WrittenName } from "./written.js";

/** The expressions whose strings are no fields of this model. */
const WITHOUT_FIELDS = /^(?:Value|V|RawSQL|OuterRef|Subquery|Exists|SearchQuery|Decimal|UUID|\w+Field)$/;
/** Of these only the first argument is a field. */
const OF_ONE_FIELD = /^(?:Trunc|Extract|Collate|Prefetch|StringAgg|Trigram\w+|Cast)$/;
const OPTIONS_WITH_FIELDS = /^(?:then|default|expression|order_by|ordering|partition_by)$/;
const OPERATOR = /^(?:__\w+__|asc|desc)$/;

export const pathOf = (lookup: string): string[] => lookup.replace(/^[-+=^@$]/, "").split(/__|\./);

/** For one query. */
export class Lookups {
  private readonly seen = new Set<NodeId>();

  /** `claimed` gathers the expressions that some query has read. */
  constructor(
    private readonly out: Wirer,
    private readonly model: Model,
    private readonly claimed?: Set<NodeId>,
    private readonly isInferred?: boolean,
  ) {}

  read({ name, node }: WrittenName): void {
    atNode(this.out, node, () => queryField(this.out, "reads", this.model, pathOf(name), this.isInferred));
  }

  /** The arguments of `filter` or `Q`. */
  conditions(call: NodeId, others: RegExp = /^(?:defaults|create_defaults|then|_connector|_negated)$/): void {
    for (const node of positionalAt(this.out.unit, call)) this.within(node);
    for (const keyword of keywordsAt(this.out, call)) {
      if (!others.test(keyword.name)) this.read(keyword);
      this.within(keyword.value);
    }
  }

  /** A place where a string is a field's name. */
  fields(node: NodeId): void {
    this.within(node);
    if (this.out.unit.op(node) !== Op.call) for (const name of namesAt(this.out, node)) this.read(name);
  }

  /** The expressions that a value is made of, through operators, lists and local variables. */
  within(node: NodeId): void {
    const { unit } = this.out;
    if (!node || this.seen.has(node)) return;
    this.seen.add(node);
    const op = unit.op(node);
    if (op === Op.name) return this.within(unit.c(node));
    const name = op === Op.call ? calledName(unit, node) : "";
    if (OPERATOR.test(name)) for (const part of [receiverAt(unit, node), ...positionalAt(unit, node)]) this.within(part);
    else if (op === Op.call) this.expression(node, name);
    else if (op === Op.union || op === Op.tuple || op === Op.argument || unit.form(node).form === Form.list)
      unit.forEachPart(node, (part) => this.within(part));
  }

  private expression(call: NodeId, name: string): void {
    const { out } = this;
    const { unit, values } = out;
    const callee = resolve(values.binder, unit, unit.a(call)).candidates[0]?.decl;
    if (!/^[A-Z]/.test(name) || WITHOUT_FIELDS.test(name) || callee?.isTarget) return;
    this.claimed?.add(call);
    out.at(values.callAt(unit, call), () => {
      if (name === "Q" || name === "When") {
        this.conditions(call);
        return this.fields(argumentAt(unit, call, "then"));
      }
      for (const node of positionalAt(unit, call).slice(0, OF_ONE_FIELD.test(name) ? 1 : undefined)) this.fields(node);
      for (const { name: option, value } of keywordsAt(out, call)) {
        if (OPTIONS_WITH_FIELDS.test(option)) this.fields(value);
        else this.within(value);
      }
    });
  }
}
