// Binds the names in a report to the workspace. A sample is a few lines in any language that seldom parse, so it is read by its
// looks: dotted names, the types that variables are made from, and the bases of the classes that it declares.
import type { Graph, SymbolRef } from "../../../graph/graph.js";
import { TYPE_KINDS } from "../../../graph/vocabulary.js";
import type { SearchIndex } from "../../../text/search-index.js";
import { nameSizeOf } from "../../../text/terms.js";
import { isFiller, splitWords, stem, termOf, wholeTerm } from "../../../text/words.js";
import { namesWith } from "../definitions.js";
import { LOOKS_LIKE_CODE, QUALIFIED, SEPARATOR } from "../question.js";
import { worthInProse } from "./common-words.js";
import { Masses } from "./masses.js";
import type { Product } from "./product.js";
import { type Part, PARTS, type ReportLine } from "./read-report.js";

/** Those of the title and the prose come first. */
const MAX_NAMES = 160;
const MAX_LOOSE_NAMES = 30;
/** A name that more symbols have says nothing alone. */
const MAX_NAMESAKES = 60;
const LEAST_LOOSE_LENGTH = 5;
/** A word that is this common is looked up only as it is written. */
const MAX_LOOSE_POSTINGS = 2000;
const MAX_ANCESTORS = 12;
/** A class may be called `Q`, and none is called `A` or `I`. */
const ONE_LETTER_NAME = /^[B-HJ-Z]$/;
const PLAIN_NAME = /^\w+$/;
const NAME = new RegExp(QUALIFIED, "gu");
/** `cart = Cart(`, `cart := shop.NewCart(`, `$cart = new Cart`, `let cart = Cart::new`. */
const ASSIGNMENT = new RegExp(String.raw`([\p{L}_$][\w$]*)\s*:?=\s*(?:new |await |&)?(${QUALIFIED})`, "gu");
const SUBCLASS = /\bclass (\w+)\s*(?:\(|<|:|extends )\s*([\w.:, ]+)/;
const DEFINITION = /\b(?:def|fn|fun|func|function|void) $/;

interface Mention {
  readonly names: readonly string[];
  readonly part: Part;
  /** The first name stands for a receiver that was not written there. */
  readonly hasReceiver: boolean;
  count: number;
}

const bareOf = (name: string): string => (name[0] === "_" ? name.replace(/^_+|_+$/g, "") : name);

export class Names {
  /** By the part that spells a symbol's name as code: up to 1, and less for a name that many have. */
  readonly written: Readonly<Record<Part, Masses>> = {
    title: new Masses(),
    prose: new Masses(),
    code: new Masses(),
    log: new Masses(),
  };
  /** The same for ordinary words of the title and of the prose that are names too. */
  readonly plain: Readonly<Record<"title" | "prose", Masses>> = { title: new Masses(), prose: new Masses() };
  /** Named together with their type, a subtype or their module. */
  readonly bound = new Masses();
  /** How often each is named. */
  readonly counts = new Masses();
  /** Every name that is spelled as code, whether it led anywhere or not. */
  private readonly spelled = new Set<string>();
  /** The symbols of the files that dotted names lead through. */
  readonly modules = new Masses();

  /** A report repeats its names, and each is bound once. */
  private readonly mentions = new Map<string, Mention>();
  private readonly words = new Set<string>();
  private readonly asked = new Set<string>();
  private readonly bySpelling = new Map<string, SymbolRef[]>();
  private readonly ancestors = new Map<SymbolRef, SymbolRef[]>();
  /** The types of the sample's variables, and the bases of its classes. */
  private readonly locals = new Map<string, SymbolRef[]>();
  private readonly graph: Graph;

  constructor(
    private readonly product: Product,
    private readonly index: SearchIndex,
    lines: readonly ReportLine[],
  ) {
    this.graph = product.graph;
    for (const part of PARTS) for (const line of lines) if (line.part === part) this.read(line);
    for (const mention of this.mentions.values()) this.bind(mention);
  }

  /** `size` also spells `_size` and `__size__`, which do its work. */
  isSpelled(name: string): boolean {
    return this.spelled.has(bareOf(name));
  }

  /** The type itself, then its bases, the nearest first. */
  lineageOf(type: SymbolRef): SymbolRef[] {
    let lineage = this.ancestors.get(type);
    if (lineage) return lineage;
    this.ancestors.set(type, (lineage = [type]));
    for (let i = 0; i < lineage.length && lineage.length < MAX_ANCESTORS; i++) {
      this.graph.forEachOutgoing(lineage[i], (base, kind) => {
        if ((kind === "extends" || kind === "implements") && !lineage.includes(base)) lineage.push(base);
      });
    }
    return lineage;
  }

  private read({ part, text }: ReportLine): void {
    const [, subclass, bases] = SUBCLASS.exec(text) ?? [];
    if (subclass) {
      const types = bases.split(",").flatMap((base) => this.typesIn(base.trim().split(SEPARATOR)));
      for (const name of [subclass, "self", "this"]) if (types.length > 0) this.locals.set(name, types);
    }
    for (const [, variable, value] of part === "code" && text.includes("=") ? text.matchAll(ASSIGNMENT) : []) {
      const types = this.typesIn(value.replace(/\bNew(?=\p{Lu})/u, "").split(SEPARATOR));
      if (types.length > 0) this.locals.set(variable, types);
    }
    if (this.mentions.size >= MAX_NAMES && part !== "prose") return;
    let previous: string[] = [];
    for (const { 0: token, index } of text.matchAll(NAME)) {
      const after = text[index + token.length];
      // Most of a report is small words between spaces.
      if (part !== "code" && text[index - 1] === " " && after === " " && isFiller(token) && !ONE_LETTER_NAME.test(token))
        continue;
      const before = text.slice(Math.max(0, index - 10), index);
      let names = PLAIN_NAME.test(token) ? [token] : token.split(SEPARATOR);
      // A call in a chain most often gives the same type again, and a sample's method overrides one of its bases'.
      const receiver = /\)(?:\.|->)$/.test(before) ? previous[0] : DEFINITION.test(before) ? "self" : undefined;
      if (receiver) names = [receiver, ...names];
      if (after === "(") previous = names;
      const isCode =
        part === "code" ||
        names.length > 1 ||
        after === "(" ||
        /[`.@]$/.test(before) ||
        LOOKS_LIKE_CODE.test(token) ||
        (/^\p{Lu}/u.test(token) && /[\p{Ll},] $/u.test(before));
      if (isCode) {
        const key = `${part} ${receiver} ${token}`;
        const mention = this.mentions.get(key);
        if (mention) mention.count++;
        else if (this.mentions.size < MAX_NAMES)
          this.mentions.set(key, { names, part, hasReceiver: Boolean(receiver), count: 1 });
      } else if (part !== "log" && !this.words.has(part + token) && !isFiller(token.toLowerCase())) {
        this.words.add(part + token);
        const worth = worthInProse(stem(token.toLowerCase()));
        const symbols = part === "title" ? this.spelledLike(token) : worth === 1 ? this.named(token.toLowerCase()) : [];
        if (symbols.length > MAX_NAMESAKES) continue;
        for (const symbol of symbols) this.plain[part].raise(symbol, worth / Math.sqrt(symbols.length));
      }
    }
  }

  private bind({ names, part, hasReceiver, count }: Mention): void {
    const { graph } = this;
    for (let at = Number(hasReceiver); at < names.length; at++) {
      const name = names[at];
      this.spelled.add(bareOf(name));
      if (at > 0) this.noteModule(names.slice(0, at + 1));
      if (at === 0 && this.locals.has(name) && !/^\p{Lu}/u.test(name)) continue;
      const all = part === "log" ? this.named(name) : this.meant(name);
      const owned = at > 0 && all.length > 0 ? this.ownedBy(names.slice(0, at), all) : [];
      const symbols = owned.length > 0 ? owned : all;
      if (symbols.length > MAX_NAMESAKES) continue;
      for (const symbol of symbols) {
        // Who writes `Cart` alone means the type, and not a field or a constructor of that name.
        const isMember = at === 0 && !TYPE_KINDS.has(graph.kind(symbol)) && TYPE_KINDS.has(graph.kind(graph.container(symbol)));
        const worth = (isMember && part === "code" ? 0.5 : 1) / Math.sqrt(symbols.length);
        this.written[part].raise(symbol, worth);
        this.counts.add(symbol, worth * count);
        if (owned.length > 0) this.bound.raise(symbol, worth);
      }
    }
  }

  /** Those of the symbols that the names before a dot lead to: a member, perhaps inherited, or else a module's. */
  private ownedBy(qualifiers: readonly string[], symbols: readonly SymbolRef[]): SymbolRef[] {
    const { graph } = this;
    const qualifier = qualifiers.at(-1)!;
    const types = this.locals.get(qualifier) ?? this.typesNamed(qualifier);
    const members = types.flatMap((type) => {
      for (const owner of this.lineageOf(type)) {
        const own = symbols.filter((symbol) => graph.container(symbol) === owner);
        if (own.length > 0) return own;
      }
      return [];
    });
    if (members.length > 0) return [...new Set(members)];
    const lowered = qualifier.replaceAll("_", "").toLowerCase();
    return symbols.filter((symbol) => {
      const container = graph.container(symbol);
      if (graph.kind(container) !== "file") return graph.name(container).toLowerCase() === lowered;
      return graph.fileOf(symbol).path.split(/[/.]/).includes(qualifier);
    });
  }

  private noteModule(names: readonly string[]): void {
    const [path, name] = [names.join("/"), names.at(-1)!];
    const files = this.product.filesCalled(name).filter((file) => {
      const at = file.path.lastIndexOf(".") - path.length;
      return at >= 0 && file.path.startsWith(path, at) && (at === 0 || file.path[at - 1] === "/");
    });
    for (const file of files) this.modules.raise(file.symbols[0], 1 / files.length);
  }

  /** The last of a dotted name's parts that is a type. */
  private typesIn(names: readonly string[]): SymbolRef[] {
    for (const name of names.toReversed()) {
      const types = /^\p{Lu}/u.test(name) ? (this.locals.get(name) ?? this.typesNamed(name)) : [];
      if (types.length > 0) return types;
    }
    return [];
  }

  private typesNamed(name: string): SymbolRef[] {
    return this.named(name)
      .filter((symbol) => TYPE_KINDS.has(this.graph.kind(symbol)))
      .slice(0, MAX_ANCESTORS);
  }

  /** A name that nothing has may be an option, a tag or a column that stands for one: `is_null` for `IsNull`. */
  private meant(name: string): readonly SymbolRef[] {
    const named = this.named(name);
    return named.length > 0 || name.length < LEAST_LOOSE_LENGTH ? named : this.spelledLike(name);
  }

  /** Whatever their case and underscores. */
  private spelledLike(name: string): SymbolRef[] {
    const parts = splitWords(name);
    const spelled = parts.join("");
    let symbols = this.bySpelling.get(spelled);
    if (symbols || this.bySpelling.size >= MAX_LOOSE_NAMES) return symbols ?? [];
    const term = parts.length > 1 ? wholeTerm(parts) : termOf(stem(spelled));
    const names = new Set([name, name.toLowerCase()]);
    if (this.index.mostPostings(term) <= MAX_LOOSE_POSTINGS)
      for (const symbol of namesWith(this.index, [term]))
        if (nameSizeOf(this.index.sizes[symbol]) <= parts.length + 2) names.add(this.graph.name(symbol));
    symbols = [...names]
      .filter((own) => own.replace(/[_$]/g, "").toLowerCase() === spelled)
      .sort()
      .flatMap((own) => this.named(own));
    this.bySpelling.set(spelled, symbols);
    return symbols;
  }

  private named(name: string): readonly SymbolRef[] {
    if (!this.asked.has(name) && (this.asked.size >= 2 * MAX_NAMES || /^\P{Lu}$/u.test(name))) return [];
    this.asked.add(name);
    return this.product.named(name);
  }
}
