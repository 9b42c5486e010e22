// Takes secrets out of a file's text as it is read, so that neither the index nor any answer can hold them. The rest of the
// file is kept, each line in its place.
import { visit } from "jsonc-parser";
import { REDACTED, withoutSecretDefaults, withoutSecretValues, withoutUrlPasswords } from "./secret-values.js";
import { sortOfSettings } from "./settings-files.js";

/** One quick look spares nearly every file the rest. */
const SIGN_OF_KEY = /PRIVATE KEY|Private-Lines|AGE-SECRET-KEY-1|LS0tLS1CRUdJTi|kty|RSAKeyValue/;
/** PEM, OpenSSH, OpenPGP and SSH2. */
const ARMOUR = /BEGIN [A-Z\d ]{0,40}PRIVATE KEY(?: BLOCK)? ?-{0,5}/g;
const NEXT_ARMOUR = /-{4,5} ?(END|BEGIN) [A-Z]/;
/** OpenPGP keys with many subkeys are the longest. */
const MAX_KEY_LENGTH = 200_000;
/** Without an end, the lines of a key lie no further apart than this. */
const MAX_GAP = 200;
/** Base64, less an escaped line break or a comment's slashes before it. */
const RUN = /(\\[rn]|^[ \t]*\/\/+)|[A-Za-z\d+/]+=*/gm;
const BARE_BODY = /^[\sA-Za-z\d+/=\\]*$/;
const MIN_KEY_LINE = 32;

/** Forms in which a pattern finds the secret itself, after what the first group holds. */
const OTHER_KEYS: readonly { readonly sign: RegExp; readonly secret: RegExp }[] = [
  { sign: /Private-MAC|PuTTY-User-Key-File/, secret: /(Private-Lines: \d+)(?:(?:\s|\\[rn])+[A-Za-z\d+/=]+(?![\w-]))+/g },
  { sign: /AGE-SECRET-KEY-1/, secret: /(AGE-SECRET-KEY-1)[A-Z\d]{50,}/g },
  // A JSON web key, also as an object in source or in YAML.
  { sign: /\bkty\b/, secret: /(\b(?:d|p|q|dp|dq|qi|k)\\?["']?\s{0,9}(?::|=>?)\s{0,9}\\?["']?)(?=[\w-]{0,99}\d)[\w-]{40,}/g },
  { sign: /<RSAKeyValue>/, secret: /(<(?:D|P|Q|DP|DQ|InverseQ)>)[A-Za-z\d+/=\s]{40,}/g },
];
/** "-----BEGIN " in base64, as Kubernetes and CI settings hold whole PEM files. */
const ENCODED_ARMOUR = /LS0tLS1CRUdJTi[A-Za-z\d+/=]+(?:\s+[A-Za-z\d+/=]{60,}(?=\s))*/g;

/** Where coding agents and editors keep the servers that they start. */
const AGENT_SETTINGS =
  /(?:^|\/)(?:[^/]*mcp[^/]*|claude_desktop_config|\.claude|\.?opencode|\.?crush|\.(?:claude|gemini|qwen|cursor|vscode|zed|continue|kiro|roo|amazonq|windsurf|copilot)\/.+)\.jsonc?(?:\.local)?$/i;
const SECRET_SECTION = /(?:^|\.)(?:env|environment|headers|httpHeaders)(?:\.|$)/;

/** Settings that are code, as Django's and Flask's are. */
const SETTINGS_MODULE = /(?:^|[/_])(?:settings|config)(?:[/_][^/]*)?\.py$/;
const LITERALS = /"""[^]{0,9999}?"""|'''[^]{0,9999}?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const SECRET_NAME =
  /(?:SECRET|PASS(?:WORD|WD|PHRASE)|TOKEN|(?:SECRET|API|ACCESS|PRIVATE|SIGNING|ENCRYPTION|LICENSE)_?KEYS?|KEY_FALLBACKS|_PASS|_SALT|_DSN)/;
/** A name or a key, and its value up to the end of the line or of the item. */
const SECRET_SETTING = new RegExp(
  String.raw`(${SECRET_NAME.source}(?:["']\]? *[:=]|(?: *:[\w .|[\]]{1,60})? *=)(?!=))((?:${LITERALS.source}|[([][^()[\]]{0,2000}[)\]]|[^,\n#})"']){1,400})`,
  "g",
);

/** `file` is the path in the workspace. */
export function withoutSecrets(file: string, text: string): string {
  return withoutValues(file, SIGN_OF_KEY.test(text) ? withoutKeys(text) : text);
}

function withoutValues(file: string, text: string): string {
  if (AGENT_SETTINGS.test(file) || (/\.jsonc?$/i.test(file) && text.includes('"mcpServers"'))) return withoutEnvironments(text);
  if (sortOfSettings(file)) return withoutSecretValues(text);
  return withoutSecretDefaults(file, SETTINGS_MODULE.test(file) ? withoutSecretSettings(text) : text);
}

/** The name of the variable that a value is read from stays, as in `getenv("SECRET_KEY", "[redacted]")`. */
function withoutSecretSettings(text: string): string {
  const hide = (value: string): string =>
    value.replace(LITERALS, (literal: string, at: number) => {
      const [quote] = /^(?:"""|'''|.)/.exec(literal)!;
      const content = literal.slice(quote.length, -quote.length);
      const [, reader] = /(\w{1,40})[([]\s*$/.exec(value.slice(0, at)) ?? [];
      const isName = reader && (/^env|env$|^(?:config|get)$/.test(reader) ? /^\w+$/ : /^[A-Z]+(?:_[A-Z\d]+)+$/).test(content);
      return isName ? literal : quote + content.replace(/.+/g, REDACTED) + quote;
    });
  return withoutUrlPasswords(text.replace(SECRET_SETTING, (_, lead: string, value: string) => lead + hide(value)));
}

function withoutKeys(text: string): string {
  const starts = Array.from(text.matchAll(ARMOUR), (match) => match.index + match[0].length);
  let kept = [0, ...starts]
    .map((start, index) => text.slice(start, starts[index]))
    .map((part, index) => (index ? withoutBody(part) : part))
    .join("");
  for (const { sign, secret } of OTHER_KEYS)
    if (sign.test(kept)) kept = kept.replace(secret, (all, lead: string) => lead + blanked(all.slice(lead.length)));
  return kept.replace(ENCODED_ARMOUR, (encoded) =>
    Buffer.from(encoded, "base64").includes("PRIVATE KEY") ? blanked(encoded) : encoded,
  );
}

/**
 * Takes the text after an opening line. A key may be written bare, in comments, or as strings joined in any language's way;
 * but code that only reads or writes keys has the same two lines, and what it has between them must stay.
 */
function withoutBody(text: string): string {
  const next = NEXT_ARMOUR.exec(text.slice(0, MAX_KEY_LENGTH));
  const body = text.slice(0, next?.index ?? MAX_KEY_LENGTH);
  const rest = text.slice(body.length);
  if (next?.[1] === "END" && BARE_BODY.test(body)) return blanked(body) + rest;
  let lastLineEnd: number | undefined;
  const kept = body.replace(RUN, (run: string, lead: string | undefined, at: number) => {
    if (lead) return run;
    const isInKey = lastLineEnd !== undefined && at - lastLineEnd <= MAX_GAP;
    const endsText = /^(?:["'`\\<&]|[ \t]*(?:\n|$))/.test(body.slice(at + run.length, at + run.length + 20));
    if (run.length >= MIN_KEY_LINE && (isInKey ? endsText || looksRandom(run) : looksRandom(run))) {
      lastLineEnd = at + run.length;
      return REDACTED;
    }
    if (!isInKey || !endsText || run.length < 4) return run;
    // The last line is shorter.
    lastLineEnd = undefined;
    return REDACTED;
  });
  return kept + rest;
}

/** Unlike a long name, which is made of words. */
function looksRandom(run: string): boolean {
  const inWords = run.match(/[a-z]{3,}/g)?.join("").length ?? 0;
  return inWords < run.length * 0.55 && /[a-z]/.test(run) && /[A-Z]/.test(run);
}

const blanked = (secret: string): string => secret.replace(/(\\[rn])|[^\s\\]+/g, (_, escape?: string) => escape ?? REDACTED);

/** The names stay, since they tell what a server needs. */
function withoutEnvironments(text: string): string {
  let kept = "";
  let end = 0;
  let isBroken = false;
  visit(
    text,
    {
      onLiteralValue(value, offset, length, _line, _column, pathOf) {
        if (isBroken || typeof value === "boolean" || value === null) return;
        if (!pathOf().some((key) => SECRET_SECTION.test(String(key)))) return;
        kept += `${text.slice(end, offset)}"${REDACTED}"`;
        end = offset + length;
      },
      // After a mistake there is no telling which values are secret.
      onError(_error, offset) {
        if (isBroken) return;
        isBroken = true;
        const from = Math.max(offset, end);
        kept += text.slice(end, from) + text.slice(from).replace(/\S.*/g, REDACTED);
        end = text.length;
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return kept + text.slice(end);
}
