// Reads the options of a call or a record as plain texts.
import { constantsOf, flatten, GAP, optionsOf, textsOf, type Value } from "../../bind/values/value.js";

/** The one text that a value is, with gaps. Undefined for an option that is left out. */
export function textOf(value: Value): string;
export function textOf(value: Value | undefined): string | undefined;
export function textOf(value: Value | undefined): string | undefined {
  const texts = value && textsOf(value);
  return texts && (texts.length === 1 ? texts[0] : GAP);
}

/** The texts that an option lists. Undefined if it is left out, or if nothing of it is known. */
export function wordsOf(value: Value | undefined): string[] | undefined {
  const words = constantsOf(value);
  return value && (words.length || !flatten(value).length) ? words : undefined;
}

/** The keys and values of a record, and none of anything else. */
export function entriesOf(value: Value | undefined): [string, Value][] {
  return (value ? optionsOf(value) : []).flatMap((record) =>
    record.kind === "fields" ? record.keys().flatMap((key): [string, Value][] => [[key, record.get(key) ?? record]]) : [],
  );
}

export function entryOf(record: Value | undefined, key: string): Value | undefined {
  return record?.kind === "fields" ? record.get(key) : undefined;
}

/** A value that is no text is a gap. */
export function textsByKey(record: Value | undefined): Record<string, string> {
  return Object.fromEntries(entriesOf(record).map(([key, value]) => [key, textOf(value)]));
}

export function isFlag(value: Value | undefined, isSet: boolean): boolean {
  return value?.kind === "flag" && value.isSet === isSet;
}

/** Whether an action is left by the lists `only` and `except`. */
export function isChosen(action: string, only: readonly string[] | undefined, except: readonly string[] | undefined): boolean {
  return (only?.includes(action) ?? true) && !except?.includes(action);
}
