// Takes a written name apart: `geo::Disc::grow(int) const`, `Cart#add`, `(*Server).Run`, `M:Shop.Cart.Add(System.Int32)`.
import { notationOf } from "../../ingest/languages/id-registry.js";
import { splitParameters, withoutTypeArguments } from "../../text/brackets.js";

export interface WrittenName {
  /** The containers and then the name, without type arguments. For a constructor, the last is its type. */
  readonly segments: readonly string[];
  /** Absent when no parentheses were written. */
  readonly parameters?: readonly string[];
  /** What follows the parentheses, such as `const`. */
  readonly suffix: string;
  readonly isConstructor: boolean;
}

export function parseName(written: string): WrittenName {
  const bare = written.trim().replace(/^`(.+)`$/, "$1");
  const text = bare.replace(notationOf(bare)?.prefix ?? "", "");
  const { head, parameters, suffix } = splitParameters(text.replace(/\(\*?([\p{L}\w]+)(?:\[.*?\])?\)\./u, "$1."));
  const operator = /(?<=^|[.:])operator\b.*$/.exec(head);
  const constructor = /\.(#c?ctor|<init>)$/.exec(head);
  const path = withoutTypeArguments(head.slice(0, (operator ?? constructor)?.index)).replace(/`+\d+/g, "");
  // A `#` after a dot is part of a private name; anywhere else it separates, as in Java's and Ruby's documentation.
  const segments = path
    .split(/::|->|[.\\:]|(?<=[\p{L}\w])#/u)
    .map((segment) => segment.trim())
    .filter(Boolean);
  if (segments.length > 1 && ["crate", "global"].includes(segments[0])) segments.shift();
  const kept = segments.filter((segment, index) => segment !== "prototype" || index === 0 || index === segments.length - 1);
  if (operator) kept.push(operator[0].replace(/^operator\s+(?=\W)/, "operator"));
  return {
    segments: kept,
    parameters,
    suffix,
    isConstructor: constructor !== null,
  };
}
