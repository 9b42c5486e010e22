// The test files of a folder make one program, which runs every `init` and then `TestMain`. https://pkg.go.dev/testing#hdr-Main
import { folderOf } from "../../../base/paths.js";
import type { Framework } from "../core/framework.js";
import { runFor } from "../core/run-for.js";

export const goTest: Framework = {
  name: "go test",
  families: ["go"],
  file(unit, out) {
    if (!unit.path.endsWith("_test.go")) return;
    const key = `setup ${folderOf(unit.path) || "."}`;
    for (const decl of [...unit.declsWithName("TestMain"), ...unit.declsWithName("init")])
      if (decl.kind === "function" && decl.isTarget) out.implement(key, decl);
    runFor(out, unit.decl(0), key);
  },
};
