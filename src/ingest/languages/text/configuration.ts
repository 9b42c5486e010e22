// What serves as headings in configuration files and Dockerfiles.
import type { Heading } from "./sections.js";

// A shorter file is of most use whole.
const MIN_DIVIDED_LENGTH = 600;
const INI_SECTION = /^\[{1,2}([^\]\n]+)\]/gm;
const DOCKER_STAGE = /^FROM\s+(?:--\S+\s+)*(\S+)(?:\s+AS\s+(\S+))?/gim;

function matching(text: string, pattern: RegExp): Heading[] {
  return [...text.matchAll(pattern)].map((match) => ({
    title: (match[2] ?? match[1]).replace(/["`[\]]/g, ""),
    start: match.index,
    level: 1,
  }));
}

export const iniHeadings = (text: string): Heading[] => matching(text, INI_SECTION);
export const dockerHeadings = (text: string): Heading[] => matching(text, DOCKER_STAGE);
export const jsonHeadings = (text: string): Heading[] => outerKeys(text, /^([ \t]+)"([^"\n]+)"\s*:\s*[[{]\s*$/gm);
export const yamlHeadings = (text: string): Heading[] =>
  outerKeys(text, /^( *)["']?([^\s#"'-][^:\n"']*)["']?:[ \t]*(?:[|>&#].*)?$/gm);

/** The keys with a block under them, at the two shallowest indentations. */
function outerKeys(text: string, pattern: RegExp): Heading[] {
  if (text.length < MIN_DIVIDED_LENGTH) return [];
  const keys = [...text.matchAll(pattern)].map(({ 1: indent, 2: title, index }) => ({
    title,
    start: index,
    level: indent.length,
  }));
  const levels = [...new Set(keys.map(({ level }) => level))].sort((a, b) => a - b).slice(0, 2);
  return keys.filter(({ level }) => levels.includes(level));
}
