// The stubs declare arrays and the primitive types as classes, under names that Java code does not use.
export const ARRAY = "java.lang.$Array";
export const STRING = "java.lang.String";
const MARK = "$";

/** By each primitive: its box, then the primitives that it widens to, nearest first. */
export const PRIMITIVES: ReadonlyMap<string, readonly string[]> = new Map([
  ["boolean", ["Boolean"]],
  ["byte", ["Byte", "short", "int", "long", "float", "double"]],
  ["short", ["Short", "int", "long", "float", "double"]],
  ["char", ["Character", "int", "long", "float", "double"]],
  ["int", ["Integer", "long", "float", "double"]],
  ["long", ["Long", "float", "double"]],
  ["float", ["Float", "double"]],
  ["double", ["Double"]],
  ["void", ["Void"]],
]);

export function primitive(name: string): string {
  return `java.lang.${MARK}${name}`;
}

/** `int` for the class that stands for it, and otherwise undefined. */
export function primitiveBehind(className: string): string | undefined {
  return className.startsWith(MARK) && PRIMITIVES.has(className.slice(1)) ? className.slice(1) : undefined;
}
