// What a language records about a declaration for its own policy, under names and types of its own.
// Shared code only carries details: they are stored with the facts, and are part of what other files can observe.

type DetailValue = boolean | number | string | readonly string[];
export type Details = Readonly<Record<string, DetailValue>>;

export const NO_DETAILS: Details = Object.freeze({});

export interface DetailAccess<T> {
  /** A detail that is false, 0 or "" reads as undefined, like one that was never set. */
  readonly detailsOf: (declaration: { readonly details: Details }) => Readonly<Partial<T>>;
  /** Changes the details that are named, and keeps the others. */
  readonly setDetails: <D extends { details: Details }>(draft: D, changes: Partial<T>) => D;
}

/** The languages of a family see each other's declarations, so a name must mean one thing among them. */
export function defineDetails<T extends Record<keyof T, DetailValue>>(): DetailAccess<T> {
  return { detailsOf: ({ details }) => details as Partial<T>, setDetails };
}

function setDetails<D extends { details: Details }>(draft: D, changes: Partial<Details>): D {
  for (const name in changes) {
    const value = changes[name];
    if (value) draft.details = { ...draft.details, [name]: value };
    else if (name in draft.details)
      draft.details = Object.fromEntries(Object.entries(draft.details).filter(([other]) => other !== name));
  }
  return draft;
}

export function encodeDetails(details: Details): string {
  const text = details === NO_DETAILS ? "" : JSON.stringify(details);
  return text === "{}" ? "" : text;
}

// Few combinations occur, so declarations share them. Those that hold names have no bound but this.
const MAX_KEPT = 10_000;
const decoded = new Map<string, Details>();

export function decodeDetails(text: string): Details {
  if (!text) return NO_DETAILS;
  let details = decoded.get(text);
  if (!details) {
    if (decoded.size === MAX_KEPT) decoded.clear();
    // The text is a slice of all its file's strings, which it would keep alive as a key.
    details = JSON.parse(text) as Details;
    decoded.set(JSON.stringify(details), details);
  }
  return details;
}
