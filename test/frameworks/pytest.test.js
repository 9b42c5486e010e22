// Fixtures, hooks and patches of pytest and unittest, by the tests that a change to each selects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workspaceOf } from "../support/chosen-tests.js";

const fixture = (name, options = "", parameters = "") => `@pytest.fixture(${options})
    def ${name}(${parameters}): pass`;

test("a name means the nearest fixture, however the test asks for it", async (t) => {
  await workspaceOf(
    t,
    `
    // file: tests/conftest.py
    import pytest
    from tests.more import *
    ${fixture("oven")}
    ${fixture("loaf", "", "oven")}
    ${fixture("make_tray", 'name="tray"')}
    ${fixture("salt")}
    ${fixture("flour_rye")}
    ${fixture("size")}
    // file: tests/more.py
    from pytest import fixture as provide
    @provide
    def yeast(): pass
    // file: tests/apart.py
    import pytest
    ${fixture("water")}
    // file: tests/test_plain.py
    def test_it(loaf, tray, yeast): pass
    // file: tests/test_own.py
    import pytest
    from tests.apart import water
    ${fixture("own_oven", 'name="oven"')}
    def test_it(loaf, water, salt=1): pass
    // file: tests/test_wraps.py
    import pytest
    ${fixture("more_salt", 'name="salt"', "salt")}
    def test_it(salt): pass
    // file: tests/test_marked.py
    import pytest
    pytestmark = [pytest.mark.usefixtures("tray")]
    salted = pytest.mark.usefixtures("salt")
    @salted
    class TestIt:
        @pytest.mark.usefixtures("yeast")
        def test_it(self): pass
    // file: tests/test_fetched.py
    import pytest
    def test_it(request, kind): request.getfixturevalue(f"flour_{kind}")
    @pytest.mark.parametrize("name", ["yeast"])
    def test_each(request, name): request.getfixturevalue(name)
    // file: tests/test_direct.py
    import pytest
    from unittest import mock
    @pytest.mark.parametrize("size, salt", [(1, 2)], indirect=["salt"])
    def test_it(size, salt): pass
    @mock.patch("os.getcwd")
    def test_mocked(tray): pass
    // file: tests/test_indirect.py
    import pytest
    @pytest.mark.parametrize("size", [1], indirect=True)
    def test_it(size): pass
  `,
  ).chooses({
    own_oven: "test_own",
    loaf: "test_own test_plain",
    make_tray: "test_marked test_plain",
    yeast: "test_fetched test_marked test_plain",
    water: "test_own",
    salt: "test_direct test_marked test_wraps",
    flour_rye: "test_fetched",
    size: "test_indirect",
  });
});

test("automatic fixtures, hooks and plugins run for the tests under them", async (t) => {
  const workspace = workspaceOf(
    t,
    `
    // file: pyproject.toml
    [project]
    name = "bakery"
    [project.entry-points.pytest11]
    bakery = "bakery.installed"
    [tool.pytest.ini_options]
    addopts = "-q -p bakery.optional"
    // file: bakery/__init__.py
    def prepare(): pass
    def at_load(): pass
    def old_way(): pass
    def __getattr__(name): old_way()
    // file: bakery/installed.py
    import pytest
    ${fixture("from_entry")}
    // file: bakery/optional.py
    def pytest_runtest_setup(item): pass
    // file: bakery/listed.py
    import pytest
    ${fixture("from_list", "autouse=True")}
    // file: tests/inner/conftest.py
    import pytest, bakery
    pytest_plugins = ["bakery.listed"]
    bakery.at_load()
    leave_out("slow/old_way.py")
    warnings.filterwarnings("ignore", message="old_way")
    def pytest_configure(config): bakery.prepare()
    ${fixture("idle", "autouse=False")}
    // file: tests/inner/test_inner.py
    def test_it(): pass
    // file: tests/base.py
    import pytest
    def setUpModule(): pass
    class Base:
        @pytest.fixture(autouse=True)
        def of_class(self): pass
        def test_shared(self, filling): pass
    // file: tests/kinds.py
    import pytest
    class Jam:
        @pytest.fixture
        def filling(self): pass
    // file: tests/test_derived.py
    from tests.base import Base
    from tests.kinds import Jam
    class TestDerived(Jam, Base): pass
    // file: tests/test_outer.py
    from tests.base import setUpModule
    def test_it(from_entry): pass
  `,
  );
  await workspace.chooses({
    from_entry: "test_outer",
    pytest_runtest_setup: "base test_derived test_inner test_outer",
    from_list: "test_inner",
    prepare: "test_inner",
    at_load: "test_inner",
    old_way: "",
    of_class: "base test_derived",
    test_shared: "base test_derived",
    filling: "test_derived",
  });
  assert.deepEqual(await workspace.unused(), []);
});

test("a parameter has the type that its fixture gives, also after an edit", async (t) => {
  const conftest = (made) =>
    `import pytest\nfrom typing import Iterator\nfrom pets import *\n@pytest.fixture\ndef pet():\n    yield ${made}()\n` +
    "@pytest.fixture\nasync def awaited(): return Hen()\n@pytest.fixture\ndef written() -> Iterator[Fox]:\n    yield find()\n";
  const workspace = workspaceOf(
    t,
    `
    // file: pets.py
    ${["Cat", "Dog", "Hen", "Fox"].map((name) => `class ${name}:\n        def feed(self): pass`).join("\n    ")}
    // file: tests/test_pet.py
    def test_it(pet): pet.feed()
    // file: tests/test_others.py
    def test_it(awaited, written, pet): awaited.feed(); written.feed()
  `,
  );
  workspace.write({ "tests/conftest.py": conftest("Cat") });
  await workspace.chooses({ "Cat.feed": "test_pet", "Dog.feed": "", "Hen.feed": "test_others", "Fox.feed": "test_others" });
  workspace.write({ "tests/conftest.py": conftest("Dog") });
  await workspace.chooses({ "Cat.feed": "", "Dog.feed": "test_pet" });
  workspace.write({ "tests/conftest.py": conftest("Dog").replace("fixture\ndef pet", 'fixture(name="other")\ndef pet') });
  await workspace.chooses({ "Dog.feed": "test_pet?" });
});

test("a string that is given to a patcher is a use of what it names", async (t) => {
  await workspaceOf(
    t,
    `
    // file: post/__init__.py
    // file: post/mail.py
    LIMIT = 3
    def send(): pass
    def sort(): pass
    class Van:
        def drive(self): pass
        def park(self): pass
    // file: post/pager.py
    def send(): pass
    // file: post/desk.py
    from post.mail import send
    // file: tests/test_mock.py
    from unittest.mock import patch
    from post import mail
    @patch("post.desk.send")
    def test_it(_):
        with patch.object(mail.Van, "drive"), patch.multiple("post.mail", LIMIT=1): pass
    // file: tests/test_monkey.py
    from post import mail
    def test_it(monkeypatch):
        monkeypatch.setattr("post.mail.Van.park", None)
        monkeypatch.setattr(mail, "LIMIT", 2)
    // file: tests/test_mocker.py
    from post import mail
    def test_it(mocker):
        mocker.patch("post.pager.send")
        mocker.spy(mail, "sort")
  `,
  ).chooses({
    "post/mail.py#send": "test_mock",
    "post/pager.py#send": "test_mocker",
    drive: "test_mock",
    park: "test_monkey",
    LIMIT: "test_mock test_monkey",
    sort: "test_mocker",
  });
});
