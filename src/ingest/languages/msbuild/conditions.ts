// Evaluates MSBuild's `Condition` attributes.
import { conditionHolds } from "../boolean-conditions.js";

const TOKEN =
  /'(?:\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[^'])*'|\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[<>=!]=|[()<>!]|[^\s()<>=!']+/g;

/** `expand` replaces properties in a text. A condition that cannot be read is false. */
export function holds(
  condition: string | undefined,
  expand: (text: string) => string,
  exists: (path: string) => boolean,
): boolean {
  const written = condition?.match(TOKEN);
  if (!written) return true;
  return conditionHolds(written, { or: "or", and: "and" }, (tokens) => {
    const value = (): string => expand(tokens.next().replace(/^'|'$/g, ""));
    if (tokens.take("exists")) return exists(tokens.enclosed(value));
    if (tokens.take("hastrailingslash")) return /[\\/]$/.test(tokens.enclosed(value));
    const left = value().toLowerCase();
    if (!/^[<>]=?$|^[=!]=$/.test(tokens.peek())) return left === "true";
    const operator = tokens.next();
    const right = value().toLowerCase();
    if (operator === "==" || operator === "!=") return (left === right) === (operator === "==");
    const order = left.localeCompare(right, "en", { numeric: true });
    return order === 0 ? operator.endsWith("=") : order < 0 === operator.startsWith("<");
  });
}
