// Turns bytes into text as an editor would. Every line ends in \n, so offsets and fingerprints ignore line endings.
import { isAscii, isUtf8 } from "node:buffer";

const SAMPLE_BYTES = 8192;
/** What Windows-1252 has at 0x80 to 0x9f, where Latin-1 has control codes. Node 20's TextDecoder confuses the two. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Reads UTF-8, UTF-16 and UTF-32, and falls back to Windows-1252. It never fails. */
export function decodeText(bytes: Buffer): string {
  const decoded = decodeCharacters(bytes);
  const text = decoded.charCodeAt(0) === 0xfeff ? decoded.replace(/^\ufeff+/, "") : decoded;
  if (!text.includes("\r")) return text;
  // Among line feeds a lone carriage return is no line break to git, grep or most compilers.
  return text.includes("\n") ? text.replace(/\r+\n/g, "\n") : text.replaceAll("\r", "\n");
}

function decodeCharacters(bytes: Buffer): string {
  const mark = bytes.length >= 4 ? bytes.readUInt32BE(0) : 0;
  if (mark === 0xfffe0000 || mark === 0xfeff) return decodeUtf32(bytes, mark !== 0xfeff);
  const order = utf16OrderOf(bytes);
  if (order) {
    const units = bytes.subarray(0, bytes.length & ~1);
    return (order === "little" ? units : Buffer.from(units).swap16()).toString("utf16le");
  }
  if (isAscii(bytes)) return bytes.toString("latin1");
  const utf8 = bytes.toString("utf8");
  if (isUtf8(bytes) || isMostlyUtf8(utf8)) return utf8;
  return bytes.toString("latin1").replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252[code.charCodeAt(0) - 0x80]);
}

function utf16OrderOf(bytes: Buffer): "little" | "big" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return undefined;
  // Source in any human language is largely ASCII, which leaves a zero in every second byte.
  const zeros = [0, 0];
  for (let i = 0; i < sample.length; i++) if (sample[i] === 0) zeros[i & 1]++;
  const [even, odd] = zeros;
  if (Math.max(even, odd) < sample.length / 6 || Math.min(even, odd) > Math.max(even, odd) / 10) return undefined;
  return odd > even ? "little" : "big";
}

function decodeUtf32(bytes: Buffer, isLittleEndian: boolean): string {
  const characters = Array.from({ length: bytes.length >> 2 }, (_, i) => {
    const point = isLittleEndian ? bytes.readUInt32LE(i * 4) : bytes.readUInt32BE(i * 4);
    return String.fromCodePoint(point > 0x10ffff ? 0xfffd : point);
  });
  return characters.join("");
}

/** One stray byte in a UTF-8 file should not garble its other letters. */
function isMostlyUtf8(text: string): boolean {
  let balance = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 0x7f) balance += code === 0xfffd ? -1 : 1;
  }
  return balance >= 0;
}
