// Runs git's read-only plumbing. No shell is involved, and the repository's own helper programs are turned off.
import { messageOf, RequestError } from "../base/errors.js";

export interface GitResult {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** A hook sets these for its own repository, and a server that it started may outlive it. */
const INHERITED_LOCATIONS = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"];

export class Git {
  private readonly settings: [key: string, value: string][] = [["core.fsmonitor", "false"]];

  private constructor(
    private readonly folder: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Throws RequestError when git is missing or `folder` is in no repository. */
  static async open(folder: string, signal: AbortSignal): Promise<Git> {
    const git = new Git(folder, signal);
    const [inside, filters] = await Promise.all([
      git.attempt(["rev-parse", "--is-inside-work-tree"]),
      git.attempt(["config", "-z", "--name-only", "--get-regexp", String.raw`^filter\..*\.(clean|process|required)$`]),
    ]);
    if (inside.stdout.toString().trim() !== "true") {
      if (inside.stderr && !/not a git repository/i.test(inside.stderr))
        throw new RequestError(`git cannot read ${folder}: ${inside.stderr}`);
      throw new RequestError(
        `${folder} is not in a git repository, so there is no diff. Name the changed symbols or files instead.`,
      );
    }
    // Comparing a freshly written file with the index would otherwise run its clean filter.
    for (const key of splitAtNul(filters.stdout)) git.settings.push([key, key.endsWith(".required") ? "false" : ""]);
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
    const env: NodeJS.ProcessEnv = {
      ...process.env,
      LC_ALL: "C",
      GIT_OPTIONAL_LOCKS: "0",
      GIT_NO_LAZY_FETCH: "1",
      GIT_TERMINAL_PROMPT: "0",
    };
    for (const name of INHERITED_LOCATIONS) delete env[name];
    let index = Number(env.GIT_CONFIG_COUNT ?? 0);
    for (const [key, value] of this.settings) {
      Object.assign(env, {
        [`GIT_CONFIG_KEY_${index}`]: key,
        [`GIT_CONFIG_VALUE_${index}`]: value,
        GIT_CONFIG_COUNT: String(++index),
      });
    }
    return new Promise((resolve, reject) => {
      // With `-C` and not `cwd`, because Windows looks for the program in the working folder first.
      // The module brings in sockets and streams, which a restart should not wait for.
      const { spawn } = process.getBuiltinModule("node:child_process");
      const child = spawn("git", ["-C", this.folder, ...args], { env, signal: this.signal, windowsHide: true });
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

export function splitAtNul(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}
