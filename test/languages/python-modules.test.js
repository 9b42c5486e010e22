// Which file a Python import means, by packaging and pytest settings, and which names a star import takes.
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("a file takes a standard module's place only where a program starts", () =>
  checkBindings(`
  // file: pyproject.toml
  [project]
  name = "pot"
  dependencies = ["toml"]
  // file: src/queue.py
  def make(): ...
  // file: src/pot/formats/json.py
  import json
  def dumps(value): return json./*calls external*/dumps(value)
  // file: src/pot/formats/toml.py
  def dumps(value): ...
  // file: src/pot/formats/table.py
  import json, queue, toml
  json./*calls external*/dumps(1)
  toml./*calls external*/dumps(1)
  queue./*calls external*/make()
  // file: jobs/random.py
  def /*def own*/choice(): ...
  // file: jobs/os.py
  def getcwd(): ...
  // file: jobs/draw.py
  import random, os
  if __name__ == "__main__":
      random./*calls own*/choice()
      os./*calls external*/getcwd()
  // file: tests/types.py
  def new_class(): ...
  // file: tests/helpers.py
  def /*def help*/prepare(): ...
  // file: tests/test_pot.py
  import types, helpers
  types./*calls external*/new_class()
  helpers./*calls help*/prepare()`));

test("a namespace package has portions in several projects", () =>
  checkBindings(`
  // file: pyproject.toml
  [tool.uv.workspace]
  members = ["libs/*"]
  exclude = ["libs/attic"]
  // file: libs/attic/pyproject.toml
  [project]
  name = "attic"
  // file: libs/attic/src/acme/oven.py
  def bake(): ...
  // file: libs/oven/pyproject.toml
  [project]
  name = "acme-oven"
  // file: libs/oven/src/acme/oven.py
  def /*def bake*/bake(): ...
  // file: libs/oven/src/legacy/grill.py
  def /*def roast*/roast(): ...
  // file: libs/till/pyproject.toml
  [project]
  name = "acme-till"
  dependencies = ["acme_oven"]
  // file: libs/till/src/legacy/__init__.py
  __path__ = __import__("pkgutil").extend_path(__path__, __name__)
  // file: libs/till/src/acme/till.py
  import acme.oven
  from acme import oven
  from .oven import bake
  from . import oven as beside
  from legacy import grill
  acme.oven./*calls bake*/bake()
  oven./*calls bake*/bake()
  beside./*calls bake*/bake()
  /*calls bake*/bake()
  grill./*calls roast*/roast()`));

const NAMED = '[project]\nname = "oven"\n';
const LAYOUTS = [
  ["pyproject.toml", `${NAMED}[tool.setuptools]\npackage-dir = {"" = "code"}`, "code/oven/heat.py"],
  ["pyproject.toml", `${NAMED}[tool.setuptools.package-dir]\noven = "code"`, "code/heat.py"],
  ["pyproject.toml", `${NAMED}[tool.setuptools.package-dir]\n"oven.heat" = "code"`, "code/__init__.py"],
  ["pyproject.toml", `${NAMED}[tool.setuptools.packages.find]\nwhere = ["a", "b"]`, "b/oven/heat.py"],
  ["pyproject.toml", '[tool.poetry]\nname = "oven"\npackages = [{include = "oven", from = "code"}]', "code/oven/heat.py"],
  ["pyproject.toml", '[tool.poetry]\nname = "oven"\npackages = [{include = "heat", from = "a", to = "oven"}]', "a/heat.py"],
  ["pyproject.toml", `${NAMED}[tool.hatch.build.targets.wheel]\npackages = ["a/b/oven"]`, "a/b/oven/heat.py"],
  ["pyproject.toml", `${NAMED}[tool.hatch.build.sources]\n"a/stove" = "oven"`, "a/stove/heat.py"],
  ["pyproject.toml", `${NAMED}[tool.pdm.build]\npackage-dir = "code"`, "code/oven/heat.py"],
  ["pyproject.toml", `${NAMED}[tool.uv.build-backend]\nmodule-root = "code"`, "code/oven/heat.py"],
  ["pyproject.toml", `${NAMED}[tool.flit.module]\nname = "oven.heat"`, "oven/heat.py"],
  ["setup.cfg", "[metadata]\nname = oven\n[options]\npackage_dir =\n    = code  # here\n", "code/oven/heat.py"],
  ["setup.cfg", "[metadata]\nname = oven\n[options.packages.find]\nwhere = code", "code/oven/heat.py"],
  ["setup.py", 'from setuptools import *\nsetup(name="oven", package_dir={"oven": "code"})', "code/heat.py"],
  ["setup.py", 'from setuptools import *\nTOP = "code"\nsetup(name="oven", packages=find_packages(TOP))', "code/oven/heat.py"],
];

test("packaging settings say where a package lies, for its own project and for those that use it", async () => {
  const use = "import oven.heat\noven.heat./*calls rise*/rise()";
  for (const [manifest, settings, module] of LAYOUTS)
    await checkBindings(`// file: oven/${manifest}\n${settings}
// file: oven/${module}\ndef /*def rise*/rise(): ...
// file: oven/old/oven/heat.py\ndef rise(): ...
// file: oven/tests/test_it.py\n${use}
// file: shop/pyproject.toml\n[project]\nname = "shop"\ndependencies = ["oven"]
// file: shop/app.py\n${use}`);
});

const PYTEST = [
  ["pytest.ini", "[pytest]\npythonpath = other\n  support", "beside"],
  ["tox.ini", "[pytest]\npythonpath = support\naddopts = --import-mode=append", "support"],
  ["setup.cfg", "[tool:pytest]\npythonpath = support\naddopts = -q --import-mode importlib", "support"],
  ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = "support"\naddopts = ["--import-mode=importlib"]', "support"],
  ["pytest.toml", '[pytest]\npythonpath = ["support"]', "beside"],
];

test("pytest's settings add folders, and say where a test's own goes", async () => {
  for (const [file, settings, winner] of PYTEST)
    await checkBindings(`// file: app/${file}\n${settings}
// file: pytest.ini\n[pytest]\npythonpath = above
// file: above/shared.py\ndef only(): ...
// file: app/support/shared.py\ndef /*def only*/only(): ...
// file: app/support/helpers.py\ndef /*def support*/make(): ...
// file: app/tests/helpers.py\ndef /*def beside*/make(): ...
// file: app/tests/test_it.py\nimport helpers, shared\nhelpers./*calls ${winner}*/make()\nshared./*calls only*/only()`);
});

test("a star import follows __all__ however it is built", () =>
  checkBindings(`
  // file: early.py
  def /*def hidden*/hidden(): ...
  def /*def gone*/gone(): ...
  def late(): ...
  // file: kit/__init__.py
  from . import cuts
  from .cuts import *
  from .joins import *
  from .sands import *
  from .sands import __all__ as sanding
  EXTRA = ("_added",)
  __all__: list[str] = ["paints", "gone", *sanding] + cuts.__all__
  __all__ += joins.__all__
  __all__.extend(EXTRA)
  __all__.remove("gone")
  if True:
      __all__.append("late")
  def /*def added*/_added(): ...
  def /*def late*/late(): ...
  def hidden(): ...
  def gone(): ...
  // file: kit/cuts.py
  __all__ = "_saw",
  def /*def saw*/_saw(): ...
  // file: kit/joins.py
  __all__ = "_glue _nail".split()
  def /*def glue*/_glue(): ...
  // file: kit/sands.py
  __all__ = ["_rub"]
  def /*def rub*/_rub(): ...
  // file: kit/paints.py
  def /*def coat*/coat(): ...
  // file: open.py
  __all__ = []
  def export(f): __all__.append(f.__name__)
  def /*def any*/anything(): ...
  // file: none.py
  __all__ = []
  def late(): ...
  // file: main.py
  from early import *
  from kit import *
  from open import *
  from none import *
  /*calls hidden*/hidden(); /*calls gone*/gone(); /*calls late*/late(); /*calls added*/_added()
  /*calls saw*/_saw(); /*calls glue*/_glue(); /*calls rub*/_rub(); /*calls any*/anything()
  paints./*calls coat*/coat()`));
