// Evaluates MSBuild's `Condition` attributes.

const TOKEN =
  /'(?:\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[^'])*'|\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[<>=!]=|[()<>!]|[^\s()<>=!']+/g;

/** `expand` replaces properties in a text. A condition that cannot be read is false. */
export function holds(
  condition: string | undefined,
  expand: (text: string) => string,
  exists: (path: string) => boolean,
): boolean {
  const tokens = condition?.match(TOKEN) ?? [];
  let at = 0;
  const take = (text: string): boolean => tokens[at]?.toLowerCase() === text && ++at > 0;
  const value = (): string => expand((tokens[at++] ?? "").replace(/^'|'$/g, ""));
  const either = (): boolean => {
    let result = both();
    while (take("or")) result = both() || result;
    return result;
  };
  const both = (): boolean => {
    let result = single();
    while (take("and")) result = single() && result;
    return result;
  };
  const enclosed = <T>(read: () => T): T => {
    take("(");
    const result = read();
    take(")");
    return result;
  };
  const single = (): boolean => {
    if (take("!")) return !single();
    if (tokens[at] === "(") return enclosed(either);
    if (take("exists")) return exists(enclosed(value));
    if (take("hastrailingslash")) return /[\\/]$/.test(enclosed(value));
    const left = value().toLowerCase();
    if (!/^[<>]=?$|^[=!]=$/.test(tokens[at] ?? "")) return left === "true";
    const operator = tokens[at++];
    const right = value().toLowerCase();
    if (operator === "==" || operator === "!=") return (left === right) === (operator === "==");
    const order = left.localeCompare(right, "en", { numeric: true });
    return order === 0 ? operator.endsWith("=") : order < 0 === operator.startsWith("<");
  };
  return !tokens.length || either();
}
