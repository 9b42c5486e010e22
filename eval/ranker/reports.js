// Makes a commit read like the report behind it. Its author knew the answer, and a reporter seldom does.
import { hashText } from "#dist/base/hash.js";

/** `parser: `, `fix(cli): `, `KAFKA-12: ` and `[Fix #12] ` say where the change lies, or nothing. */
const SUBJECT_TAGS = /^(?:\[[^\]]*\]:?\s*|[\w/.,()!-]+:\s+)+/;
/** A sentence that tells of the cure, and not of the fault. */
const CURE =
  /^\W*(?:(?:This|The) (?:commit|patch|change|PR|pull request|CL|diff|fix|fixes|solution|adds|changes|makes)|(?:To )?[Ff]ix (?:this|it|that|by)|Instead|So|Let's|Add|Use|Make|Remove|Move|Change|Update|Ensure|Introduce|Replace|Teach)\b|\b[Nn]ow\b/;
const LEAST_BODY_WORDS = 15;

/** The ways to ask for a commit: as it was written, as one who only saw the fault would, and in one line. */
export const VIEWS = {
  told: (commit) => textOf(titleOf(commit), commit.body, commit, hashText(commit.hash) & 1),
  symptom: (commit) => {
    const sentences = commit.body.split(/(?<=[.!?]\s|\n\n|\n(?=[*-] ))/).filter((sentence) => !CURE.test(sentence));
    const [title, body] = [titleOf(commit).replace(SUBJECT_TAGS, ""), sentences.join("")];
    return textOf(withoutNames(title, commit), withoutNames(body, commit), commit, true);
  },
  line: (commit) => titleOf(commit),
};

const titleOf = ({ subject }) => subject.replace(/\s*\(?#\d+\)?/g, "");

function textOf(title, body, { sample }, wantsSample) {
  const hasSample = sample && (wantsSample || body.split(/\s+/).length < LEAST_BODY_WORDS);
  return `${title}\n${body}${hasSample ? `\n\`\`\`\n${sample}\n\`\`\`` : ""}`;
}

/** A name that is an ordinary word stays, and so does a frame. */
function withoutNames(text, { answers }) {
  return answers
    .map((id) => /[\w$]+(?=\W*(?:\(.*)?$)/.exec(id.slice(id.indexOf("#")))?.[0] ?? "")
    .filter((name) => /_|[a-z][A-Z]/.test(name))
    .map((name) => new RegExp(String.raw`(?<!, in |:in .{1,80}|^\s+at .*)\b${name.replaceAll("$", "\\$")}\b`, "gm"))
    .reduce((rest, name) => rest.replace(name, ""), text);
}
