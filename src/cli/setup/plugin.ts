// The hook for a client that has none but plug-ins: a file of code that runs `check` and adds its words to the tool's result.

/** The first line, by which the file is known as ours. */
export const PLUGIN_MARK = "// Written by `graphrag setup --hook`, which writes it anew each time.";

/** https://opencode.ai/docs/plugins */
export function openCodePlugin([command, ...args]: readonly string[]): string {
  return `${PLUGIN_MARK}
import { execFile } from "node:child_process";

const check = (cwd) =>
  new Promise((resolve) => {
    execFile(${JSON.stringify(command)}, ${JSON.stringify(args)}, { cwd }, (_, stdout) => resolve(stdout)).stdin?.end();
  });

export const GraphragCheck = async ({ directory }) => ({
  async "tool.execute.after"({ tool }, result) {
    const broken = /^(?:edit|multiedit|write|patch|apply_patch)$/.test(tool) && (await check(directory));
    if (broken) result.output += \`\\n\\n\${broken}\`;
  },
});
`;
}
