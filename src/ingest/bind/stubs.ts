// The standard libraries, as the build extracted them from languages/*/stubs into dist/stubs.
import fs from "node:fs";
import { LANGUAGES } from "../languages/registry.js";
import { Program } from "./program.js";

/** One file of dist/stubs/LANGUAGE.json. */
export interface StoredStub {
  readonly path: string;
  readonly published: readonly number[];
  /** In base 64. */
  readonly facts: string;
}

const programs = new Map<string, Program>();

export function stubsOf(family: string): Program {
  let program = programs.get(family);
  if (program) return program;
  programs.set(family, (program = new Program()));
  for (const language of LANGUAGES.filter((language) => language.family === family && language.stubs)) {
    const stored = JSON.parse(
      fs.readFileSync(new URL(`../../stubs/${language.name}.json`, import.meta.url), "utf8"),
    ) as StoredStub[];
    for (const { path, published, facts } of stored) {
      program.set(path, { language, published: Int32Array.from(published), facts: () => Buffer.from(facts, "base64") });
    }
  }
  return program;
}
