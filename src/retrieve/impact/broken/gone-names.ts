// Names that had a meaning before a diff and have none after it.
import { posix } from "node:path";
import { NO_SYMBOL, type Graph } from "../../../graph/graph.js";
import type { Site } from "../../../ingest/bind/sites.js";
import { shortId } from "../../text.js";
import type { WorkspaceView } from "../../view.js";
import { causesOf, type ChangedUse } from "../changed-uses.js";
import { isGone, type SymbolChange } from "../compare.js";
import type { Diff } from "../diff.js";
import { lossOf } from "../leftover-users.js";
import { type Finding, findingAt, isGuarded } from "./finding.js";
import { OtherSuppliers } from "./other-suppliers.js";

interface Verdict {
  readonly reason: string;
  readonly doubt: string | undefined;
}

const GUARDED = "the code around them allows for it";

export function* goneNames({ graph, lines }: WorkspaceView, diff: Diff): Generator<Finding> {
  const suppliers = new OtherSuppliers(graph, lines, diff);
  const goneFrom = new Map(
    diff.symbols.filter(isGone).map((change) => [`${change.before!.parent!.id}\0${change.before!.name}`, change]),
  );
  const verdicts = new Map<Site, Verdict>();
  // An include names a file too, but a library's template may take that one's place, which `lostTemplates` knows.
  const renderings = new Set(
    diff.lostRequests.flatMap(({ file, line, was }) => (was.kind === "renders" ? `${file}:${line}` : [])),
  );
  for (const use of diff.uses) {
    const { lack, name, line } = use.site;
    if (!lack || lack.place === "elsewhere" || (lack.place === "files" && renderings.has(`${use.file}:${line}`))) continue;
    // A line that the diff adds may use what the same diff takes away.
    const loss = lossOf(diff, use) ?? (use.was || lack.place === "scope" ? undefined : goneFrom.get(`${lack.owner}\0${name}`));
    const verdict =
      lack.place === "files"
        ? missingFile(diff, suppliers, use, loss)
        : loss
          ? lostSymbol(suppliers, use, loss)
          : outOfReach(graph, diff, suppliers, use);
    if (verdict) verdicts.set(use.site, { ...verdict, doubt: verdict.doubt ?? (isGuarded(use) ? GUARDED : undefined) });
  }
  for (const use of diff.uses) {
    const own = verdicts.get(use.site);
    if (own) yield findingAt(use, own.reason, own.doubt);
    const cause = causesOf(use.site).at(-1);
    const inherited = cause && verdicts.get(cause);
    // The members of what is gone need no mending of their own.
    if (inherited && !inherited.doubt && isImportedName(use)) yield findingAt(use, inherited.reason, undefined);
  }
}

function isImportedName({ site }: ChangedUse): boolean {
  return site.lack?.place === "elsewhere" && site.lack.cause.kind === "import";
}

function lostSymbol(suppliers: OtherSuppliers, use: ChangedUse, loss: SymbolChange): Verdict {
  const { change, before, after } = loss;
  const place = after && (after.file === before!.file ? shortId(after.id) : after.id);
  const fate =
    change === "removed"
      ? "was removed"
      : change === "renamed"
        ? `was renamed to ${after!.file === before!.file ? after!.name : place}`
        : `was moved to ${place}`;
  return { reason: `${shortId(before!.id)} ${fate}`, doubt: suppliers.ofSymbol(use, loss) };
}

function missingFile(
  diff: Diff,
  suppliers: OtherSuppliers,
  use: ChangedUse,
  loss: SymbolChange | undefined,
): Verdict | undefined {
  if (loss) return lostSymbol(suppliers, use, loss);
  const target = use.was?.targets[0];
  if (target === undefined) return undefined;
  const file = diff.before.get(target)?.file ?? target;
  const text = diff.texts.get(file);
  if (text && text.newText === undefined) {
    const movedTo = diff.movedFiles.get(file);
    return { reason: `${file} was ${movedTo ? `moved to ${movedTo}` : "removed"}`, doubt: suppliers.ofFile(use, file) };
  }
  const hasMoved = diff.texts.has(use.file) && diff.texts.get(use.file)!.oldText === undefined;
  if (!hasMoved || !use.site.name.startsWith(".")) return undefined;
  return { reason: `"${use.site.name}" no longer leads to ${file} from ${posix.dirname(use.file)}/`, doubt: undefined };
}

/** The symbol is still there, but the export or the import that led to it is not. */
function outOfReach(graph: Graph, diff: Diff, suppliers: OtherSuppliers, use: ChangedUse): Verdict | undefined {
  const { site, was, file } = use;
  const { lack, name } = site;
  if (!was?.targets.length || lack?.place === "elsewhere" || !lack || lack.isOpen) return undefined;
  if (lack.place === "module" && lack.owner !== undefined) {
    const owner = graph.symbolWithId(lack.owner);
    const path = owner === NO_SYMBOL ? lack.owner : graph.fileOf(owner).path;
    return { reason: `${lack.owner} no longer exports ${name}`, doubt: suppliers.ofUnreached(use, path) };
  }
  if (lack.place !== "scope" || !diff.formerImports.get(file)?.has(name)) return undefined;
  return { reason: `${name} is no longer imported`, doubt: suppliers.ofUnreached(use, file) };
}
