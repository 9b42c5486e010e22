// Finds what a line for a shell runs. A file that is only handed to a tool, as to a linter, is not run.

export interface Run {
  /** A `module` is Python's, with `:name` for something in it. */
  readonly kind: "file" | "module";
  /** A file's path starts from where the line is run. */
  readonly name: string;
}

const WORD = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s"'&|;()])+|[&|;()\n]+/g;
const OPERATOR = /^[&|;()\n]/;
/** These run the rest of the line. */
const PREFIX =
  /^(?:\w+=.*|-.*|\.env.*|npx|pnpx|bunx|yarn|pnpm|exec|dlx|run|env|cross-env|env-cmd|dotenvx?|time|sudo|tini|dumb-init|nyc|c8|poetry|uv|pdm|pipenv|bundle)$/;
/** These run each of their arguments as a line. */
const RUNS_LINES = /^(?:concurrently|conc|cross-env-shell)$/;
const INTERPRETER =
  /^(?:node|nodemon|tsx|ts-node(?:-\w+)?|tsnd|babel-node|vite-node|esno|esr|jiti|zx|bun|deno|electron|pm2(?:-runtime)?|forever|python[\d.]*|py|streamlit|fastapi|(?:ba|z|da)?sh|ruby|php|lua)$/;
const SERVER = /^(?:uvicorn|gunicorn|hypercorn|daphne|granian|waitress-serve)$/;
const SUBCOMMAND = /^(?:run|watch|start|dev|serve)$/;
const LOADS = /^(?:-r|--(?:require|import|loader|experimental-loader|preload))$/;
const TAKES_VALUE =
  /^(?:-[PwiWXC]|--(?:project|tsconfig|config(?:-file)?|env-file|ext(?:ensions)?|ignore|watch-path|conditions|delay|signal|name))$/;
const MAX_NESTING = 3;

export function runsOf(line: string, depth: number = 0): Run[] {
  const commands: string[][] = [[]];
  for (const [word] of depth < MAX_NESTING ? line.replaceAll("\\\n", " ").matchAll(WORD) : []) {
    if (OPERATOR.test(word)) commands.push([]);
    else commands.at(-1)!.push(word.replace(/"((?:[^"\\]|\\.)*)"|'([^']*)'/g, "$1$2").replaceAll('\\"', '"'));
  }
  let folder = "";
  return commands.flatMap((words) => {
    if (words[0] === "cd") folder += `${words[1]}/`;
    return runsOfWords(words, depth).map((run) => (run.kind === "file" ? { ...run, name: folder + run.name } : run));
  });
}

function runsOfWords(words: readonly string[], depth: number): Run[] {
  const start = words.findIndex((word) => !PREFIX.test(word));
  if (start < 0) return [];
  const [written, ...rest] = words.slice(start);
  const program = written.slice(written.lastIndexOf("/") + 1);
  if (RUNS_LINES.test(program)) return rest.flatMap((line) => runsOf(line, depth + 1));
  if (SERVER.test(program))
    return rest.flatMap((word) => /^[a-z_][\w.]*:[a-z_]\w*|^[a-z_][\w.]*\.[aw]sgi$/i.exec(word)?.[0] ?? []).map(asModule);
  if (program === "nest" && rest[0] === "start" && rest.slice(1).every((word) => /^--(?:watch|debug)$/.test(word)))
    return [asFile("src/main")];
  if (INTERPRETER.test(program)) return interpreted(program, rest, depth);
  return written.includes("/") ? [asFile(written)] : [];
}

const asFile = (name: string): Run => ({ kind: "file", name });
const asModule = (name: string): Run => ({ kind: "module", name });

function interpreted(program: string, words: readonly string[], depth: number): Run[] {
  const runs: Run[] = [];
  const isWatcher = program === "nodemon";
  for (let at = 0; at < words.length; at++) {
    const [word, attached] = words[at].split(/=(.*)/s);
    const value = (): string => attached ?? words[++at] ?? "";
    if (word === "-m") return [asModule(value()), ...runsOfWords(words.slice(at), depth)];
    if (isWatcher ? /^(?:-x|--exec)$/.test(word) : word === "-c" && program.endsWith("sh"))
      return runsOf([value(), ...words.slice(at + 1)].join(" "), depth + 1);
    if (LOADS.test(word)) runs.push(...[value()].filter((path) => path.startsWith(".")).map(asFile));
    else if (TAKES_VALUE.test(word) || (isWatcher && /^(?:-e|--watch)$/.test(word))) value();
    else if (/^(?:-[cepl]|--(?:eval|print|check|test|run))$/.test(word)) break;
    // Bun's own commands, such as `test` and `build`, may be the names of folders too.
    else if (!word.startsWith("-") && !SUBCOMMAND.test(word))
      return /^(?:bun|deno|pm2)$/.test(program) && !/[./]/.test(word) ? runs : [...runs, asFile(word)];
  }
  return runs;
}
