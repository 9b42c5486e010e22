// Reads the tags of HTML and of templates, and lowers what all markup has: classes, ids, styles and linked files.
import { Tokenizer } from "htmlparser2";
import { addTo } from "../../bind/unit.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { declareShared, ELEMENTS, STYLES, useClasses, useCustomProperties } from "../styles/names.js";
import { lowerStylesheet } from "./stylesheet.js";
import { URL_MODE } from "./urls.js";

export interface Span {
  start: number;
  end: number;
}

export interface Attribute extends Span {
  readonly name: string;
  readonly offset: number;
}

export interface Tag extends Span {
  readonly name: string;
  readonly attributes: Attribute[];
  /** The text of a script or style element. */
  readonly content: Span;
  /** Where its closing tag stands, or else its own end. */
  closesAt: number;
}

const ignore = (): void => {};

/** The opening tags, in order. `text` has its template syntax blanked. */
export function readTags(text: string): Tag[] {
  const tags: Tag[] = [];
  let raw: Tag | undefined;
  const unclosed = new Map<string, Tag[]>();
  const endTag = (end: number): void => void (tags.at(-1)!.end = tags.at(-1)!.closesAt = end + 1);
  const tokenizer = new Tokenizer(
    { decodeEntities: false, recognizeSelfClosing: true },
    {
      onopentagname: (start, end) =>
        void tags.push({
          name: text.slice(start, end),
          start: start - 1,
          end,
          attributes: [],
          content: { start: 0, end: 0 },
          closesAt: end,
        }),
      onattribname: (start, end) =>
        void tags.at(-1)!.attributes.push({ name: text.slice(start, end), offset: start, start: 0, end: 0 }),
      onattribdata(start, end) {
        const attribute = tags.at(-1)!.attributes.at(-1)!;
        attribute.start ||= start;
        attribute.end = end;
      },
      onopentagend(end) {
        endTag(end);
        addTo(unclosed, tags.at(-1)!.name, tags.at(-1)!);
        raw = /^(?:script|style)$/i.test(tags.at(-1)!.name) ? tags.at(-1) : undefined;
      },
      onselfclosingtag: endTag,
      ontext(start, end) {
        if (raw) Object.assign(raw.content, { start: raw.content.start || start, end });
      },
      onclosetag(start, end) {
        const tag = unclosed.get(text.slice(start, end))?.pop();
        if (tag) tag.closesAt = start;
        raw = undefined;
      },
      onattribentity: ignore,
      onattribend: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(text);
  tokenizer.end();
  return tags;
}

export function attributeOf(text: string, tag: Tag, name: string): string | undefined {
  const attribute = tag.attributes.find((other) => other.name.toLowerCase() === name);
  return attribute && text.slice(attribute.start, attribute.end);
}

export function lowerMarkup(facts: FactsBuilder, text: string, tags: readonly Tag[]): void {
  for (const tag of tags) {
    const tagName = tag.name.toLowerCase();
    if (tagName === "style")
      lowerStylesheet(facts, tag.content.start, tag.content.end, /scss|less/.test(attributeOf(text, tag, "lang") ?? ""));
    for (const { name, start, end } of tag.attributes) {
      const value = text.slice(start, end);
      const key = name.toLowerCase();
      if (key === "class") useClasses(facts, value, start);
      else if (key === "style") useCustomProperties(facts, value, start);
      else if (key === "id" && /^[A-Za-z_][\w-]*$/.test(value)) {
        facts.scattered(STYLES, `#${value}`, start);
        declareShared(facts, ELEMENTS, "style", `#${value}`, start, {
          start: tag.start,
          end: tag.end,
          signature: facts.text.slice(tag.start, tag.end),
        });
      } else if (
        (key === "src" && (tagName === "script" || tagName === "style")) ||
        (key === "href" && tagName === "link" && isCodeLink(text, tag))
      ) {
        linkFile(facts, start, end);
      }
    }
  }
}

function isCodeLink(text: string, tag: Tag): boolean {
  return /stylesheet|preload/i.test(attributeOf(text, tag, "rel") ?? "");
}

/** In a template the path is an argument, as in `{% static "app.css" %}`. */
function linkFile(facts: FactsBuilder, start: number, end: number): void {
  const value = facts.text.slice(start, end);
  const path = /[{<]/.test(value) ? /[\w./@-]+\.(?:css|scss|[cm]?[jt]sx?)\b/.exec(value) : /\S+/.exec(value);
  if (path) facts.module(path[0], start + path.index, URL_MODE);
}
