// One small workspace for each language, from test/samples. In each, types flow through inferred results, fields, bases and
// re-exports, so that a change in one file shows two files away.
import fs from "node:fs";
import path from "node:path";
import { parseMarked } from "./bindings.js";

const FOLDER = path.join(import.meta.dirname, "../samples");

/** By name: the texts by path. */
export const SAMPLES = Object.fromEntries(
  fs
    .readdirSync(FOLDER)
    .map((file) => [path.parse(file).name, parseMarked(fs.readFileSync(path.join(FOLDER, file), "utf8")).sources]),
);
