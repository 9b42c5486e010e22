// Brings the code that truth data is about, by the ordinary client of where it is published, and keeps it for the next run.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { RequestError } from "#dist/base/errors.js";

export const DEFAULT_CACHE =
  process.env.GRAPHRAG_CORPORA || path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "graphrag-corpora");

/** Each works in an empty folder, and gives the path of the tree that it has made there. */
const FETCHERS = {
  npm(work, spec) {
    work.run("npm", "pack", "--silent", "--ignore-scripts", spec);
    return untar(work, /\.tgz$/);
  },
  git(work, spec, { clones }) {
    const [, owner, name, commit] = /^(.+)\/(.+)@(\w+)$/.exec(spec) ?? [];
    if (!commit) throw new Error("it must be written as OWNER/NAME@COMMIT");
    work.run(
      "git",
      "clone",
      "--quiet",
      "--shared",
      "--no-checkout",
      clones.replace("{owner}", owner).replace("{name}", name),
      "tree",
    );
    work.run("git", "-C", "tree", "checkout", "--quiet", "--detach", commit);
    // History counts in ranking, and would hold the fixes of the issues that are asked.
    fs.rmSync(work.at("tree/.git"), { recursive: true });
    return work.at("tree");
  },
  deb(work, spec) {
    work.run("apt-get", "download", spec);
    work.run("dpkg-deb", "--extract", work.find(/\.deb$/), "tree");
    return work.at("tree");
  },
  debsrc(work, spec) {
    const [name, version] = spec.split("=");
    // Every Debian revision of a version has the same upstream tarball. The oldest, which is listed last, stays the longest.
    const listed = work.run("apt-cache", "madison", name).split("\n").filter((line) => line.endsWith("Sources"));
    const revision = listed.map((line) => line.split("|")[1].trim()).findLast((one) => one.replace(/^\d+:|-[^-]*$/g, "") === version);
    if (!revision) throw new Error("no deb-src line of apt's offers that version");
    work.run("apt-get", "source", "--download-only", "--tar-only", "--only-source", `${name}=${revision}`);
    return untar(work, /\.orig\.tar\.\w+$/);
  },
  conda(work, spec) {
    const query = [
      "--json",
      "--override-channels",
      "--channel",
      "conda-forge",
      "--platform",
      "linux-64",
      spec.replace("=", "=="),
    ];
    const [build] = JSON.parse(work.run("micromamba", "search", ...query)).result.pkgs;
    if (!build) throw new Error("conda-forge does not have it");
    work.run("curl", "--fail", "--silent", "--show-error", "--location", "--output", build.fn, build.url);
    work.run("micromamba", "package", "extract", build.fn, "tree");
    const packages = fs.readdirSync(work.at("tree"), { recursive: true }).find((one) => path.basename(one) === "site-packages");
    return work.at(path.join("tree", packages));
  },
};

/** The root of a project's code. `source` is KIND PACKAGE [FOLDER], and the files of `overlay` are laid over it. */
export function rootOf({ source, overlay, location }, options) {
  const [kind, spec, inner = "."] = source.split(/\s+/);
  if (kind === "path") return path.resolve(fs.statSync(location).isFile() ? path.dirname(location) : location, spec, inner);
  if (kind === "corpus") throw new RequestError(`${location} takes its source from "${spec}". Name a folder that holds both.`);
  if (!Object.hasOwn(FETCHERS, kind) || !spec)
    throw new RequestError(`"${source}" is no source. Its first word is one of: path, ${Object.keys(FETCHERS).join(", ")}.`);
  const target = path.resolve(options.sources, `${kind}${kind === "conda" ? "_" : "-"}${spec.replace(/[/=@:]/g, "_")}`);
  if (fs.existsSync(target)) return path.join(target, inner);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  const folder = fs.mkdtempSync(`${target}.`);
  try {
    const tree = FETCHERS[kind](workIn(folder), spec, options);
    if (overlay && fs.existsSync(overlay)) fs.cpSync(overlay, path.join(tree, inner), { recursive: true });
    fs.renameSync(tree, target);
  } catch (error) {
    throw new RequestError(
      `${kind} ${spec} could not be fetched (${`${error.stderr || error.message}`.trim()}). Unpack it as ${target}.`,
    );
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
  return path.join(target, inner);
}

function workIn(folder) {
  return {
    at: (name) => path.join(folder, name),
    find: (pattern) => fs.readdirSync(folder).find((name) => pattern.test(name)) ?? "",
    run: (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 }),
  };
}

/** Most archives hold one folder, which is then the tree. */
function untar(work, pattern) {
  const tree = work.at("tree");
  fs.mkdirSync(tree);
  work.run("tar", "-xf", work.find(pattern), "-C", tree);
  const [first, ...others] = fs.readdirSync(tree, { withFileTypes: true });
  return first?.isDirectory() && !others.length ? path.join(tree, first.name) : tree;
}
