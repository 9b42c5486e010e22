// Turns what is sent, and what is listened for, into keys that the join can compare.
import { hierarchyOf } from "../../bind/hierarchy.js";
import type { Decl } from "../../bind/unit.js";
import { flatten, GAP, isSupplied, PARAMETER_GAP, type Value } from "../../bind/values/value.js";
import { isTypeLike } from "../../facts/facts.js";
import type { Sending } from "./framework.js";
import { idOfCall, idOfDecl } from "./places.js";
import type { Given, Wirer } from "./wirer.js";

export interface Sent extends Sending {
  readonly key: Value | undefined;
  readonly through?: Value;
}

interface Identity {
  readonly name: string;
  readonly ids: readonly string[];
}

export function listen(out: Wirer, sent: Sent, handler: Given): void {
  add(out, "listens", sent, handler);
}

export function emit(out: Wirer, sent: Sent): void {
  add(out, "emits", sent);
}

function add(out: Wirer, kind: "emits" | "listens", { as, key, through, isRemote }: Sent, handler?: Given): void {
  const channels = through && flatten(through).flatMap((value) => channelsOf(value, kind === "emits", out));
  for (const value of flatten(key)) {
    const { name, ids } = identityOf(value, kind === "emits", out);
    out.event({ kind, label: `${as} ${name}`, keys: ids.map((id) => `${as} ${id}`), channels, isRemote }, handler);
  }
}

function identityOf(value: Value, withBases: boolean, out: Wirer): Identity {
  const only = (name: string, id: string = name): Identity => ({ name, ids: [id] });
  if (value.kind === "text") return only(value.text);
  if (value.kind === "declared" || value.kind === "instance")
    return { name: value.decl.name, ids: withBases ? typesOf(value.decl, out) : [idOfDecl(value.decl)] };
  if (value.kind === "opaque" && !isSupplied(value)) {
    const [name] = value.names;
    const shortName = value.holder?.name ?? name?.slice(name.lastIndexOf(".") + 1) ?? GAP;
    if (value.origin) return only(shortName, idOfCall(value.origin));
    if (name && !value.holder) return only(shortName, name);
  }
  return only(isSupplied(value) ? PARAMETER_GAP : GAP);
}

function typesOf(decl: Decl, { values }: Wirer): string[] {
  if (!isTypeLike(decl)) return [idOfDecl(decl)];
  const own = hierarchyOf(values.binder, decl).ancestors.map((ancestor) => idOfDecl(ancestor.decl));
  return [...new Set([idOfDecl(decl), ...own])];
}

/**
 * Two objects of the workspace's classes may be one where either class derives from the other, unless both are seen to be made,
 * in different places. So a method that sends through `this` is heard on every object of its class, and on no sibling's.
 */
function channelsOf(value: Value, isSender: boolean, out: Wirer): string[] {
  if (value.kind === "declared") return typesOf(value.decl, out);
  if (value.kind === "instance") {
    const [own, ...bases] = typesOf(value.decl, out);
    const kin = isSender
      ? [`under ${own}`, ...[own, ...bases].map((id) => `is ${id}`)]
      : [`is ${own}`, ...bases.map((id) => `under ${id}`)];
    const sorts = isSender ? (value.origin ? ["any"] : ["any", "made"]) : [value.origin ? "made" : "any"];
    return [...(value.origin ? [idOfCall(value.origin)] : []), ...sorts.flatMap((sort) => kin.map((one) => `${sort} ${one}`))];
  }
  if (value.kind === "text") return value.text.includes(GAP) || isSupplied(value) ? [] : [value.text];
  return value.kind === "opaque" && value.origin ? [idOfCall(value.origin)] : [];
}
