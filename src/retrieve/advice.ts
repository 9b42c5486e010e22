// What a user could do, or should know, to get better answers.
import { groupBy } from "../base/group-by.js";
import { unreadWiringOf } from "../ingest/frameworks/unread.js";
import { unmatchedRules } from "../ingest/frameworks/written-rules.js";
import { packagesOf, type Uninstalled } from "../ingest/pipeline/installed/questions.js";
import type { RevisionBase } from "../ingest/pipeline/revision.js";
import { count, someOf } from "./text.js";

const NAMES_SHOWN = 3;
const RULES_SHOWN = 10;
/** A few files of a language are not worth setting up its build. */
const MIN_FILES = 20;

export function adviceOn(base: RevisionBase): string[] {
  const { declared, uninstalled } = packagesOf(base);
  return [...onRules(base), ...onInstalling(uninstalled), ...onFrameworks(declared), ...onBuilds(base)];
}

function onRules(base: RevisionBase): string[] {
  const { rules } = base.settings;
  const rows = rules.length ? unmatchedRules(rules, base.wiredFiles()).map((names) => `"${names}"`) : [];
  const remedy = "A rule matches what a call is bound to, so check the name, and that the receiver's type is known.";
  const subject = rows.length > 1 ? "rules" : "rule";
  return rows.length
    ? [`No call matches graphrag.json's ${subject} on ${someOf(rows, RULES_SHOWN, rows.length)}. ${remedy}`]
    : [];
}

function onInstalling(uninstalled: readonly Uninstalled[]): string[] {
  const rows = uninstalled.map(
    ({ manifest, packages, installer }) => `${manifest} (${count(packages, "package")}; ${installer})`,
  );
  const gain =
    "Installing them would bind calls on values that pass through them, tell which methods override theirs, and give get_symbol their signatures.";
  return rows.length ? [`Dependencies are not installed for ${someOf(rows, NAMES_SHOWN, rows.length)}. ${gain}`] : [];
}

function onFrameworks(packages: readonly string[]): string[] {
  const rows = packages.flatMap((name) => {
    const wiring = unreadWiringOf(name);
    return wiring ? `the ${wiring} of ${name}` : [];
  });
  const remedy =
    "Calls into them are bound, but what they run or touch is not linked. Rules in graphrag.json can describe routes and events.";
  return rows.length ? [`graphrag does not understand ${someOf(rows, NAMES_SHOWN, rows.length)}. ${remedy}`] : [];
}

function onBuilds({ linker, files, settings }: RevisionBase): string[] {
  const byAdvice = groupBy([...linker.sources()], ([, { language }]) => language.adviceOnBuild);
  return [...byAdvice].flatMap(
    ([advise, sources]) => (sources.length >= MIN_FILES && !settings.projectFile && advise?.(files)) || [],
  );
}
