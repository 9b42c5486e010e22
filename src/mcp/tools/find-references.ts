import { z } from "zod";
import type { SymbolRef } from "../../graph/graph.js";
import { isWholeRow } from "../../graph/links.js";
import { CALLABLE_KINDS, isStoredKind, TYPE_KINDS, type Confidence } from "../../graph/vocabulary.js";
import { tableAround } from "../../retrieve/data.js";
import { findLibraryName } from "../../retrieve/naming/library.js";
import { requireSymbol } from "../../retrieve/naming/resolve.js";
import { LIST_TOKENS, takePage, type Paging } from "../../retrieve/page.js";
import {
  findLibraryUses,
  findRelated,
  isAtLeast,
  RELATIONS,
  type Entry,
  type Related,
  type RelatedRow,
  type Relation,
} from "../../retrieve/relations.js";
import { symbolRow, type SymbolRow } from "../../graph/rows.js";
import { nonEmptyText, paging } from "../arguments.js";
import {
  count,
  displayName,
  groupedByFile,
  heading,
  joinLines,
  linkWords,
  marks,
  pageNote,
  shortId,
  someOf,
  underFile,
} from "../../retrieve/text.js";
import { assess, mentionRow, usageLine, type MentionRow, type UsageReport } from "../../retrieve/usage/report.js";
import { NAMED } from "../../retrieve/usage/verdict.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import { defineTool } from "../tool.js";

/** The usage and the mentions are there for a symbol of the workspace, and a relation that asks who uses it. */
export interface References extends Partial<UsageReport> {
  /** Null for a name that the workspace uses and does not declare. */
  readonly symbol: SymbolRow | null;
  readonly library?: {
    readonly name: string;
    readonly qualifier?: string;
    readonly qualified: number;
    /** The uses of the name that are left out, because they are known to belong to something else than the qualifier. */
    readonly of_other_owners: number;
  };
  readonly relation: Relation | "mentions";
  readonly results: readonly RelatedRow[];
  readonly total: number;
  readonly tests: number;
  readonly indirect: number;
  /** Of the total, where there are any. */
  readonly writes?: number;
  readonly reads?: number;
  /** Of a column or its field: the name of the table, for which the reads and removals of whole rows are listed. */
  readonly table?: string;
  /** These three count the references of each confidence, whether or not `min_confidence` lets them into the results. */
  readonly inferred: number;
  readonly name_only: number;
  readonly unresolved: number;
  readonly other_uses: readonly RelatedRow[];
  readonly other_uses_total: number;
  readonly external?: readonly string[];
  readonly unbound?: readonly string[];
  /** Without those that `results` lists. */
  readonly mentions?: readonly MentionRow[];
  readonly mentions_total?: number;
}

const OTHER_USES_TOKENS = 350;
/** Mentions get more room where they are all that there is, or where every reference was asked for. */
const MENTION_TOKENS = { few: 250, many: 1200 };
const NAMES_SHOWN = 40;
const NOUNS: Record<Relation, string> = {
  callers: "call",
  callees: "callee",
  references: "reference",
  implementations: "implementation",
  subtypes: "subtype",
  supertypes: "supertype",
  writers: "write",
  readers: "read",
};

export const findReferencesTool = defineTool({
  name: "find_references",
  description:
    "Who calls, uses or writes a symbol (also table.column), with each line and unbound mentions; or what it calls, its implementations, subtypes or supertypes. Also takes a library name.",
  input: z.object({
    symbol: nonEmptyText,
    relation: z.enum([...RELATIONS, "mentions"]).default("callers"),
    min_confidence: z.enum(["exact", "inferred", "name_only", "unresolved"]).default("inferred"),
    ...paging,
  }),
  run(view, request): References {
    const { relation, min_confidence: weakest } = request;
    if (relation === "mentions") {
      const symbol = requireSymbol(view, request.symbol);
      const none = pageOf({ entries: [] }, {}, () => false);
      return { symbol: symbolRow(view.graph, symbol), relation, ...none, ...usageOf(view, symbol, request, LIST_TOKENS) };
    }
    const library = findLibraryName(view, request.symbol, relation);
    if (library) {
      const related = findLibraryUses(view, library.references, library.qualifier);
      // Nothing is bound to a library's name, so the confidence that stands in for "bound" is `external`.
      const isListed = (confidence: Confidence): boolean =>
        confidence === "external" || isAtLeast(confidence, weakest) || !library.isKnownExternal;
      const { name, qualifier, ofOtherOwners } = library;
      return {
        symbol: null,
        library: { name, qualifier, qualified: related.qualified, of_other_owners: ofOtherOwners },
        relation,
        ...pageOf(related, request, isListed),
      };
    }
    const symbol = requireSymbol(view, request.symbol);
    const related = findRelated(view, symbol, relation);
    const isListed = (confidence: Confidence): boolean => isAtLeast(confidence, weakest);
    const table = ["callers", "references", "readers", "writers"].includes(relation)
      ? tableAround(view.graph, symbol)
      : undefined;
    const answer = {
      symbol: symbolRow(view.graph, symbol),
      relation,
      ...pageOf(related, request, isListed),
      ...(table !== undefined && { table: view.graph.name(table) }),
    };
    if (relation !== "callers" && relation !== "references") return answer;
    const tokens = answer.total && relation === "callers" ? MENTION_TOKENS.few : MENTION_TOKENS.many;
    // A limit on the results sets none on the mentions, and they come with the first page alone.
    return { ...answer, ...usageOf(view, symbol, request.offset ? { limit: 0 } : {}, tokens, isListed) };
  },
  render(answer, { offset, min_confidence: weakest }) {
    const { results, total, relation, symbol } = answer;
    if (relation === "mentions") {
      const { mentions = [], mentions_total: amount = 0 } = answer;
      const title = `${heading(symbol!)}  ${amount ? count(amount, "mention") : "no mentions found"}`;
      return joinLines(title, groupedByFile(mentions, mentionText), pageNote(mentions.length, amount, offset));
    }
    const parts = [answer.indirect > 0 && `${answer.indirect} indirect`, answer.tests > 0 && `${answer.tests} in tests`].filter(
      Boolean,
    );
    const rest = pageNote(results.length, total, offset);
    const amount = `${amountOf(answer, relation)}${parts.length ? ` (${parts.join(", ")})` : ""}`;
    const hidden = hiddenNote(answer, weakest);
    const isAll = total > 0 && !rest && !hidden && !answer.mentions_total && !answer.reasons?.length;
    return joinLines(
      `${symbol ? heading(symbol) : answer.library!.name}  ${amount}${isAll ? ", all shown" : ""}${hidden && `; ${hidden}`}`,
      answer.library && libraryNote(answer.library, total),
      results.map((row, index) => rowText(row, results[index - 1], symbol?.name)),
      rest,
      !offset && answer.table && `reads and deletes of whole rows: see the table ${answer.table}`,
      otherUses(answer),
      !offset && usageLines(answer),
      !!answer.external?.length && `outside the workspace: ${someOf(answer.external, NAMES_SHOWN)}`,
      !!answer.unbound?.length && hidden !== "" && `not bound: ${someOf(answer.unbound, NAMES_SHOWN)}`,
    );
  },
  sighting: ({ symbol, relation }) =>
    symbol && (relation === "callers" || relation === "references") ? { asked: [symbol.id] } : undefined,
});

function amountOf({ total, symbol, writes = 0, reads = 0 }: References, relation: Relation): string {
  if (relation !== "callers" || !(writes + reads || isStoredKind(symbol?.kind ?? "") || symbol?.kind === "setting"))
    return total ? count(total, NOUNS[relation]) : `no ${NOUNS[relation]}s found`;
  const calls = total - writes - reads;
  return `${count(writes, "write")}, ${count(reads, "read")}${calls ? `, ${count(calls, "call")}` : ""}`;
}

function pageOf(
  related: Related,
  request: Paging,
  isListed: (confidence: Confidence) => boolean,
): Omit<References, "symbol" | "relation"> {
  const listed = related.entries.filter(({ confidence }) => isListed(confidence));
  const others = related.others?.filter(({ confidence }) => isListed(confidence)) ?? [];
  const amount = (confidence: Confidence): number => related.entries.filter((entry) => entry.confidence === confidence).length;
  const [writes, reads] = ["writes", "reads"].map((kind) => listed.filter((entry) => entry.kind === kind).length);
  const toRow = (entry: Entry): RelatedRow => entry.row();
  const otherTokens = request.offset ? 0 : listed.length ? OTHER_USES_TOKENS : undefined;
  const otherRows = otherTokens === 0 ? [] : takePage(others, {}, toRow, rowText, otherTokens);
  // With no calls at all, the unbound uses of the name are all that stands between the reader and "unused".
  const unboundOthers = listed.length ? [] : (related.others ?? []).filter(({ confidence }) => !isListed(confidence));
  return {
    results: takePage(listed, request, toRow, rowText, otherRows.length ? 1600 : 1900),
    total: listed.length,
    tests: listed.filter((entry) => entry.isTest).length,
    indirect: listed.filter((entry) => entry.isIndirect).length,
    ...(writes + reads > 0 && { writes, reads }),
    inferred: amount("inferred"),
    name_only: amount("name_only") + unboundOthers.filter(({ confidence }) => confidence === "name_only").length,
    unresolved: amount("unresolved"),
    other_uses: otherRows,
    other_uses_total: others.length,
    external: related.external,
    unbound: related.unbound,
  };
}

function usageOf(
  view: WorkspaceView,
  symbol: SymbolRef,
  page: Paging,
  tokens: number,
  isListed: (confidence: Confidence) => boolean = () => false,
): UsageReport & Pick<References, "mentions" | "mentions_total"> {
  const { report, mentions } = assess(view, symbol);
  const unlisted = mentions.filter(
    ({ reference }) => !reference || reference.confidence === "external" || !isListed(reference.confidence),
  );
  const rows = takePage(
    unlisted,
    page,
    (mention) => mentionRow(view, mention),
    (row, previous) => underFile(row, previous, mentionText(row)),
    tokens,
  );
  return { ...report, mentions: rows, mentions_total: unlisted.length };
}

function usageLines({ usage, reasons = [], exported = false, mentions = [], mentions_total: total = 0 }: References): string {
  const isNoMention = (reason: string): boolean => !reason.startsWith(NAMED);
  const shown = mentions.length < total ? ` (shows ${mentions.length}; relation "mentions" lists all)` : "";
  return joinLines(
    usage && usageLine({ usage, reasons: usage === "used" ? reasons.filter(isNoMention) : reasons, exported }),
    total > 0 && `${count(total, "mention")}, not bound${shown}:`,
    groupedByFile(mentions, mentionText),
  );
}

function mentionText({ line, text }: MentionRow): string {
  return `${line} ${text}`;
}

function hiddenNote(answer: References, weakest: Confidence): string {
  const words = { inferred: "inferred", name_only: "by name only", unresolved: "unresolved" } as const;
  const listed = new Set(answer.library ? answer.results.map((row) => row.confidence) : []);
  const hidden = (["inferred", "name_only", "unresolved"] as const).filter(
    (name) => answer[name] && !isAtLeast(name, weakest) && !listed.has(name),
  );
  if (!hidden.length) return "";
  const amounts = hidden.map((name) => `${answer[name]}${answer.total ? " more" : ""} ${words[name]}`);
  return `${amounts.join(", ")} (min_confidence "${hidden.at(-1)}" lists them)`;
}

function libraryNote(library: NonNullable<References["library"]>, total: number): string {
  const { name, qualifier, qualified, of_other_owners: others } = library;
  const leftOut = others ? `; leaves out ${count(others, "use")} of another ${name}` : "";
  if (!total && others) return `not declared in the workspace${leftOut} (ask for "${name}" to list them)`;
  if (qualifier && qualified === total) return `not declared in the workspace; each is ${qualifier}.${name}${leftOut}`;
  const order = qualified ? `; the ${qualified} known to be ${qualifier}.${name} come first` : "";
  const doubt = qualifier ? `, so some may not be ${qualifier}'s` : "";
  return `not declared in the workspace: matched by the name alone${doubt}${order}${leftOut}`;
}

function rowText(row: RelatedRow, previous?: RelatedRow, subject: string = ""): string {
  const doubt = row.confidence === "name_only" ? "by name only" : row.confidence === "unresolved" && "unresolved";
  if (row.call_lines) {
    const lines = someOf(row.call_lines.map(String), 6);
    return `  :${lines} ${heading(row)}${marks(row.link, !!row.implementations && count(row.implementations, "implementation"))}`;
  }
  const via = row.via && !isWholeRow(row.link) && `${row.indirect ? "indirect, " : ""}via ${shortId(row.via)}`;
  const how = row.link
    ? linkWords(row.reference!, row.link, row.kind === "route" ? row : { name: subject })
    : row.reference === "stores"
      ? "stored in it, indirect"
      : ["handles", "overrides", "declares"].includes(row.reference!) && row.text !== undefined && row.reference;
  const name = `${displayName(row)}${marks(row.is_test && "test", via, how, doubt)}`;
  return underFile(row, previous, `${row.line} ${name}${row.text === undefined ? "" : `: ${row.text}`}`);
}

function otherUses({ symbol, relation, other_uses: rows, other_uses_total: total }: References): string | false {
  if (!total || !symbol) return false;
  const isValue = CALLABLE_KINDS.has(symbol.kind);
  const title =
    relation === "callees"
      ? `passes ${count(total, "function")} as a value`
      : isValue
        ? `passed as a value, ${count(total, "time")}`
        : count(total, "other use");
  const hint = relation === "callees" ? "" : '; relation "references" lists all';
  // Where a type is named says little to someone who asked where it is built.
  if (!rows.length || (TYPE_KINDS.has(symbol.kind) && rows.length < total)) return `${title}${hint}`;
  return joinLines(
    `${title}${rows.length < total ? ` (shows ${rows.length}${hint})` : ""}:`,
    rows.map((row, index) => rowText(row, rows[index - 1])),
  );
}
