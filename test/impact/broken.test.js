// What `broken` must list, and what it must not. Each case is a folder, changed in one diff with all the others.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { startRepository } from "../support/command-line.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

// `«old→new»` is an edit. A file that is all one edit, with nothing on one side, comes or goes. A line that the diff leaves
// broken ends in `‼` and a part of the reason, and one that is in doubt in `⁇`.
const CASES = {
  "a removed function, under an alias": {
    "a.ts": "«export function gone() {}→»\nexport const kept = 1;",
    "b.ts": 'import { gone as g } from "./a"; ‼gone was removed\ng(); ‼gone was removed',
  },
  "a removed module": { "a.ts": "«console.log(1);→»", "b.ts": 'import "./a"; ‼a.ts was removed' },
  "an export that is taken back": {
    "a.ts": "«export →»function shy() {}\nexport const other = 1;",
    "b.ts": 'import { shy } from "./a"; ‼no longer exports shy',
  },
  "an import that is still needed": {
    "a.ts": "export function needed() {}",
    "b.ts": '«import { needed } from "./a";→»\nexport const x = needed(); ‼no longer imported',
  },
  "a new line that uses what the diff removes": {
    "a.py": "class Jar:\n    lid = 1\n«    def shake(self): pass→»",
    "b.py": "from .a import Jar\njar = Jar()\n«→jar.shake()» ‼Jar.shake was removed",
  },
  "a renamed keyword and a dropped parameter": {
    "a.py": "def paint(«colour→color»): pass\ndef dry(«hours→»): pass",
    "b.py":
      'from .a import paint, dry\npaint(colour=1) ‼has no parameter "colour"\npaint(1)\ndry(2) ‼takes 0 arguments\ndry(*[])',
  },
  "a constructor that needs more": {
    "a.ts": "export class Pot { constructor(size: number«→, lid: boolean») {} }\nnew Pot(1); ‼gets no argument",
  },
  "a parameter of another type": {
    "Oven.java": "class Oven {\n  void heat(«int→String» level) {}\n  void run() { heat(3); } ‼takes String\n}",
  },
  "an override of what was renamed": {
    "Shape.java": "interface Shape { double «area→extent»(); }",
    "Disc.java": "class Disc implements Shape {\n  @Override\n  public double area() { return 1; } ‼which was renamed\n}",
  },
  "a function that moves, and is exported from its old place": {
    "a.ts": '«export function roam() { return 1; }→export { roam } from "./c";»',
    "c.ts": "«→export function roam() { return 1; }»",
    "b.ts": 'import { roam } from "./a";\nroam();',
  },
  "a parameter with a default, and one more in a language that allows it": {
    "a.py": "def stir(«→speed=1»): pass\nstir()",
    "a.js": "export function whisk(«→speed») {}\nwhisk();",
    "a.php": "<?php\nfunction knead(«$time→») {}\nknead(1);",
  },
  "a removed override, of our base and of a library's": {
    "a.py": `from django.db import models
class Base:
    def greet(self): pass
class Row(Base, models.Model):
    size = 1
«    def greet(self): return 2→»
«    def save(self): super().save()→»
Row().greet()
Row().save() ⁇`,
  },
  "a helper that gives way to a built-in": {
    "a.go": "package a\n«func min(a, b int) int { return a }→»\nfunc Least() int { return min(1, 2) } ⁇",
    "a.py": "«def sum(items): return 0→»\nsum([]) ⁇",
  },
  "a copy of a library's type that gives way to the library's, and one that is only forgotten": {
    "Filter.cs":
      "class Filter {\n«→  Metadata shared;» ⁇\n  object Make() => new Metadata(); ⁇\n«  class Metadata {}→»\n«  class Draft {}→»\n  Draft draft; ‼Draft was removed\n}",
    "a.py": "«def tally(): pass→»\ndef run():\n    «tally()→print(tally())» ‼tally was removed",
  },
  "a removed template, one that gives way to a library's, and one that may be missing": {
    "templates/shop/basket.html": "«<p>{{ items }}</p>→»",
    "templates/shop/aside.html": "«<p>{{ tip }}</p>→»",
    "templates/admin/base_site.html": "«<h1>{{ title }}</h1>→»",
    "templates/shop/page.html":
      '{% extends "admin/base_site.html" %} ⁇\n{% include "shop/basket.html" %} ‼shop/basket.html is gone',
    "a.py": `from django.shortcuts import render
def basket(request):
    return render(request, "shop/basket.html") ‼template shop/basket.html is gone
def other(request):
    return render(request, "«shop/basket.html→shop/page.html»")

def aside(request):
    try:
        return render(request, "shop/aside.html") ⁇
    except TemplateDoesNotExist:
        pass`,
  },
  "a route that has lost its name": {
    "urls.py": `from django.urls import path, reverse
def halt(request): pass
urlpatterns = [path("halt/", halt, name="«job-halt→job-stop»"), path("go/", halt, name="job-go")]
def links():
    reverse("job-halt") ‼no longer named "job-halt"
    reverse("admin:index")
    reverse(
        "«job-go→password_reset»")`,
  },
  "a renamed field of a model, which is written and read": {
    "models.py": `from django.db import models
class Lamp(models.Model):
    «is_lit→is_on» = models.BooleanField(default=False)
    def shines(self):
        return self.is_lit ‼was renamed to is_on
def light(lamp: Lamp):
    lamp.is_lit = True ‼is_lit`,
  },
  "typings of our own that give way to a package's, and a type that only we had": {
    "shims.d.ts": '«declare module "timeago" { export function ago(): string; }→»',
    "types.d.ts": "«export interface Stamp {}→»\nexport interface Kept {}",
    "a.ts": 'import { ago } from "timeago"; ⁇\nimport type { Stamp } from "./types"; ‼Stamp was removed\nago();',
  },
  "a member that is answered at run time": {
    "a.py": "class Bag:\n    def __getattr__(self, name): pass\n«    def weight(self): pass→»\nBag().weight()",
    "b.py":
      "class Job:\n«    def step(self): ...→»\n    def run(self): self.step() ⁇\nclass Sweep(Job):\n    def step(self): return 1",
  },
  "a getter that an annotation replaces": {
    "Mug.java":
      "«→@lombok.Getter »class Mug {\n  int volume;\n«  int getVolume() { return volume; }→»\n  int twice() { return getVolume() * 2; } ⁇\n}",
  },
  "a decorator that fills a new parameter": {
    "a.py": "from celery import task\n@task(«→bind=True»)\ndef mail(«→self, »to): pass\nmail(1) ⁇",
  },
  "an import that is allowed to fail": {
    "a.py": "«def extra(): pass→»\nstays = 1",
    "b.py": "try:\n    from .a import extra ⁇\nexcept ImportError:\n    pass",
  },
  "a function that cannot be parsed for now": { "a.py": "«def→de f» slip(): pass", "b.py": "from .a import slip ⁇" },
};

const MARK = / ([‼⁇])(.*)$/gm;
const folderOf = (title) => title.replace(/\W+/g, "_");
function side(which) {
  const files = Object.entries(CASES).flatMap(([title, files]) =>
    Object.entries(files).map(([file, text]) => [
      `${folderOf(title)}/${file}`,
      text.replace(MARK, "").replace(/«(.*?)→(.*?)»/g, which),
    ]),
  );
  return Object.fromEntries(files.filter(([, text]) => text).map(([file, text]) => [file, `${text}\n`]));
}

const root = scratch(side("$1"));
const git = startRepository(root);
for (const file of Object.keys(side("$1"))) fs.rmSync(path.join(root, file));
writeFiles(root, side("$2"));
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());
const answer = await workspace.json("impact", { diff: "HEAD" });

for (const [title, files] of Object.entries(CASES)) {
  test(title, () => {
    const marks = Object.entries(files).flatMap(([file, text]) =>
      text
        .split("\n")
        .flatMap((line, at) =>
          [...line.matchAll(MARK)].map(([, sign, reason]) => ({ place: `${folderOf(title)}/${file}:${at + 1}`, sign, reason })),
        ),
    );
    const found = answer.broken.filter(({ file }) => file.startsWith(`${folderOf(title)}/`));
    const reasons = new Map(found.map(({ file, line, reason }) => [`${file}:${line}`, reason]));
    const alarms = marks.filter(({ sign }) => sign === "‼");
    assert.deepEqual([...reasons.keys()].sort(), alarms.map(({ place }) => place).sort());
    for (const { place, reason } of alarms) assert.ok(reasons.get(place).includes(reason), reasons.get(place));
    for (const { place } of marks.filter(({ sign }) => sign === "⁇"))
      assert.ok(
        answer.uncertain.some((caveat) => caveat.includes("may be broken") && caveat.includes(place)),
        place,
      );
  });
}

test("a range is judged at its end, whatever the working tree holds", async () => {
  git("add", ".");
  git("commit", "-qm", "change");
  git("revert", "--no-edit", "HEAD");
  assert.deepEqual((await workspace.json("impact", { diff: "HEAD~2..HEAD~1" })).broken, answer.broken);
  assert.deepEqual((await workspace.json("impact", { diff: "HEAD" })).broken, []);
});
