// What a runner finds by reflecting on a test class: its hooks, the tests that it inherits, and the extensions and fixtures
// that it names. Names are taken as written, which is telling enough inside a test class.
// https://docs.junit.org/current/user-guide/, https://xunit.net/docs/shared-context and https://docs.nunit.org/
import { anyOf } from "../../bind/conventions.js";
import { partsOf, writtenBases } from "../../bind/hierarchy.js";
import { projectOf } from "../../bind/sight.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, list } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag, isTypeLike } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";
import { annotationsOn, lineageOf, methodsOf, typesIn } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import { runFor } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";

/** How the runners of one family of languages know what to run. A mark is an annotation or an attribute. */
interface Runners {
  readonly family: string;
  readonly testNames?: RegExp;
  readonly testMarks?: RegExp;
  readonly hookNames: RegExp;
  readonly hookMarks?: RegExp;
  /** The hooks that run once for all the tests of a project. */
  readonly projectMarks?: RegExp;
  /** The marks whose arguments, and the generic bases whose type arguments, are classes that the runner makes. */
  readonly extensionMarks?: RegExp;
  readonly fixtureBases?: RegExp;
  /** What it calls on those. */
  readonly callbacks?: RegExp;
  /** The mark of a class that sets up a named collection of tests, and the mark of a class in it. */
  readonly collectionMarks?: readonly [string, string];
  /** The mark of a class whose hooks run for all the tests in and under its namespace. */
  readonly namespaceMark?: string;
}

const RUNNERS: readonly Runners[] = [
  {
    family: "python",
    testNames: /^test|^runTest$/,
    hookNames: anyOf("(?:setUp|tearDown)(?:Class)? setUpTestData async(?:SetUp|TearDown) (?:setup|teardown)(?:_method|_class)?"),
  },
  { family: "ruby", testNames: /^test_/, hookNames: anyOf("(?:(?:before|after)_)?(?:setup|teardown)") },
  {
    family: "php",
    testNames: /^test/,
    testMarks: /^Test$/,
    hookNames: anyOf("setUp(?:BeforeClass)? tearDown(?:AfterClass)? assert(?:Pre|Post)Conditions onNotSuccessfulTest"),
    hookMarks: anyOf("(?:Before|After)(?:Class)? (?:Pre|Post)Condition"),
  },
  {
    family: "jvm",
    testMarks: anyOf("(?:Parameterized|Repeated)?Test TestFactory TestTemplate"),
    hookNames: anyOf("setUp tearDown"),
    hookMarks: anyOf("(?:Before|After)(?:Each|All|Class|Method|Test)? (?:Class)?Rule RegisterExtension DynamicPropertySource"),
    projectMarks: anyOf("(?:Before|After)Suite"),
    extensionMarks: anyOf("ExtendWith RunWith Listeners TestExecutionListeners ArgumentsSource SuiteClasses SelectClasses"),
    callbacks:
      /^(?:before|after|intercept|postProcess|preDestroy|prepare|handle|provide|evaluate|supports|resolveParameter|on[A-Z])/,
  },
  {
    family: "dotnet",
    testMarks: anyOf("Fact Theory Test TestCase TestCaseSource (?:Data)?TestMethod"),
    hookNames: anyOf("InitializeAsync Dispose(?:Async)?"),
    hookMarks: anyOf("(?:OneTime)?(?:SetUp|TearDown) (?:Test|Class)(?:Initialize|Cleanup)"),
    projectMarks: anyOf("Assembly(?:Initialize|Cleanup) ModuleInitializer"),
    extensionMarks: anyOf("ClassData TestCaseOrderer"),
    fixtureBases: /\bI(?:Class|Collection)Fixture$/,
    callbacks: anyOf("InitializeAsync Dispose(?:Async)? GetEnumerator"),
    collectionMarks: ["CollectionDefinition", "Collection"],
    namespaceMark: "SetUpFixture",
  },
];

const TEST_CLASS_NAME = /^Test|(?:Tests?|TestCase|Spec|IT)$/;

export const testClasses: readonly Framework[] = RUNNERS.map((runners) => ({
  name: "test classes",
  families: [runners.family],
  file(unit, out) {
    if (!isTestPath(unit.path)) return;
    for (const type of unit.decls) if (isTypeLike(type) && type.isTarget) new TestClass(type, runners, out).link();
  },
}));

const nameOfMark = ({ name }: Call): string => name.replace(/Attribute$/, "");

class TestClass {
  private readonly values: Values;
  private readonly project: string;
  private readonly namespace: string;

  constructor(
    private readonly type: Decl,
    private readonly runners: Runners,
    private readonly out: Wirer,
  ) {
    this.values = out.values;
    this.project = runners.projectMarks ? `setup ${projectOf(this.values.binder, type.unit)?.root || "."}` : "";
    this.namespace = type.unit.scopes[type.scope].namespace ?? "";
  }

  link(): void {
    const { type, runners, out, values } = this;
    const own = values.binder.contents(type);
    const isShared = this.serve(own);
    if (!isShared && !TEST_CLASS_NAME.test(type.name) && !own.some((member) => this.isTest(member))) return;
    const lineage = lineageOf(type, values);
    const hidden = new Set<string>();
    for (const member of lineage.flatMap((one) => partsOf(values.binder, one)).flatMap((part) => values.binder.contents(part))) {
      if (!member.isTarget) continue;
      const isNearest = hidden.size < hidden.add(member.name).size;
      const isHook =
        (isNearest && member.kind === "method" && runners.hookNames.test(member.name)) ||
        this.isMarked(member, runners.hookMarks);
      if (isHook) runFor(out, type, `hook ${member.name}`, [member]);
      else if (isNearest && member.unit !== type.unit && this.isTest(member)) runFor(out, type, `test ${member.name}`, [member]);
    }
    const marks = runners.extensionMarks
      ? this.withMetaMarks([...lineage, ...own].flatMap((decl) => annotationsOn(decl, values)))
      : [];
    for (const made of new Set([...this.extensions(marks), ...lineage.flatMap((one) => this.fixtures(one))])) {
      const callbacks = methodsOf(made, values).flatMap(([method]) => (runners.callbacks?.test(method.name) ? method : []));
      runFor(out, type, `fixture ${made.name}`, [made, ...callbacks]);
    }
    if (isShared || !this.project) return;
    const parts = runners.namespaceMark ? this.namespace.split(".").filter(Boolean) : [];
    for (let length = 0; length <= parts.length; length++) runFor(out, type, this.keyOf(parts.slice(0, length).join(".")));
    for (const name of this.collectionsIn(marks, 1)) runFor(out, type, this.keyOf(`collection ${name}`));
  }

  /** Offers what runs for other classes' tests. Returns whether the class is there for that alone. */
  private serve(members: readonly Decl[]): boolean {
    const { type, runners, out } = this;
    if (!this.project) return false;
    for (const member of members) if (this.isMarked(member, runners.projectMarks)) out.implement(this.project, member);
    const marks = this.values.annotationsOf(type);
    const keys = this.collectionsIn(marks, 0).map((name) => this.keyOf(`collection ${name}`));
    if (marks.some((mark) => nameOfMark(mark) === runners.namespaceMark)) keys.push(this.keyOf(this.namespace));
    for (const key of keys) out.implement(key, type);
    return keys.length > 0;
  }

  private keyOf(part: string): string {
    return part ? `${this.project} ${part}` : this.project;
  }

  /** A collection goes by a text, or by the name of the class that defines it. */
  private collectionsIn(marks: readonly Call[], side: 0 | 1): string[] {
    return marks
      .filter((mark) => nameOfMark(mark) === this.runners.collectionMarks?.[side])
      .flatMap((mark) => {
        const names = [
          ...constantsOf(mark.argument(0)),
          ...typesIn(list([...mark.positional, ...mark.typeArguments])).map(({ name }) => name),
        ];
        return side ? names : [...names, this.type.name];
      });
  }

  private isTest(member: Decl): boolean {
    const { testNames, testMarks } = this.runners;
    return (
      member.kind === "method" && (member.is(Flag.test) || !!testNames?.test(member.name) || this.isMarked(member, testMarks))
    );
  }

  private isMarked(member: Decl, marks: RegExp | undefined): boolean {
    return !!marks && this.values.annotationsOf(member).some((mark) => marks.test(nameOfMark(mark)));
  }

  /** With the marks on the workspace's own annotations among them. */
  private withMetaMarks(marks: readonly Call[]): Call[] {
    const all = [...marks];
    const seen = new Set<Decl>();
    for (const mark of all)
      for (const type of typesIn(mark.callee)) if (seen.size < seen.add(type).size) all.push(...this.values.annotationsOf(type));
    return all;
  }

  private extensions(marks: readonly Call[]): Decl[] {
    return marks
      .filter((mark) => this.runners.extensionMarks!.test(nameOfMark(mark)))
      .flatMap((mark) =>
        [...mark.positional, ...mark.argumentsNamed("value", "listeners"), ...mark.typeArguments].flatMap(typesIn),
      );
  }

  private fixtures(type: Decl): Decl[] {
    const { fixtureBases } = this.runners;
    return (fixtureBases ? writtenBases(this.values.binder, type) : []).flatMap((base) => {
      if (base.kind !== "external" && base.kind !== "instance") return [];
      const args = fixtureBases!.test(base.kind === "external" ? base.name : base.decl.name) ? base.args : [];
      return args.flatMap((made) => (made.kind === "instance" && made.decl.isTarget ? made.decl : []));
    });
  }
}
