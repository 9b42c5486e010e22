// Runs git's read-only plumbing, in the way that `invocation.ts` lays down.
import { messageOf, RequestError } from "../base/errors.js";
import { invocationOf, LIST_FILTERS, type Setting, settingsAgainstFilters } from "./invocation.js";

export interface GitResult {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** A named pipe in the place of an ignore file makes git wait for ever. */
const MAX_BLOCKING_MS = 60_000;

export class Git {
  private settings: readonly Setting[] = [];

  private constructor(
    private readonly folder: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Throws RequestError when git is missing or `folder` is in no repository. */
  static async open(folder: string, signal: AbortSignal): Promise<Git> {
    const git = new Git(folder, signal);
    const [inside, filters] = await Promise.all([git.attempt(["rev-parse", "--is-inside-work-tree"]), git.attempt(LIST_FILTERS)]);
    if (inside.stdout.toString().trim() !== "true") {
      if (inside.stderr && !/not a git repository/i.test(inside.stderr))
        throw new RequestError(`git cannot read ${folder}: ${inside.stderr}`);
      throw new RequestError(
        `${folder} is not in a git repository, so there is no diff. Name the changed symbols or files instead.`,
      );
    }
    const keys = splitAtNul(filters.stdout);
    if (keys.some((key) => key.includes("\ufffd")))
      throw new RequestError(`git is not run in ${folder}: the name of a filter is not UTF-8, so it cannot be turned off.`);
    git.settings = settingsAgainstFilters(keys);
    return git;
  }

  async run(args: readonly string[], input?: string): Promise<Buffer> {
    const { ok, stdout, stderr } = await this.attempt(args, input);
    if (!ok) throw new RequestError(`git ${args[0]} failed in ${this.folder}: ${stderr}`);
    return stdout;
  }

  /** The first line of the output, or undefined when git says no. */
  async line(args: readonly string[], input?: string): Promise<string | undefined> {
    const { ok, stdout } = await this.attempt(args, input);
    return ok ? stdout.toString().split("\n")[0].trim() : undefined;
  }

  /** The contents of blobs, in one run. One that the repository lacks is left out. */
  async blobs(hashes: readonly string[]): Promise<Map<string, Buffer>> {
    const blobs = new Map<string, Buffer>();
    const output = hashes.length ? await this.run(["cat-file", "--batch"], `${hashes.join("\n")}\n`) : Buffer.alloc(0);
    for (let at = 0; at < output.length;) {
      const start = output.indexOf(10, at) + 1;
      const [hash, , size] = output.toString("latin1", at, start - 1).split(" ");
      if (size !== undefined) blobs.set(hash, output.subarray(start, start + Number(size)));
      at = size === undefined ? start : start + Number(size) + 1;
    }
    return blobs;
  }

  private attempt(args: readonly string[], input = ""): Promise<GitResult> {
    const invocation = invocationOf(this.folder, args, this.settings);
    return new Promise((resolve, reject) => {
      // The module brings in sockets and streams, which a restart should not wait for.
      const { spawn } = process.getBuiltinModule("node:child_process");
      const child = spawn("git", invocation.args, { ...invocation.options, signal: this.signal });
      const [stdout, stderr]: Buffer[][] = [[], []];
      child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
      // A git that stops reading is reported by its exit code.
      child.stdin.on("error", () => {}).end(input);
      child.on("error", (error) => {
        reject(
          this.signal.aborted
            ? error
            : new RequestError(
                `git could not be run (${messageOf(error)}). Install it, or name the changed symbols or files instead.`,
              ),
        );
      });
      child.on("close", (code) =>
        resolve({ ok: code === 0, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString().trim() }),
      );
    });
  }
}

/** For a walk, which cannot wait for a promise. Only for commands that read no file's content. It never throws. */
export function runGitNow(folder: string, args: readonly string[], input = ""): GitResult & { readonly code: number | null } {
  const invocation = invocationOf(folder, args);
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const options = { ...invocation.options, input, maxBuffer: Infinity, timeout: MAX_BLOCKING_MS };
  const { status, stdout, stderr, error } = spawnSync("git", invocation.args, options);
  const complaint = stderr?.toString().trim() || (error ? messageOf(error) : "");
  return { ok: status === 0, code: status, stdout: stdout ?? Buffer.alloc(0), stderr: complaint };
}

export function splitAtNul(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}
