// Makes a commit read more like the report behind it. Its author knew the answer, and a reporter seldom does.
import { hashText } from "#dist/base/hash.js";

/** Of the examples, in hundredths: those that lose the names of what changed, and those that get their test as a sample. */
const UNNAMED = 50;
const WITH_SAMPLE = 60;
/** `parser: `, `fix(cli): `, `KAFKA-12: ` and `[Fix #12] ` say where the change lies, or nothing. */
const SUBJECT_TAGS = /^(?:\[[^\]]*\]:?\s*|[\w/.,()!-]+:\s+)+/;

export function reportOf({ hash, subject, body, sample, answers }) {
  const draws = (purpose, share) => (hashText(purpose + hash) >>> 0) % 100 < share;
  let text = `${subject.replace(/\s*\(?#\d+\)?/g, "")}\n${body}`;
  if (draws("unnamed", UNNAMED)) {
    text = text.replace(SUBJECT_TAGS, "");
    const names = answers.map((id) => /[\w$]+(?=\W*(?:\(.*)?$)/.exec(id.slice(id.indexOf("#")))?.[0] ?? "");
    // A name that is an ordinary word stays, and so does a frame.
    for (const name of names.filter((own) => /_|[a-z][A-Z]/.test(own)))
      text = text.replace(new RegExp(String.raw`(?<!, in |:in .{1,80}|^\s+at .*)\b${name.replaceAll("$", "\\$")}\b`, "gm"), "");
  }
  const isShort = body.split(/\s+/).length < 15;
  return sample && (isShort || draws("sample", WITH_SAMPLE)) ? `${text}\n\`\`\`\n${sample}\n\`\`\`` : text;
}
