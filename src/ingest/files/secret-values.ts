// Takes out the values of settings whose names say that they are secret: in files of settings, and where code gives a default.
// What only refers to a secret stays, as `${DB_PASSWORD}` does, and so does each line's place.

export const REDACTED = "[redacted]";

const SECRET_WORD =
  /(?:secrets?|pass(?:word|wd|phrase)s?|token|credentials?|(?:api|access|secret|private)keys?|(?:^|_)(?:pass|pwd|salt|dsn|pepper|webhook(?:_url)?|key_base|auth(?:orization)?|(?<!(?:routing|partition|primary|foreign|cache|sort|public)_)keys?))(?:_\d+)?$/;
/** `apiKey`, `api-key` and `API_KEY` are one name. */
const isSecret = (name: string): boolean =>
  SECRET_WORD.test(
    name
      .replace(/([a-z\d])([A-Z])/g, "$1_$2")
      .replace(/\[\d+\]$/, "")
      .replace(/[-.: ]/g, "_")
      .toLowerCase(),
  );

const URL_PASSWORD = /(:\/\/[^\s:/@"']{0,99}:)[^\s/@"'{}%$]{1,200}@/g;
const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const LITERAL = new RegExp(String.raw`^(?:"""[^]*?"""|'''[^]*?'''|${QUOTED})`);
/** A name and what comes between it and its value. The older form of a Dockerfile has only a blank there. */
const NAME = /^(?:ENV|ARG)[ \t]+(\w+)[ \t]+|(?<![\w./-])([\w.-]{1,200}(?:\[\d+\])?)["']?[ \t]*(?:=>?|:-?)[ \t]*/gm;
const REFERENCE = /^(?:\$\{[^]*\}|\$\w+|\{\{.*\}\}|<%.*%>|%[a-z][\w.():]*%|[*!][\w-]+(?: \w+)?|&[\w-]+)$/;
/** No value, the start of further keys, or the path of a route. */
const HARMLESS = /^(?:|true|false|null|~|\{.*|#.*|\/[a-z/_{}.-]*)$/is;
const MAX_LINE_START = 2000;

/** A variable of the environment, or a placeholder, with a default in quotes after it. */
const DEFAULT = new RegExp(
  String.raw`(?:SECRET|PASS|TOKEN|KEY|SALT|DSN|PWD|CREDENTIAL)\w{0,40}(["'],\s{0,40}(?:default ?[=:] ?)?|["']\) \{ |["']?[\])]?!?\s{0,40}(?:\|\||\?\?|\?:|or\b)\s{0,40})(${QUOTED})`,
  "g",
);
const READER = /env\w*(?:\.(?:get|fetch|setdefault|str)\w*)?[.([]\s*["']?(\w*)$/i;
const PLACEHOLDER = /(\$\{([\w.-]{1,200}):(?:[-=]|(?![-=])))([^${}\n"'?+][^{}\n"]{0,500})\}/g;
const CODE_OF_SETTINGS =
  /(?:^|\/)config\/(?:[\w-]+\.php|(?:default|local|development|test|staging|production)[\w-]*\.[cm]?[jt]s)$/;
const KEY_IN_CODE = new RegExp(String.raw`(?<![\w-])([\w-]{1,200})(["']?[ \t]*(?::|=>)[ \t]*)(${QUOTED})`, "g");

export const withoutUrlPasswords = (text: string): string => text.replace(URL_PASSWORD, `$1${REDACTED}@`);

/** For a file of settings in any format. */
export function withoutSecretValues(text: string): string {
  let kept = "";
  let end = 0;
  for (const { 0: lead, 1: spaced, 2: name = spaced, index } of text.matchAll(NAME)) {
    if (index < end || !isSecret(name)) continue;
    const start = index + lead.length;
    const before = text.slice(Math.max(0, start - MAX_LINE_START), start).replace(/^.*\n/s, "");
    if (/\$\{[\w.-]*:-?$/.test(before)) continue;
    const { length, replacement } = valueAt(text, start, before);
    kept += text.slice(end, start) + replacement;
    end = start + length;
  }
  return withoutUrlPasswords(withoutPlaceholderDefaults(kept + text.slice(end)));
}

/** `before` is the line up to the value. */
function valueAt(text: string, start: number, before: string): { length: number; replacement: string } {
  const rest = text.slice(start);
  const open = /["']/.exec(before.replace(new RegExp(QUOTED, "g"), "").replace(/\w'\w/g, ""))?.[0];
  const literal = open ? undefined : LITERAL.exec(rest)?.[0];
  if (literal) return { length: literal.length, replacement: hidden(literal) };
  const [list] = (!open && /^\[(?!redacted)[^\]]{0,9999}\]/.exec(rest)) || [];
  if (list) return { length: list.length, replacement: list.replace(new RegExp(String.raw`${QUOTED}|[^\s,[\]]+`, "g"), hidden) };
  const isInObject = /(?:\{[^}]*|"\s*:\s*)$/.test(before);
  const isInBuildFile = /^\s*(?:ENV|ARG)\s+\w+=/.test(before);
  const ending = open
    ? `${open}|;(?=[ \\w]+=|${open})|`
    : isInObject
      ? "(?<!\\$\\{[^{}]{0,200})[,}]|"
      : isInBuildFile
        ? " |"
        : "";
  const line = rest.slice(0, rest.search(new RegExp(String.raw`${ending}(?:[ \t]+#.*|[ \t]+\\)?$`, "m")));
  // A block of YAML, or the items of a list, on the lines that follow.
  const indent = /^[ \t]*(?:- )?/.exec(before)![0].length;
  const below = /^[|>][-+\d]*$/.test(line)
    ? `[ \\t]{${indent + 1},}.*|[ \\t]*$`
    : line || open
      ? ""
      : `[ \\t]{${indent},}- [^:\\n]+$`;
  const block = below && new RegExp(String.raw`^.*(?:\n(?:${below}))*`, "my").exec(rest)![0];
  if (block) return { length: block.length, replacement: block.replace(/(\n[ \t]*(?:- )?)\S.*/g, `$1${REDACTED}`) };
  const isPlain = HARMLESS.test(line) || REFERENCE.test(line);
  return { length: line.length, replacement: isPlain ? line : isInObject && !open ? `"${REDACTED}"` : REDACTED };
}

function hidden(literal: string): string {
  const [quote] = /^(?:"""|'''|["']|)/.exec(literal)!;
  const content = literal.slice(quote.length, literal.length - quote.length);
  const isPlain = REFERENCE.test(content) || (HARMLESS.test(content) && !/^[{#]/.test(content));
  return isPlain ? literal : quote + content.replace(/.+/g, REDACTED) + quote;
}

function withoutPlaceholderDefaults(text: string): string {
  return text.replace(PLACEHOLDER, (whole, lead: string, name: string) => (isSecret(name) ? `${lead}${REDACTED}}` : whole));
}

/** For any source file. Outside the files that return settings, only a default of a variable or a placeholder is known for one. */
export function withoutSecretDefaults(file: string, text: string): string {
  let kept = text.replace(DEFAULT, (whole, _between: string, literal: string, at: number) => {
    const start = READER.exec(text.slice(Math.max(0, at - 100), at))?.[1];
    const isDefault = start !== undefined && isSecret(start + /^\w+/.exec(whole)![0]);
    return isDefault ? whole.slice(0, -literal.length) + hidden(literal) : whole;
  });
  if (/\.(?:java|kt|sh|bash)$/.test(file)) kept = withoutPlaceholderDefaults(kept);
  if (!CODE_OF_SETTINGS.test(file)) return kept;
  const hide = (whole: string, name: string, between: string, literal: string): string =>
    isSecret(name) ? name + between + hidden(literal) : whole;
  return withoutUrlPasswords(kept.replace(KEY_IN_CODE, hide));
}
