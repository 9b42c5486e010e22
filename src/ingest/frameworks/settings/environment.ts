// Where code reads and sets environment variables, by its language's own means or a library's.
import { resolve } from "../../bind/evaluate.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import type { Frame } from "../../bind/values/frame.js";
import { namesOf } from "../../bind/values/value.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { type Framework, members } from "../core/framework.js";
import { argument, keyword } from "../core/picks.js";
import { type Access, accesses, OF_ENVIRONMENT, pathsInto, setting, settingAtNode, writtenName } from "../core/settings.js";
import type { Wirer } from "../core/wirer.js";

const ANY_ENV = /env/i;
const WRITING: Access = { ...OF_ENVIRONMENT, access: "writes" };
const TABLE_NAMES: ReadonlySet<string> = new Set(["env", "environ", "ENV", "$_ENV", "_ENV"]);
const TABLE =
  /^(?:(?:global(?:This)?\.)?process\.env|(?:import\.meta|Bun|bun)\.env|\$env\/dynamic\/\w+\.env|os\.environ|ENV|\$?_ENV|(?:scala\.)?sys\.env)$/;
const STATIC_MODULE = /^\$env\/static\//;

const READERS = [
  ...members("os", ["getenv", "getenvb", "Getenv", "LookupEnv"]),
  ...members("os.environ", ["get", "pop"]),
  ...members("Deno.env", ["get", "has"]),
  ...members("ENV", ["fetch", "[]", "key?", "has_key?", "include?"]),
  ...members(["System", "java.lang.System"], ["getenv", "getenv.get", "getenv.getOrDefault", "getenv.containsKey"]),
  ...members(["sys", "scala.sys"], ["env", "env.get", "env.getOrElse"]),
  ...members(["Environment", "System.Environment"], "GetEnvironmentVariable"),
  ...members(["std.env", "dotenv", "dotenvy"], ["var", "var_os"]),
  ...["getenv", "std.getenv", "secure_getenv", "syscall.Getenv", "rust.env", "env", "Illuminate.Support.Env.get"],
];
const WRITERS = [
  ...members("os", ["putenv", "unsetenv", "Setenv", "Unsetenv", "environ.setdefault"]),
  ...members(["Environment", "System.Environment"], "SetEnvironmentVariable"),
  ...members("std.env", ["set_var", "remove_var"]),
  ...members(["testing.T", "testing.B", "testing.TB"], "Setenv"),
  ...["Deno.env.set", "setenv", "unsetenv", "vitest.vi.stubEnv", "vi.stubEnv", "pytest.MonkeyPatch.setenv"],
];

export function isEnvironment({ values }: Wirer, unit: Unit, node: NodeId, frame?: Frame): boolean {
  return TABLE_NAMES.has(writtenName(unit, node)) && namesOf(values.at(unit, node, frame)).some((name) => TABLE.test(name));
}

function readTables(out: Wirer, hasMembers: boolean): void {
  const { unit } = out;
  if (!unit.writes(ANY_ENV)) return;
  const isStatic = (node: NodeId): boolean => unit.op(node) === Op.module && STATIC_MODULE.test(unit.name(node));
  const paths = pathsInto(out, {
    rootAt: (node) => (isEnvironment(out, unit, node) || isStatic(node) ? [] : undefined),
    isKey: (_name, isCalled) => hasMembers && !isCalled,
    depth: 1,
  });
  for (const { steps, node, isWritten } of paths) settingAtNode(out, node, steps[0], isWritten ? WRITING : OF_ENVIRONMENT);
}

function readEntry({ unit, node, frame, values }: Call, out: Wirer): void {
  const [holder, key] = unit.list(unit.form(node).operand);
  if (isEnvironment(out, unit, holder, frame)) setting(out, values.at(unit, key, frame), OF_ENVIRONMENT);
}

const calls = [accesses(READERS, OF_ENVIRONMENT), accesses(WRITERS, WRITING)];
const common = { name: "environment", onlyWhere: ANY_ENV, entry: readEntry, rules: calls };

const inScripts: Framework = {
  ...common,
  families: ["typescript"],
  signs: ["env", "$env", "stubEnv"],
  file: (_unit, out) => readTables(out, true),
};

const elsewhere: Framework = {
  ...common,
  families: ["python", "ruby", "php", "go", "jvm", "dotnet", "rust", "c"],
  signs: `getenv Getenv LookupEnv secure_getenv GetEnvironmentVariable rust.env dotenv dotenvy`
    .split(" ")
    .concat([...TABLE_NAMES]),
  file: (_unit, out) => readTables(out, false),
};

/** Its `_ENV` holds the program's globals. */
const inLua: Framework = { ...common, families: ["lua"], signs: ["getenv"], entry: undefined };

const SPELLED =
  /(?:\b(?:Platform|processInfo)\.environment\[|\.fromEnvironment\(|\bEnvironment\.get\(|\bgetenv\()["'](\w+)["']|["'](\w+)["'] (?:not )?in (?:os\.)?environ\b/g;

/** Where facts keep no text, it is read from the line of one of these names. */
const spelled = (families: readonly string[], signs: readonly string[], isLikely: RegExp, group: number): Framework => ({
  name: `environment by ${signs[0]}`,
  families,
  signs,
  file(unit, out) {
    if (!unit.writes(isLikely)) return;
    const lines = out.values.binder.files.read(unit.path)?.split("\n") ?? [];
    for (let node = 1; node < unit.nodeCount; node++) {
      if (!signs.includes(writtenName(unit, node))) continue;
      for (const match of lines[unit.line(node) - 1]?.matchAll(SPELLED) ?? [])
        if (match[group]) settingAtNode(out, node, match[group], OF_ENVIRONMENT);
    }
  },
});

const TYPED = "str bool int float list tuple dict json url path bytes db db_url cache cache_url email_url".split(" ");
const ENV_OBJECTS = ["environ.Env", "environ.FileAwareEnv", "environs.Env", "environs.env"];

/** https://django-environ.readthedocs.io, https://github.com/HBNetwork/python-decouple, https://www.starlette.io/config/ */
const pythonLibraries: Framework = {
  name: "environment libraries",
  families: ["python"],
  signs: ["environs", "decouple", "starlette.config", "dj_database_url", "Env", "FileAwareEnv"],
  rules: [
    {
      on: [...ENV_OBJECTS, ...members(ENV_OBJECTS, TYPED), "decouple.config", "starlette.config.Config"],
      wire(call, out) {
        // The class itself takes the path of a file.
        if (/^[A-Z]/.test(call.name)) return;
        const usual = { db: "DATABASE_URL", db_url: "DATABASE_URL", cache: "CACHE_URL", cache_url: "CACHE_URL" }[call.name];
        setting(out, call.argument(0, "var") ?? usual, OF_ENVIRONMENT);
      },
    },
    accesses("dj_database_url.config", OF_ENVIRONMENT, [argument(0), keyword("env"), "DATABASE_URL"]),
  ],
};

/** A variable that no script in sight sets may still be a sourced file's, so only one that is known otherwise counts. */
const shell: Framework = {
  name: "shell environment",
  families: ["bash"],
  file(unit, out) {
    for (let node = 1; node < unit.nodeCount; node++) {
      if (unit.op(node) !== Op.name || !/^[A-Z][A-Z\d_]+$/.test(unit.name(node))) continue;
      const decl = resolve(out.values.binder, unit, node).candidates[0]?.decl;
      const isOwnDefault = decl?.unit === unit && decl.symbol === unit.owningSymbol(node);
      if (!decl || isOwnDefault) settingAtNode(out, node, unit.name(node), { ...OF_ENVIRONMENT, isWeak: true });
    }
  },
};

export const environment: readonly Framework[] = [
  inScripts,
  elsewhere,
  inLua,
  spelled(["swift", "dart"], ["environment", "fromEnvironment", "Environment", "getenv"], ANY_ENV, 1),
  spelled(["python"], ["environ"], /environ/, 2),
  pythonLibraries,
  shell,
];
