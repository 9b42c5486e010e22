// Kills servers with SIGKILL at random moments while they index, take edits and write notes, and checks what is left.
//   node eval/kills.js [KILLS] [SEED]
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { mixHash } from "#dist/base/hash.js";

const ENTRY_POINT = path.resolve(import.meta.dirname, "../dist/cli/main.js");
const FILES = 30;
const START_UP_MS = 900;
const BUSY_MS = 500;

/** Each round has a victim that owns the index. In every other round a second server forwards to it, and must see no error. */
export async function killRepeatedly({ kills, seed, earlyShare = 0.25 }) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-kills-")));
  const random = () => ((seed = mixHash(seed, 1)) >>> 0) / 2 ** 32;
  const acknowledged = [];
  const faults = [];
  let edits = 0;
  const edit = (n) => {
    const text = `from base import base\ndef step${n}():\n    return base() + ${++edits}\n`;
    // Saved atomically, or a call of the other worker could rightly find the file empty.
    fs.writeFileSync(path.join(root, "step.tmp"), text);
    fs.renameSync(path.join(root, "step.tmp"), path.join(root, `step${n}.py`));
  };
  const work = async (server, name, goesOn) => {
    for (let n = 0; goesOn(); n++) {
      edit(n % FILES);
      await server.json("notes", { action: "add", target: `step${n % FILES}`, text: `${name}.${n}` });
      acknowledged.push(`${name}.${n}`);
    }
  };
  fs.writeFileSync(path.join(root, "base.py"), "def base():\n    return 0\n");
  for (let n = 0; n < FILES; n++) edit(n);
  try {
    for (let round = 0; round < kills; round++) {
      const victim = await serve(root);
      const isEarly = random() < earlyShare;
      let isAlive = true;
      if (!isEarly) {
        const { total } = await victim.json("find_references", { symbol: "base" });
        if (total !== FILES) faults.push(`round ${round}: ${total} callers of ${FILES}`);
      }
      const guest = !isEarly && round % 2 ? await serve(root) : undefined;
      const working = [
        work(victim, `owner ${round}`, () => isAlive).catch(
          (error) => isAlive && faults.push(`round ${round}: ${error.message}`),
        ),
        guest &&
          work(guest, `guest ${round}`, () => isAlive).catch((error) => faults.push(`round ${round}, guest: ${error.message}`)),
      ];
      await sleep(random() * (isEarly ? START_UP_MS : BUSY_MS));
      isAlive = false;
      process.kill(victim.pid, "SIGKILL");
      await Promise.all(working);
      await Promise.all([victim.close(), guest?.close()]);
    }
    faults.push(...(await missingNotes(root, acknowledged)));
    return { acknowledged: acknowledged.length, faults };
  } finally {
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function missingNotes(root, acknowledged) {
  const server = await serve(root);
  const copies = new Map();
  const faults = [];
  for (let offset = 0, total = 1; offset < total;) {
    const page = await server.json("notes", { action: "list", limit: 100, offset });
    for (const { text } of page.notes) copies.set(text, (copies.get(text) ?? 0) + 1);
    if (!offset) faults.push(...(page.problems ?? []));
    [offset, total] = [offset + page.notes.length, page.total];
  }
  await server.close();
  return [
    ...faults,
    ...acknowledged.filter((text) => copies.get(text) !== 1).map((text) => `${copies.get(text) ?? 0} copies of "${text}"`),
  ];
}

async function serve(root) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [ENTRY_POINT, "serve", "-w", root],
    stderr: "ignore",
  });
  const client = new Client({ name: "kills", version: "1" });
  await client.connect(transport);
  const json = async (name, args) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...args, format: "json" } });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  };
  return { pid: transport.pid, json, close: () => client.close() };
}

if (process.argv[1] === import.meta.filename) {
  const [kills = 50, seed = 1] = process.argv.slice(2).map(Number);
  const { acknowledged, faults } = await killRepeatedly({ kills, seed });
  console.log([...faults, `${kills} kills, ${acknowledged} acknowledged notes, ${faults.length} faults`].join("\n"));
  process.exitCode = faults.length || !acknowledged ? 1 : 0;
}
