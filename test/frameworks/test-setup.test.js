// What the runners of other languages run around a test, by the tests that a change to it selects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workspaceOf } from "../support/chosen-tests.js";

const script = (name) => `import { ${name} } from "../app.js";\n    ${name}();`;
const CASE = 'it("works", () => {});';

test("Jest runs its set-up files for the tests under its settings", async (t) => {
  const workspace = workspaceOf(
    t,
    `
    // file: app.js
    export function early() {}
    export function once() {}
    export function each() {}
    export function inner() {}
    export function idle() {}
    // file: jest.config.js
    const after = [require.resolve("./support/each")];
    module.exports = {
      // setupFiles: ["./support/idle.js"],
      setupFiles: ["dotenv/config", "<rootDir>/support/early.js"],
      setupFilesAfterEnv: [...after],
      globalSetup: path.join(__dirname, "support", "once.js"),
    };
    // file: support/early.js
    ${script("early")}
    // file: support/idle.js
    ${script("idle")}
    // file: support/each.js
    import { each } from "../app.js";
    beforeEach(() => each());
    // file: support/once.js
    import { once } from "../app.js";
    export default async function start() { once(); }
    // file: test/a.test.js
    ${CASE}
    // file: part/package.json
    { "jest": { "rootDir": "src", "setupFiles": ["<rootDir>/../inner.js"] } }
    // file: part/inner.js
    ${script("inner")}
    // file: part/src/b.test.js
    ${CASE}
  `,
  );
  await workspace.chooses({
    "app.js#early": "a b",
    "app.js#once": "a b",
    "app.js#each": "a b",
    "app.js#inner": "b",
    "app.js#idle": "",
  });
  assert.deepEqual(await workspace.unused(), []);
  workspace.write({ "jest.config.js": 'module.exports = { setupFiles: ["./support/idle.js"] };\n' });
  await workspace.chooses({ "app.js#early": "", "app.js#idle": "a b" });
});

test("Vitest, Mocha and a script's options name set-up files too", async (t) => {
  await workspaceOf(
    t,
    `
    // file: app.js
    export function forVitest() {}
    export function forMocha() {}
    export function forScript() {}
    export function forRoot() {}
    // file: v/vitest.config.ts
    export default defineConfig({ test: { globalSetup: "./global" } });
    // file: v/global.ts
    import { forVitest } from "../app.js";
    export function teardown() { forVitest(); }
    // file: v/v.test.ts
    ${CASE}
    // file: m/.mocharc.yml
    require:
      - ts-node/register
      - hooks.js
    // file: m/hooks.js
    import { forMocha } from "../app.js";
    export const mochaHooks = { beforeEach() { forMocha(); } };
    // file: m/test/m.js
    ${CASE}
    // file: m/test/root.js
    import { forRoot } from "../../app.js";
    before(() => forRoot());
    // file: s/package.json
    { "scripts": { "test": "mocha --require env test/", "start": "node -r ./other.js ." } }
    // file: s/env.js
    ${script("forScript")}
    // file: s/other.js
    ${script("forMocha")}
    // file: s/test/s.js
    ${CASE}
  `,
  ).chooses({ "app.js#forVitest": "v", "app.js#forMocha": "m", "app.js#forScript": "s", "app.js#forRoot": "m" });
});

test("a mocked module and a member that is spied on are used", async (t) => {
  await workspaceOf(
    t,
    `
    // file: mail.ts
    export function send() {}
    export class Van { drive() {} park() {} }
    // file: clock.ts
    export const ZONE = 1;
    // file: __mocks__/clock.ts
    import { fake } from "../fakes";
    fake();
    // file: fakes.ts
    export function fake() {}
    // file: test/mocks.test.ts
    jest.mock("../clock");
    ${CASE}
    // file: test/spies.test.ts
    import { vi } from "vitest";
    import * as mail from "../mail";
    it("spies", () => { vi.spyOn(mail, "send"); vi.spyOn(mail.Van.prototype, "drive"); });
    // file: test/stubs.test.ts
    import sinon from "sinon";
    import { Van } from "../mail";
    it("stubs", () => { sinon.stub(new Van(), "park"); });
  `,
  ).chooses({ send: "spies", drive: "spies", park: "stubs", "clock.ts": "mocks", "fakes.ts#fake": "mocks" });
});

test("RSpec runs required files, their hooks, and the shared groups that a spec names", async (t) => {
  await workspaceOf(
    t,
    `
    // file: .rspec
    --color
    --require spec_helper
    // file: lib/shop.rb
    module Shop
      def self.reset; end
      def self.total; end
      def self.login; end
      def self.clean; end
      def self.tagged; end
    end
    // file: spec/spec_helper.rb
    Dir[File.join(__dir__, "support", "**", "*.rb")].each { |file| require file }
    RSpec.configure do |config|
      config.before(:each) { Shop.reset }
    end
    // file: spec/support/cleaning.rb
    RSpec.configure { |config| config.after { Shop.clean } }
    // file: spec/support/shared.rb
    RSpec.shared_examples "a till" do
      it("adds") { Shop.total }
    end
    RSpec.shared_context :signed_in do
      before { Shop.login }
    end
    // file: spec/till_spec.rb
    RSpec.describe "till" do
      it_behaves_like "a till"
    end
    // file: spec/user_spec.rb
    RSpec.describe "user" do
      include_context :signed_in
      it("works") { }
    end
  `,
  ).chooses({ reset: "till_spec user_spec", clean: "till_spec user_spec", total: "shared till_spec", login: "shared user_spec" });
});

test("PHPUnit runs its bootstrap file, its extensions, and the hooks of bases and traits", async (t) => {
  const workspace = workspaceOf(
    t,
    `
    // file: phpunit.xml.dist
    <phpunit bootstrap="tests/bootstrap.php"><extensions><bootstrap class="Tests\\Timer"/></extensions></phpunit>
    // file: src/app.php
    <?php function boot() {} function each_time() {} function once() {} function marked() {} function timed() {} function rows() {}
    // file: tests/bootstrap.php
    <?php boot();
    // file: tests/Timer.php
    <?php namespace Tests;
    class Timer implements \\PHPUnit\\Runner\\Extension\\Extension { public function bootstrap($a, $b, $c): void { timed(); } }
    // file: tests/Base.php
    <?php abstract class Base extends \\PHPUnit\\Framework\\TestCase {
      protected function setUp(): void { each_time(); }
      public static function setUpBeforeClass(): void { once(); }
    }
    // file: tests/Cleans.php
    <?php trait Cleans {
      /** @before */
      public function clean() { marked(); }
    }
    // file: tests/ATest.php
    <?php class ATest extends Base { public function testIt() {} }
    // file: tests/BTest.php
    <?php class BTest extends \\PHPUnit\\Framework\\TestCase { use Cleans; public function testIt() {} }
  `,
  );
  await workspace.chooses({ boot: "ATest BTest", timed: "ATest BTest", each_time: "ATest", once: "ATest", marked: "BTest" });
  assert.deepEqual(await workspace.unused(), ["rows"]);
});

test("Go runs TestMain and init for every test file of the folder", async (t) => {
  await workspaceOf(
    t,
    `
    // file: go.mod
    module shop
    // file: a/a.go
    package a
    func Open() {}
    func Early() {}
    func InSuite() {}
    // file: a/main_test.go
    package a
    import "testing"
    func TestMain(m *testing.M) { Open(); m.Run() }
    func init() { Early() }
    // file: a/outer_test.go
    package a_test
    import "testing"
    func TestOuter(t *testing.T) {}
    // file: b/b_test.go
    package b
    import "testing"
    func TestB(t *testing.T) {}
  `,
  ).chooses({ Open: "main_test outer_test", Early: "main_test outer_test" });
});

test("JUnit runs the hooks and tests of bases, and the extensions that a class names", async (t) => {
  const imports = "import org.junit.jupiter.api.*; import org.junit.jupiter.api.extension.*;";
  const workspace = workspaceOf(
    t,
    `
    // file: src/main/java/App.java
    public class App { static void each() {} static void once() {} static void shared() {} static void extended() {} static void rows() {} static void auto() {} }
    // file: src/test/java/Base.java
    ${imports}
    abstract class Base {
      @BeforeEach void open() { App.each(); }
      @BeforeAll static void start() { App.once(); }
      void reopen() { open(); }
    }
    // file: src/test/java/Contract.java
    ${imports}
    interface Contract { @Test default void holds() { App.shared(); } }
    // file: src/test/java/Db.java
    ${imports}
    class Db implements BeforeEachCallback { public void beforeEach(ExtensionContext c) { App.extended(); } }
    // file: src/test/java/WithDb.java
    ${imports}
    @ExtendWith(Db.class) @interface WithDb {}
    // file: src/test/java/Rows.java
    class Rows { static int[] all() { App.rows(); return null; } }
    // file: src/test/java/ATest.java
    ${imports}
    class ATest extends Base { @Test void works() {} }
    // file: src/test/java/BTest.java
    ${imports}
    @ExtendWith(Db.class) class BTest implements Contract {}
    // file: src/test/java/CTest.java
    ${imports}
    import org.junit.jupiter.params.provider.MethodSource;
    @WithDb class CTest { @MethodSource("Rows#all") void works(int row) {} }
  `,
  );
  await workspace.chooses({ each: "ATest", once: "ATest", shared: "BTest Contract", extended: "BTest CTest", rows: "CTest?" });
});

test("xUnit, NUnit and MSTest run fixtures of a class, a collection, a namespace and an assembly", async (t) => {
  const workspace = workspaceOf(
    t,
    `
    // file: src/App.cs
    public class App { public static void Open() {} public static void Close() {} public static void Share() {} public static void Based() {} public static void Spaced() {} public static void Whole() {} }
    // file: tests/Db.cs
    public class Db : System.IDisposable { public Db() { App.Open(); } public void Dispose() { App.Close(); } }
    // file: tests/Pool.cs
    using Xunit;
    public class Pool { public Pool() { App.Share(); } }
    [CollectionDefinition("pool")] public class Pooled : ICollectionFixture<Pool> {}
    // file: tests/Base.cs
    public abstract class Base { protected Base() { App.Based(); } }
    // file: tests/ATests.cs
    using Xunit;
    public class ATests : IClassFixture<Db> { [Fact] public void Works() {} }
    // file: tests/BTests.cs
    using Xunit;
    [Collection("pool")] public class BTests : Base { [Fact] public void Works() {} }
    // file: tests/Setup.cs
    using NUnit.Framework;
    namespace Shop.Slow { [SetUpFixture] public class Setup { [OneTimeSetUp] public void Start() { App.Spaced(); } } }
    // file: tests/Hooks.cs
    using Microsoft.VisualStudio.TestTools.UnitTesting;
    public class Hooks { [AssemblyInitialize] public static void Start(TestContext c) { App.Whole(); } }
    // file: tests/CTests.cs
    using NUnit.Framework;
    namespace Shop.Slow.Deep { public class CTests { [Test] public void Works() {} } }
  `,
  );
  await workspace.chooses({
    Open: "ATests",
    Close: "ATests",
    Share: "BTests",
    Based: "BTests",
    Spaced: "CTests",
    Whole: "ATests BTests CTests",
  });
});
