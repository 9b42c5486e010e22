import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { projectsIn } from "../../eval/truth/projects.js";
import { meansOf, scoreProject } from "../../eval/truth/score.js";
import { rootOf } from "../../eval/truth/sources.js";
import { commitAll, git } from "../support/git.js";
import { scratch } from "../support/scratch.js";

test("a folder of truth data is fetched and scored, and wrong answers lower the scores", async () => {
  const clone = commitAll(
    scratch({
      "app.py":
        'import flask\napp = flask.Flask("a")\n@app.get("/jars/<int:id>")\ndef show(id): pass\n@app.get("/extra")\ndef extra(): pass\n',
      "jar.py": "def fill(): pass\ndef spill(): pass\n",
      "test_fill.py": "import jar\ndef test_it():\n    jar.fill()\n",
      "test_other.py": "def test_it(): pass\n",
    }),
  );
  const call = ["test_fill.py", "test_it", 3, 3, "named"];
  const truth = scratch({
    "apps/jars/source": `git acme/jars@${git(clone, "rev-parse", "HEAD")}`,
    "apps/jars/routes.json": JSON.stringify([
      { method: "GET", path: "/jars/:id(/lid)", file: "app.py", line: 4 },
      { method: "POST", path: "/jars" },
      { method: "HEAD", path: "/jars/:id" },
    ]),
    "apps/jars/runtime.json": JSON.stringify({
      tests: ["test_fill.py", "test_other.py"],
      functions: ["fill", "spill"].map((name, index) => ({ file: "jar.py", line: index + 1, name, tests: [0], calls: [call] })),
    }),
    "reports/jars-1.json": JSON.stringify({ source: "corpus jars", issues: [] }),
  });
  const [project, reports] = projectsIn(truth);
  assert.deepEqual([project.name, reports.name, reports.source], ["jars", "jars-1", project.source]);
  const options = { sources: scratch(), clones: clone };
  const { scores } = await scoreProject(project.location, rootOf(project, options), {});
  const ofRoutes = { "route precision": 0.5, "route recall": 0.5, handlers: 1 };
  const ofTrace = { safety: 0.5, share: 0.25, true: 0.5, "caller recall": 0.5, "no caller": 0.5, "called unused": 0.5 };
  assert.deepEqual(scores.graphrag, { ...ofRoutes, ...ofTrace });
  assert.throws(
    () => rootOf({ source: "git acme/jars@0123abc" }, { ...options, clones: path.join(clone, "none") }),
    /Unpack it as/,
  );
});

test("a mean counts each project the same, and each issue", () => {
  const report = (issues, value) => ({ counts: { issues }, scores: { graphrag: { [issues ? "file@1" : "MRR"]: value } } });
  assert.deepEqual(meansOf([report(3, 1), report(1, 0), report(0, 1), report(0, 0)]), { graphrag: { "file@1": 0.75, MRR: 0.5 } });
});
