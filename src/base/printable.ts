// Keeps control characters out of what is printed. In a terminal they can hide text, rewrite the screen or set the clipboard.

/** All but NUL, which parts lists, and those that lay out text. A carriage return alone would write over its line. */
// eslint-disable-next-line no-control-regex
const CONTROL = /[\x01-\x08\x0b\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g;

/** Spells them as JSON does, so that JSON stays valid and keeps its meaning. */
export function printable(text: string): string {
  return text.replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
