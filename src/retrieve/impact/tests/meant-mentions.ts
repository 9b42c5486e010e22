// Which of the unbound places that write a symbol's name may run it. A verdict on usage must count them all, but a choice of
// tests that did would list every test for a common word.
import type { Reference, SymbolRef } from "../../../graph/graph.js";
import { isDistinctive } from "../../../graph/loose-names.js";
import { TYPE_KINDS } from "../../../graph/vocabulary.js";
import { reaching } from "../../references.js";
import type { Mention } from "../../usage/mentions.js";
import { verdictsOf } from "../../usage/verdict.js";
import type { WorkspaceView } from "../../view.js";
import type { Written } from "./written.js";

export function mentionsMeaning(
  view: WorkspaceView,
  written: Written,
  symbol: SymbolRef,
  mentions: readonly Mention[],
): Mention[] {
  const { graph } = view;
  const verdicts = verdictsOf(view);
  const [name, home] = [graph.name(symbol), graph.fileOf(symbol)];
  const { family, conventions } = view.languageOf(home);
  const isReaching = reaching(graph, symbol);
  const isUsed = verdicts.isUsed(symbol);
  const isMember = graph.kind(symbol) === "method" || verdicts.causes.isMember(symbol);
  const isProtocol = isMember && verdicts.causes.conventionsOf(symbol).protocol?.test(name);
  const isHandler = graph.referencesTo(symbol).some(({ kind }) => kind === "handles");
  const isRegistered = verdicts.causes.decorator(symbol) !== undefined;
  const standsOut = !isUsed || isDistinctive(name);

  const inString = (mention: Mention): boolean => {
    // Where files are modules, another file's function is looked up through its own.
    const isFoundBare = !isUsed || isMember || TYPE_KINDS.has(graph.kind(symbol)) || !conventions.programGuard;
    const mayBeBare = isFoundBare || mention.file.isTest || mention.file === home;
    return standsOut && written.isNameIn(mention) && (mayBeBare || written.isQualified(mention));
  };
  // A plain word that is also bound elsewhere is meant only as a member of something, or where a name is missing.
  const inTemplate = (mention: Mention): boolean =>
    !isUsed || isMember
      ? standsOut || written.mayBeMemberIn(mention, symbol)
      : isRegistered || (standsOut && view.languageOf(mention.file).family === family);
  const inCode = ({ kind, confidence, from, line }: Reference): boolean => {
    if (kind === "import" || (confidence === "external" && (isProtocol || (isUsed && !isMember)))) return false;
    if (kind !== "call" && written.isExportAt(from, line, name)) return false;
    return standsOut || isMember || confidence === "unresolved";
  };
  const mayMeanIt = (mention: Mention): boolean => {
    const { setting, reference, file, line } = mention;
    // What a file's top level says of its own names, outside code, is a list of exports or a message.
    const isAtTop = !reference && graph.symbolAt(file, line) === file.symbols[0];
    if (isAtTop && (setting === "code" ? !isMember : file === home && isUsed)) return false;
    // A route's handler is there for its route, whatever else goes by its name.
    if (isHandler && !isMember && (!reference || written.isQualified(mention))) return false;
    if (setting === "string") return inString(mention);
    if (setting === "configuration") return standsOut;
    if (setting === "template") return inTemplate(mention);
    return reference ? inCode(reference) : !isUsed || setting === "unread";
  };
  const isInProgramOnly = ({ reference, file, line }: Mention): boolean =>
    written.isInProgramOnly(reference?.from ?? graph.symbolAt(file, line), line);
  return mentions.filter((mention) => mayMeanIt(mention) && isReaching({ file: mention.file.path }) && !isInProgramOnly(mention));
}
