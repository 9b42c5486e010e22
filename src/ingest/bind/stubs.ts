// The standard libraries, as the build extracted them from languages/*/stubs into dist/stubs.
import fs from "node:fs";
import type { Language } from "./language.js";
import { STANDARD_LIBRARY } from "./library.js";
import { type Catalog, Program } from "./program.js";

/** One file of dist/stubs/LANGUAGE.json. */
export interface StoredStub {
  readonly path: string;
  readonly published: readonly number[];
  /** In base 64. */
  readonly facts: string;
}

export class Stubs {
  private readonly catalogs = new Map<string, Catalog>();

  constructor(private readonly languages: readonly Language[]) {}

  of(family: string): Catalog {
    let catalog = this.catalogs.get(family);
    if (!catalog) this.catalogs.set(family, (catalog = load(this.languages.filter((language) => language.family === family))));
    return catalog;
  }
}

function load(languages: readonly Language[]): Catalog {
  const program = new Program();
  for (const language of languages.filter(({ stubs }) => stubs)) {
    const stored = JSON.parse(
      fs.readFileSync(new URL(`../../stubs/${language.name}.json`, import.meta.url), "utf8"),
    ) as StoredStub[];
    for (const { path, published, facts } of stored) {
      program.set(path, {
        language,
        library: STANDARD_LIBRARY,
        published: Int32Array.from(published),
        facts: () => Buffer.from(facts, "base64"),
      });
    }
  }
  return program;
}
