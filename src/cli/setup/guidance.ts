// Tells an agent when to use which tool, as a marked part of its instructions file or as a skill.

const GUIDANCE = `## graphrag

The \`graphrag\` MCP server has a graph of this project's code. Ask it before you search or read whole files.

- Starting a task, or given a bug report: \`context\` with the whole text. To find one thing: \`search_code\`. In a new project: \`module_map\`.
- Who calls this, renders this or writes this column: \`find_references\`. How one thing leads to another: \`find_path\`.
- Before changing a symbol: \`impact\`. Afterwards: \`impact\` with \`diff: "HEAD"\` for what is left broken, and with \`tests\` too for the tests to run.
- Delete a symbol only if its \`usage\` is \`unused\`. For \`possible\`, read the reasons.
- Keep what the code does not say in \`notes\`.
`;

const [START, END] = ["<!-- graphrag:start -->", "<!-- graphrag:end -->"];
const BLOCK = `${START}\n${GUIDANCE}${END}\n`;
/** With the line break before it that `withGuidance` adds. */
const WRITTEN = new RegExp(`(\r?\n)?${START}(?:(?!${START})[^])*?${END}(?:\r?\n)?`);

export const SKILL = `---
name: graphrag
description: Find code, its callers and the tests to run with the graphrag MCP tools. Use when starting a task or a bug fix, before changing or deleting a symbol, and after editing.
---

${BLOCK}`;

export const hasGuidance = (text: string): boolean => WRITTEN.test(text);

export function withGuidance(text: string): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const block = BLOCK.replaceAll("\n", eol);
  return hasGuidance(text) ? text.replace(WRITTEN, (_, before = "") => before + block) : text + (text && eol) + block;
}

export function withoutGuidance(text: string): string {
  return text.replace(WRITTEN, (whole, before = "", at: number) =>
    at + whole.length < text.length && text[at - 1] !== "\n" ? before : "",
  );
}
