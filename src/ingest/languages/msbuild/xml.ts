// Reads a build file's XML with its elements in the order written, which is the order in which MSBuild evaluates them.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { messageOf } from "../../../base/errors.js";
import type { WorkspaceFiles } from "../../bind/language.js";

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly Element[];
  readonly text: string;
}

type Parsed = Record<string, unknown>;

/** The root element. Undefined if the file is missing, or is no XML, which is reported. */
export function readElement(files: Pick<WorkspaceFiles, "read" | "report">, path: string): Element | undefined {
  const text = files.read(path);
  if (text === undefined) return undefined;
  try {
    const verdict = XMLValidator.validate(text);
    if (verdict !== true) throw new Error(`line ${verdict.err.line}: ${verdict.err.msg}`);
    const options = {
      preserveOrder: true,
      ignoreAttributes: false,
      attributeNamePrefix: "",
      parseTagValue: false,
      ignorePiTags: true,
    };
    return elementsOf(new XMLParser(options).parse(text) as Parsed[])[0];
  } catch (error) {
    files.report?.(path, `not valid XML, so its build settings are not applied (${messageOf(error)})`);
    return undefined;
  }
}

function elementsOf(nodes: readonly Parsed[]): Element[] {
  return nodes.flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ":@")!;
    if (name === "#text" || name.startsWith("?")) return [];
    const inner = node[name] as Parsed[];
    const text = inner.map((child) => (child["#text"] as string | undefined) ?? "").join("");
    return [{ name, attributes: (node[":@"] ?? {}) as Element["attributes"], children: elementsOf(inner), text }];
  });
}
