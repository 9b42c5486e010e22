// Which words count as mentions in the files that are not parsed as code: prose, configuration and templates.
import type { Conventions, Region } from "../../bind/conventions.js";

const HOLES =
  /(?<template>\{\{[^]{0,2000}?\}\}|\{%[^]{0,2000}?%\}|<%[^]{0,4000}?%>|\{!![^]{0,2000}?!!\}|[#$*]\{[^{}\n]{0,400}\})/g;
/** The attributes of HTML itself hold text for people, and those of frameworks hold code: `wire:click`, `(click)`, `data-action`. */
const ATTRIBUTES = /\s(?!aria-|xml)(?:[\w.]*[:@*([#-][\w:@.()[\]-]*|on[a-z]+)=(?<string>"[^"]{0,2000}"|'[^'\n]{0,2000}')/g;
const COMMENTS =
  /(?<prose><!--[^]*?(?:-->|$)|\{#\s[^]{0,4000}?#\}|\{\{(?:!--|--)[^]{0,4000}?--\}\}|\{\{(?:!|-? ?\/\*)[^]{0,2000}?\}\}|<%(?:#|--)[^]{0,4000}?%>|\{%-? *comment\b[^]*?(?:endcomment|$)|@\*[^]{0,4000}?\*@)/g;
/** The text between tags, up to a sign that starts code in some template language. */
const PAGE_TEXT = /<script\b[^]*?(?:<\/script|$)|<\?[^]*?(?:\?>|$)|(?<![-=])>(?<prose>[^<@${]+)/gi;
export const TEMPLATE_REGIONS: readonly RegExp[] = [PAGE_TEXT, ATTRIBUTES, HOLES, COMMENTS];

/** A string is matched so that a comment sign within it starts no comment. */
const LINE_COMMENTS =
  /"(?:\\.|[^"\\\n]){0,2000}"|(?<!\S)(?<prose>(?:#(?![{\w])|^[ \t]*[#;]|\/\/|-- ).*|\/\*\s[^]*?\*\/|\/\*\*[^/][^]*?\*\/)/gm;
const CONFIGURATION_REGIONS: readonly RegExp[] = [HOLES, LINE_COMMENTS, /(?<prose><!--[^]*?(?:-->|$))/g];

const PROSE_FILE =
  /\.(?:md|markdown|mdx|txt|rst|adoc|rdoc|org|tex|pod|po|pot|\d|man|log|patch|diff|csv|tsv|svg|lock|sum|map|snap)$|(?:^|\/)(?:README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|MAINTAINERS|CREDITS|CHANGE(?:S|LOG)|HISTORY|NEWS|TODO|INSTALL|THANKS|\.\w+ignore|\.mailmap)(?:-\w+)?$|-lock\.\w+$/i;
/** Prose by their extensions, and read by a build. */
const BUILD_FILE = /(?:^|\/)(?:CMakeLists|entry_points)\.txt$/;
const TEMPLATE_FOLDER = /(?:^|\/)_?(?:templates?|views|layouts|includes|partials|e?mails?)\//i;
const TEMPLATE_FILE =
  /\.(?:html-\w+|mustache|handlebars|liquid|njk|j2|jinja2|tmpl|tpl|gohtml|gotmpl|templ|ftlh?|vm|jspx?|cshtml|razor|aspx|ascx|latte|eta|astro|h?eex)$/i;

const REGIONS: Partial<Record<Region, readonly RegExp[]>> = { markup: TEMPLATE_REGIONS, configuration: CONFIGURATION_REGIONS };

function textOf(path: string): Region {
  if (PROSE_FILE.test(path) && !BUILD_FILE.test(path)) return "prose";
  if (TEMPLATE_FILE.test(path)) return "markup";
  return "configuration";
}

/** Among templates, the holes of a text or Markdown file are code. Elsewhere they are examples. */
export const textConventions: Conventions = {
  text: textOf,
  regions: (path) => REGIONS[textOf(path)] ?? (TEMPLATE_FOLDER.test(path) ? [HOLES, COMMENTS] : []),
};

export const markupConventions: Conventions = { text: () => "markup", regions: () => TEMPLATE_REGIONS };

/** For XML whose attributes name code. */
export const configurationConventions: Conventions = { text: () => "configuration", regions: () => CONFIGURATION_REGIONS };

export const proseConventions: Conventions = { text: () => "prose" };
