// The written names of one file, each with what it means or why it means nothing, in a form that outlasts the binder.
import { Column, REFERENCE_SIZE } from "../../graph/bound-file.js";
import { type Confidence, CONFIDENCES, REFERENCE_KINDS, type ReferenceKind } from "../../graph/vocabulary.js";
import { type NodeId, Op, Role } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { calleeName } from "./calls.js";
import { type Lack, lackAt } from "./lacks.js";
import { type Misfit, misfitAt } from "./misfits.js";
import { bindFile } from "./references.js";
import type { SiteRules } from "./site-rules.js";
import type { Decl, Unit } from "./unit.js";

/** Symbols are given by id. */
export interface Site {
  readonly kind: ReferenceKind;
  readonly name: string;
  readonly line: number;
  readonly column: number;
  readonly from: string;
  readonly confidence: Confidence;
  readonly targets: string[];
  readonly language: string;
  lack?: Lack<string, Site>;
  misfit?: Misfit<string>;
}

const DERIVED: ReadonlySet<ReferenceKind> = new Set(["member_of", "declares", "stores"]);

/** `idOf` is given a file's path and an index in its outline. */
export function sitesIn(binder: Binder, unit: Unit, rules: SiteRules, idOf: (path: string, symbol: number) => string): Site[] {
  const sites = new Map<string, Site>();
  const siteAt = (
    line: number,
    column: number,
    name: string,
    kind: ReferenceKind,
    from: number,
    confidence: Confidence,
  ): Site => {
    const key = `${line}:${column}:${name}${kind === "overrides" ? ":" : ""}`;
    if (!sites.has(key))
      sites.set(key, {
        kind,
        name,
        line,
        column,
        from: idOf(unit.path, from),
        confidence,
        targets: [],
        language: unit.language.name,
      });
    return sites.get(key)!;
  };
  const { references: rows, names, targetFiles } = bindFile(binder, unit, () => undefined);
  for (let at = 0; at < rows.length; at += REFERENCE_SIZE) {
    const cell = (column: number): number => rows[at + column];
    const kind = REFERENCE_KINDS[cell(Column.kind)];
    if (DERIVED.has(kind)) continue;
    const confidence = CONFIDENCES[cell(Column.confidence)];
    const site = siteAt(cell(Column.line), cell(Column.column), names[cell(Column.name)], kind, cell(Column.from), confidence);
    if (cell(Column.targetFile) >= 0) site.targets.push(idOf(targetFiles[cell(Column.targetFile)], cell(Column.targetSymbol)));
  }

  const siteOf = (node: NodeId): Site => {
    const name = unit.op(node) === Op.custom ? unit.string(unit.c(node)) : unit.name(node);
    const kind = Role[unit.role(node)] as ReferenceKind;
    return siteAt(unit.line(node), unit.column(node), name, kind, unit.owningSymbol(node), "unresolved");
  };
  const idOfDecl = (decl: Decl | undefined): string | undefined =>
    decl?.isTarget ? idOf(decl.unit.path, decl.symbol) : undefined;
  binder.reading(unit, () => {
    for (let node = 1; node < unit.nodeCount; node++) {
      const lack = unit.role(node) === Role.none ? undefined : lackAt(binder, unit, node, rules);
      if (lack && !siteOf(node).targets.length)
        siteOf(node).lack =
          lack.place === "elsewhere" ? { ...lack, cause: siteOf(lack.cause) } : { ...lack, owner: idOfDecl(lack.owner) };
      if (!rules.arguments || (unit.op(node) !== Op.call && unit.op(node) !== Op.new)) continue;
      const callee = calleeName(unit, node);
      const misfit = callee && unit.role(callee) !== Role.none ? misfitAt(binder, unit, node, rules.arguments) : undefined;
      if (misfit) siteOf(callee).misfit = { ...misfit, callee: idOfDecl(misfit.callee)! };
    }
  });
  return [...sites.values()].sort((a, b) => a.line - b.line || a.column - b.column);
}
