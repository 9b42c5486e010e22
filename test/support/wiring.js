// Tests of frameworks' rules. Sources are marked with `// file:` as for binding tests.
import assert from "node:assert/strict";
import { isTestPath } from "#dist/ingest/files/conventions.js";
import { joinWiring } from "#dist/ingest/frameworks/join/join.js";
import { FRAMEWORKS } from "#dist/ingest/frameworks/registry.js";
import { languageFor } from "#dist/ingest/languages/registry.js";
import { parseMarked } from "./bindings.js";
import { bindSources } from "./sources.js";

/** What the join adds to each file. */
export async function joined(marked) {
  const { sources } = parseMarked(marked);
  const { extracted, wirings } = await bindSources(sources);
  assert.deepEqual(
    [...extracted].flatMap(([path, { problems }]) => problems.map(({ line, message }) => `${path}:${line} ${message}`)),
    [],
  );
  const localId = (path, index) => extracted.get(path).symbols[index].localId;
  const files = [...wirings.keys()].sort().map((path) => ({
    ...wirings.get(path),
    path,
    targets: wirings.get(path).targets.map(([file, index]) => `${file}#${localId(file, index)}`),
    family: languageFor(path, sources[path]).family,
    isTest: () => isTestPath(path),
    localId: (index) => localId(path, index),
  }));
  return { linked: joinWiring(files, FRAMEWORKS), localId };
}

/**
 * `routes` are like `GET /items -> list_items [audit]`, with what runs before the handler in brackets. `requests` are like
 * `load -> http GET /items`, with `(inferred)`, `(name_only)` or `(unresolved)` behind any that is not exact, and `handlers`
 * like `grpc shop.Carts/Add -> Server.Add`. Symbols go by their local ids, and a file by its path. Each list is sorted.
 * The settings that linking adds are left out.
 */
export async function linksIn(marked) {
  const { linked, localId } = await joined(marked);
  const found = { routes: [], requests: [], handlers: [] };
  const short = (id) => id.slice(id.indexOf("#") + 1) || id.slice(0, -1);
  for (const [path, { routes, links }] of linked) {
    for (const { localId: id, name, inline } of routes) {
      const targets = (kind) => links.filter((link) => link.from === id && link.kind === kind).map(({ to }) => short(to));
      const handlers = targets("handles").join(", ") || (inline.length ? "inline" : "none");
      found.routes.push(`${name} -> ${handlers}${targets("runs").length ? ` [${targets("runs").join(", ")}]` : ""}`);
    }
    for (const { kind, from, label, confidence, to } of links.filter((link) => typeof link.from === "number")) {
      if (to?.includes("[setting]")) continue;
      const target = to && !label.startsWith("http ") ? ` = ${short(to)}${kind === "requests" ? "" : ` [${kind}]`}` : "";
      if (kind === "handles") found.handlers.push(`${label} -> ${short(to)}`);
      else
        found.requests.push(
          `${localId(path, from) || path} -> ${label}${target}${confidence === "exact" ? "" : ` (${confidence})`}`,
        );
    }
  }
  return Object.fromEntries(Object.entries(found).map(([name, lines]) => [name, [...new Set(lines)].sort()]));
}

/** Compares `requests` with one link a line, leaving out overloads' tags and the kinds `triggers` and `reaches`. */
export async function checkLinks(marked, expected, isChecked = () => true) {
  const found = (await linksIn(marked)).requests.map((link) => link.replace(/(?<=\w)\([^()]*\)| \[(?:triggers|reaches)\]/g, ""));
  assert.deepEqual(
    found.filter(isChecked).sort(),
    expected
      .trim()
      .split(/\s*\n\s*/)
      .sort(),
  );
}
