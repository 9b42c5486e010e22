// Finds which frameworks a file shows a sign of, while it is extracted. A workspace with none pays nothing for their rules.
import { hashText } from "../../../base/hash.js";
import { addTo } from "../../bind/unit.js";
import { type Facts, NODE_SIZE, Op, OP_MASK, Slot } from "../../facts/facts.js";
import type { Framework } from "./framework.js";
import { signKey } from "./rule-book.js";

export class Signs {
  /** By family, and then by a sign's hash: keys. A collision only turns rules on for nothing. */
  private readonly byFamily = new Map<string, Map<number, number[]>>();

  constructor(frameworks: readonly Framework[]) {
    for (const framework of frameworks) {
      for (const family of framework.signs ? framework.families : []) {
        if (!this.byFamily.has(family)) this.byFamily.set(family, new Map());
        for (const sign of framework.signs!) addTo(this.byFamily.get(family)!, hashText(sign), signKey(framework));
      }
    }
  }

  /** The keys that the file publishes for them. */
  keysOf(family: string, { nodes, strings }: Facts): number[] {
    const signs = this.byFamily.get(family);
    if (!signs) return [];
    const keys = new Set<number>();
    const look = (hash: number): void => signs.get(hash)?.forEach((key) => keys.add(key));
    for (let at = NODE_SIZE; at < nodes.length; at += NODE_SIZE) {
      const op = nodes[at] & OP_MASK;
      if (op === Op.name || op === Op.member) look(strings.hashes[nodes[at + Slot.a]]);
      else if (op === Op.module || op === Op.namespace || op === Op.implied) {
        const name = strings.texts[nodes[at + Slot.a]];
        for (const { index } of name.matchAll(/[./]|$/g)) look(hashText(name.slice(0, index)));
      }
    }
    return [...keys];
  }
}
