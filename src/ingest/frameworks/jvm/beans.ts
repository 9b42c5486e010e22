// What Spring's container and Jakarta's have in common: beans go by their types, and places ask by their written types.
import { typeOfDecl } from "../../bind/declarations.js";
import type { Type } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, GAP, list } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { members } from "../core/framework.js";
import { argumentsOfType, nameOfType, tokensOffering, type Wanted, wantedType } from "../core/injection.js";
import { supertypesOf } from "../core/typed-events.js";

export const jakarta = (...names: string[]): string[] => members(["jakarta", "javax"], names);
export const [INJECT, NAMED, QUALIFIER] = ["Inject", "Named", "Qualifier"].map((name) => jakarta(`inject.${name}`));

const LISTS = ["List", "MutableList", "Set", "MutableSet", "Collection", "Iterable", "Array", "Map", "MutableMap", "Instance"];
const HOLDERS = ["Optional", "Provider", "ObjectProvider", "ObjectFactory"];
const WRITES_CONSTRUCTOR = ["RequiredArgsConstructor", "AllArgsConstructor", "Data"];

export function tokensOfBean(types: readonly Type[], values: Values): string[] {
  const all = types.flatMap((type) => supertypesOf(type, values)).filter((type) => !["Object", "Any"].includes(nameOfType(type)));
  return [...new Set(all.flatMap(tokensOffering))];
}

/** A list or a map gets every bean of its items' type. */
export function wantedByType(point: Decl, { binder }: Values): Wanted | undefined {
  const written = typeOfDecl(binder, point);
  const type = written.kind === "union" ? (written.members.find(({ kind }) => kind !== "null") ?? written) : written;
  const wrapper = type.kind === "instance" && type.decl.isTarget ? "" : nameOfType(type);
  const isEvery = LISTS.includes(wrapper);
  const inner = isEvery || HOLDERS.includes(wrapper) ? argumentsOfType(type).at(-1) : type;
  const wanted = inner && nameOfType(inner) !== "String" ? wantedType(inner) : undefined;
  return wanted && { ...wanted, isEvery };
}

/** Whether a bean's constructor takes it: a parameter of its only one, or a field for which Lombok writes one. */
export function isOfConstructor(point: Decl, values: Values): boolean {
  const { owner } = point;
  if (point.kind === "parameter")
    return (
      owner.kind === "constructor" &&
      values.binder.contents(owner.owner).filter(({ kind }) => kind === "constructor").length === 1
    );
  if (point.kind !== "field" || point.value || point.is(Flag.static)) return false;
  const maker = values.annotationsOf(owner).find(({ name }) => WRITES_CONSTRUCTOR.includes(name));
  return maker !== undefined && (point.is(Flag.readonly) || maker.name === "AllArgsConstructor");
}

export const classOf = (point: Decl): Decl => (point.kind === "parameter" ? point.owner.owner : point.owner);

/** `MailSender` is `mailSender`, and `URLSigner` stays as it is. */
export const defaultNameOf = ({ name }: Decl): string =>
  /^[A-Z]{2}/.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);

/** Stands for a qualifier that is an annotation of its own, with its arguments. */
export function nameOfQualifier(annotation: Call): string {
  const { keywords, positional } = annotation;
  const given = flatten(
    list([
      ...positional,
      ...keywords
        .keys()
        .toSorted()
        .map((key) => keywords.get(key)!),
    ]),
  );
  const parts = given.map((value) => constantsOf(value)[0] ?? ("holder" in value && value.holder ? value.holder.name : GAP));
  return `@${annotation.name}(${parts})`;
}
