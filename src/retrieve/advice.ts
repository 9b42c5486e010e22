// What a user could do, or should know, to get better answers.
import { groupBy } from "../base/group-by.js";
import { unreadWiringOf } from "../ingest/frameworks/unread.js";
import { declaredPackages, uninstalled } from "../ingest/pipeline/installed/questions.js";
import type { RevisionBase } from "../ingest/pipeline/revision.js";
import { count, someOf } from "./text.js";

const NAMES_SHOWN = 3;
/** A few files of a language are not worth setting up its build. */
const MIN_FILES = 20;

export function adviceOn(base: RevisionBase): string[] {
  return [...onInstalling(base), ...onFrameworks(base), ...onBuilds(base)];
}

function onInstalling(base: RevisionBase): string[] {
  const rows = uninstalled(base).map(
    ({ manifest, packages, installer }) => `${manifest} (${count(packages, "package")}; ${installer})`,
  );
  const gain =
    "Installing them would bind calls on values that pass through them, tell which methods override theirs, and give get_symbol their signatures.";
  return rows.length ? [`Dependencies are not installed for ${someOf(rows, NAMES_SHOWN, rows.length)}. ${gain}`] : [];
}

function onFrameworks(base: RevisionBase): string[] {
  const rows = declaredPackages(base).flatMap((name) => {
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
