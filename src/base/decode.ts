// Turns bytes into text. Every line ends in \n, so offsets and fingerprints ignore line endings.
import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

/** Offered more single-byte encodings than this one, the detector takes a few accents for Cyrillic or Icelandic. */
const ENCODINGS = `utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be windows-1252 cp932 euc-jis-2004 gb18030
  big5hkscs cp949`.split(/\s+/);
const WORD_BEYOND_ASCII = /[!-~]{0,12}[\x80-\xff][!-\xff]*/g;

export interface Decoded {
  readonly text: string;
  /** Set where the encoding is the detector's guess. Unicode leaves no doubt. */
  readonly encoding?: string;
}

export function decodeText(bytes: Buffer): string {
  return decodeBytes(bytes).text;
}

/** Reads UTF-8, UTF-16, UTF-32, Windows-1252 and the encodings of Japanese, Chinese and Korean. It never fails. */
export function decodeBytes(bytes: Buffer): Decoded {
  // The libraries take 0.1 s to load, and nearly every workspace does without them.
  if (isUtf8(bytes) && !bytes.includes(0)) return { text: tidied(bytes.toString()) };
  const require = createRequire(import.meta.url);
  const { detect } = require("jschardet") as typeof import("jschardet");
  const { decode } = require("iconv-lite") as typeof import("iconv-lite");
  const encoding = detect(sampleOf(bytes), { detectEncodings: ENCODINGS }).encoding?.replace("-SIG", "") ?? "UTF-8";
  const text = decode(bytes, encoding === "UTF-16" && bytes[0] === 0xfe ? "UTF-16BE" : encoding);
  return { text: tidied(text), encoding: /^utf-(?:16|32)/i.test(encoding) ? undefined : encoding };
}

function tidied(decoded: string): string {
  const text = decoded.charCodeAt(0) === 0xfeff ? decoded.replace(/^\ufeff+/, "") : decoded;
  if (!text.includes("\r")) return text;
  // Among line feeds a lone carriage return is no line break to git, grep or most compilers.
  return text.includes("\n") ? text.replace(/\r+\n/g, "\n") : text.replaceAll("\r", "\n");
}

/** The detector knows prose. Shown a whole source file, it lets the ASCII of the code outvote the comments. */
function sampleOf(bytes: Buffer): Buffer {
  if (bytes.includes(0)) return bytes;
  const words = bytes.toString("latin1").match(WORD_BEYOND_ASCII) ?? [];
  const [all, inUtf8] = [words, words.filter((word) => isUtf8(Buffer.from(word, "latin1")))].map((list) => list.join(" "));
  // It also gives up on UTF-8 for one stray byte, which would garble every other letter.
  return Buffer.from(inUtf8.length * 2 > all.length ? inUtf8 : all, "latin1");
}
