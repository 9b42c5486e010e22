// Reads what pytest's decorators and variables say of a file's functions. It is kept as details, and so in the file's surface,
// since the types of other files' parameters depend on it.
import type { Draft } from "../../facts/builder.js";
import type { Syntax } from "../../syntax/tree.js";
import { detailsOf, setDetails } from "./details.js";
import type { Frame, PythonExtractor } from "./extractor.js";
import { keywordArgument, stringAt } from "./literals.js";

const FIXTURE = /(?:^|\.)_?pytest\w*\.(?:\w+\.)?(?:\w+_)?fixture$/;
const PATCH = /(?:^|\.)mock\.patch(\.object)?$/;
const HOLDS_STATEMENTS = /^(?:block|expression_statement|(?:if|try|with)_statement|\w+_clause)$/;

/** Most files show at a glance that they have nothing to read. */
export const mayHaveTestMarks = (source: string): boolean => source.includes("pytest") || source.includes("@patch");

export class TestMarks {
  /** By the name that an import gives: the full name. */
  private readonly imported = new Map<string, string>();
  /** The variables that hold a mark, such as `each_size = pytest.mark.parametrize(…)`. */
  private readonly held = new Map<string, Syntax>();

  /** `frames` are those of the file's functions and classes, by the offsets of their names. */
  constructor(
    private readonly python: PythonExtractor,
    private readonly frames: ReadonlyMap<number, Frame>,
  ) {}

  read(block: Syntax, holder: Draft): void {
    const { tree } = this.python;
    for (const node of tree.children(block)) {
      const type = tree.type(node);
      if (type.endsWith("_definition")) this.readDefinition(node);
      else if (type.endsWith("assignment")) this.readAssignment(node, holder);
      else if (type === "import_statement" || type === "import_from_statement") this.readImport(node);
      else if (HOLDS_STATEMENTS.test(type)) this.read(node, holder);
    }
  }

  private readImport(node: Syntax): void {
    const { tree } = this.python;
    const module = tree.field(node, "module_name");
    for (const item of tree.fields(node, "name")) {
      const name = tree.text(tree.field(item, "name") || item);
      this.imported.set(tree.text(tree.field(item, "alias") || item), module ? `${tree.text(module)}.${name}` : name);
    }
  }

  private readAssignment(node: Syntax, holder: Draft): void {
    const { tree } = this.python;
    const [name, value] = [tree.text(tree.field(node, "left")), tree.field(node, "right")];
    if (name === "pytest_plugins")
      setDetails(holder, { plugins: [...(detailsOf(holder).plugins ?? []), ...this.wordsIn(value)] });
    else if (name === "pytestmark") this.supply(holder, this.itemsOf(value));
    else if (tree.type(value) === "call") this.held.set(name, value);
  }

  private readDefinition(whole: Syntax): void {
    const { tree } = this.python;
    const node = tree.field(whole, "definition") || whole;
    const frame = this.frames.get(tree.start(tree.field(node, "name")));
    if (!frame) return;
    const marks = tree.childrenOfType(whole, "decorator").map((decorator) => tree.first(decorator));
    this.supply(frame.draft, marks, frame);
    if (tree.type(node) === "class_definition") return this.read(tree.field(node, "body"), frame.draft);
    const mark = marks.map((written) => this.markAt(written)).find((written) => FIXTURE.test(this.nameOf(written)));
    if (!mark) return;
    const autouse = keywordArgument(tree, mark, "autouse");
    setDetails(frame.draft, {
      isFixture: true,
      fixtureName: stringAt(tree, keywordArgument(tree, mark, "name")) ?? "",
      isAutouse: autouse !== 0 && tree.type(autouse) !== "false",
      yields: frame.yields !== undefined,
    });
  }

  /** Notes the parameters that these marks give values to, which then name no fixture. */
  private supply(holder: Draft, marks: readonly Syntax[], frame?: Frame): void {
    const { tree } = this.python;
    const names = [...(detailsOf(holder).suppliedNames ?? [])];
    const open = [...(frame?.variables.values() ?? [])]
      .filter(({ draft }) => draft.kind === "parameter" && draft.name !== frame!.receiver?.name)
      .map(({ draft }) => draft.name);
    for (const mark of marks.map((written) => this.markAt(written))) {
      const name = this.nameOf(mark);
      const all = tree.children(tree.field(mark, "arguments"));
      const positional = all.filter((argument) => tree.type(argument) !== "keyword_argument");
      const patch = PATCH.exec(name);
      if (patch && positional.length < (patch[1] ? 3 : 2) && !keywordArgument(tree, mark, "new"))
        names.push(...open.splice(0, 1));
      if (!name.endsWith("mark.parametrize")) continue;
      const indirect = keywordArgument(tree, mark, "indirect") || (positional[2] ?? 0);
      const passedOn = this.wordsIn(indirect);
      const written = this.wordsIn(keywordArgument(tree, mark, "argnames") || (positional[0] ?? 0));
      if (tree.type(indirect) !== "true") names.push(...written.filter((one) => !passedOn.includes(one)));
    }
    if (names.length) setDetails(holder, { suppliedNames: names });
  }

  private markAt(written: Syntax): Syntax {
    return (this.python.tree.type(written) === "identifier" && this.held.get(this.python.tree.text(written))) || written;
  }

  /** The full name of a decorator, whether or not it is called. */
  private nameOf(mark: Syntax): string {
    const { tree } = this.python;
    const path = this.python.pathOf(tree.type(mark) === "call" ? tree.firstToken(mark) : mark);
    return path.replace(/^\w+/, (first) => this.imported.get(first) ?? first);
  }

  private itemsOf(node: Syntax): Syntax[] {
    const { tree } = this.python;
    return !node
      ? []
      : /^(?:list|tuple|expression_list|parenthesized_expression)$/.test(tree.type(node))
        ? tree.children(node)
        : [node];
  }

  /** The names in a string that commas divide, or in a list of strings. */
  private wordsIn(node: Syntax): string[] {
    return this.itemsOf(node).flatMap((item) => stringAt(this.python.tree, item)?.match(/[\w.]+/g) ?? []);
  }
}
