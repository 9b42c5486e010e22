// The readers that are fuzzed. `make` gives a damaged input, and `read` says whether it was taken or refused, or throws.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { encodeFacts } from "#dist/ingest/facts/codec.js";
import { NO_BUILD, surroundingsOf } from "#dist/ingest/languages/c/build/surroundings.js";
import { prepare } from "#dist/ingest/languages/c/prepare/prepare.js";
import { AssemblyLibrary } from "#dist/ingest/languages/csharp/libraries/library.js";
import { lowerLibraryType } from "#dist/ingest/languages/csharp/libraries/lower.js";
import { ParseLimitError } from "#dist/ingest/syntax/limits.js";
import { Runtime } from "#dist/ingest/syntax/runtime.js";
import { compareTrees } from "../../eval/parsers/differences.js";
import { SAMPLES } from "../support/samples.js";
import { mutateBytes, mutateText, pick } from "./mutate.js";

const GRAMMARS = {
  sh: "bash", c: "c", cs: "c_sharp", cc: "cpp", hpp: "cpp", css: "css", dart: "dart", go: "go", java: "java", js: "javascript",
  kt: "kotlin", lua: "lua", php: "php", py: "python", rb: "ruby", rs: "rust", scala: "scala", swift: "swift", ts: "typescript",
}; // prettier-ignore
const PIECES = [..."()[]{}<>\"'`\\,;:.=*&|?!#$@-\n\t \0é", "/*", "*/", "//", "${", '"""', "=>", "<<A\n", "if ", "a ", "a<", "f("];
const C_PIECES = [
  ...PIECES,
  ..."#if ,#if 1\n,#if 0\n,#ifdef GIFTS\n,#elif !,#else\n,#endif\n,#undef ,#define ,#include ,#pragma ".split(",").map((text) => `\n${text}`),
  ...["##", "...", "__VA_ARGS__", "__VA_OPT__(", "defined(", "\\\n", 'R"x(', "TWICE(", "1/0", "<<64", "struct ", "template <", "namespace a {", "do ", "else "],
  "\n#define a a a\n",
  "\n#define item(x) item(x) TWICE(item(x))\n",
]; // prettier-ignore

const samples = Object.values(SAMPLES).flatMap(Object.entries);

export const READERS = {
  "the .NET metadata reader": (folder) => {
    const originals = ["Depot", "System.Runtime"].map((name) =>
      fs.readFileSync(new URL(`../languages/csharp/assemblies/${name}.dll`, import.meta.url)),
    );
    const file = path.join(folder, "damaged.dll");
    return {
      make: (random) => mutateBytes(random, pick(random, originals)),
      read(bytes) {
        fs.writeFileSync(file, bytes);
        const library = new AssemblyLibrary([file], "");
        for (const fault of library.faults.values()) assert.doesNotMatch(fault, /undefined|is not|out of range/);
        // Types are lowered in the middle of binding, so whatever is wrong must have shown when the file was opened.
        for (const [name, { assembly, type }] of library.types) encodeFacts(lowerLibraryType(name, assembly, type));
        return !library.faults.size;
      },
    };
  },

  "the quick parser": async () => {
    const runtime = await Runtime.start();
    const sources = samples.flatMap(([file, text]) => {
      const grammar = GRAMMARS[path.extname(file).slice(1)];
      return grammar ? [{ grammar, text }] : [];
    });
    return {
      make(random) {
        const { grammar, text } = pick(random, sources);
        return { grammar, text: mutateText(random, text, PIECES) };
      },
      async read({ grammar: name, text }) {
        const grammar = await runtime.grammar(name);
        try {
          const quick = grammar.quick.parse(text);
          if (!quick) return false;
          const library = runtime.parseWithLibrary(grammar, text);
          // The library drops readings when it has too many, and may so fail on sound text.
          assert.ok(library.errors.length || !compareTrees(name, library, quick).nodes, "the trees differ");
          return true;
        } catch (error) {
          if (error instanceof ParseLimitError) return false;
          throw error;
        }
      },
    };
  },

  "the C preprocessor": () => {
    // Macros are only known within a file, so each source comes after its headers.
    const [c, cpp] = [SAMPLES.c, SAMPLES.cpp].map((files) => Object.values(files).join(""));
    return {
      make(random) {
        const isCpp = random() < 0.5;
        return { isCpp, isHeader: random() < 0.5, text: mutateText(random, isCpp ? c + cpp : c, C_PIECES) };
      },
      read({ isCpp, isHeader, text }) {
        try {
          const { tokens, isBalanced } = prepare(text, surroundingsOf(NO_BUILD, isCpp, isHeader));
          assert.ok(
            tokens.every(({ start }) => start >= 0 && start <= text.length),
            "a token lies outside the file",
          );
          return isBalanced;
        } catch (error) {
          // Extraction reports both as the reason for skipping the file.
          if (error instanceof ParseLimitError || /call stack/.test(error.message)) return false;
          throw error;
        }
      },
    };
  },
};
