// Lowers the templates of Django, Jinja, Nunjucks and Twig, which share `{{ … }}` and `{% … %}`.
// https://docs.djangoproject.com/en/stable/ref/templates/builtins/, https://jinja.palletsprojects.com/en/stable/templates/
// and https://twig.symfony.com/doc/3.x/templates.html
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import { type NodeId, TemplateStep } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import { type Dialect, Expressions } from "./expressions.js";
import { type Token, Tokens } from "./tokens.js";
import { Implied, TemplateWriter } from "./writer.js";

/** An opening with no end takes the rest, so that no text is searched twice. But styles also write `{#`. */
const HOLE =
  /\{#.{0,4000}?#\}|\{%-?\s*(comment|verbatim|raw)\b.*?(?:\{%-?\s*end\1\b|$)|\{\{.*?(?:\}\}(?!\})|$)|\{%.*?(?:%\}|$)/gs;
/** A macro that comes from its own file. */
const HERE = "";
/** Each filter is looked for in all that are loaded. */
const MAX_LIBRARIES = 40;

export function lowerBraces(facts: FactsBuilder): void {
  new Braces(facts).lower();
}

class Braces implements Dialect {
  private out: TemplateWriter;
  /** The libraries that `load` has named, the last first. */
  private libraries: string[] = [];
  /** By local name: the template whose macros are its members. */
  private readonly modules = new Map<string, string>([["_self", HERE]]);
  private readonly macros = new Map<string, { readonly template: string; readonly name: string }>();
  /** The macro that is open, and the writer of the code around it. */
  private macro: { readonly draft: Draft; readonly outer: TemplateWriter } | undefined = undefined;

  constructor(private readonly facts: FactsBuilder) {
    this.out = new TemplateWriter(facts);
    for (const [, name] of facts.text.matchAll(/\{%[-+~]?\s*macro\s+(\w+)/g)) this.macros.set(name, { template: HERE, name });
  }

  lower(): void {
    const { facts } = this;
    for (const { 0: code, 1: skipped, index } of facts.text.matchAll(HOLE)) {
      const inner = skipped ? null : /^\{[{%][-+~]?(.*?)[-+~]?[%}]\}$/ds.exec(code);
      if (!inner) continue;
      const [start, end] = inner.indices![1]!.map((at) => index + at);
      const reader = new Expressions(new Tokens(facts.text, start, end), this.out, this);
      const owner = this.macro?.draft ?? facts.file;
      facts.at(owner.ownScope, owner, () => {
        if (code[1] === "%") this.lowerTag(reader, index, index + code.length);
        reader.rest();
      });
    }
  }

  filterKeys(name: string): string[] {
    return this.keysOf("filter", name);
  }

  special({ text, start }: Token, reader: Expressions): NodeId | undefined {
    const { tokens } = reader;
    const module = this.modules.get(text);
    if (module !== undefined && tokens.take(".")) return this.callMacro(module, tokens.peek().text, tokens.next().start, reader);
    if (!tokens.has("(")) return undefined;
    const macro = this.macros.get(text);
    if (macro) return this.callMacro(macro.template, macro.name, start, reader);
    if (text !== "include") return undefined;
    tokens.next();
    const given = reader.enclosed();
    const passesOn = !given.named.some(([name]) => name === "with_context");
    this.out.include(Implied.include, given.positional[0], reader.entriesOf(given), passesOn, start);
    return 0;
  }

  private keysOf(sort: string, name: string): string[] {
    return [...this.libraries.map((library) => `${sort} ${library}.${name}`), `${sort} ${name}`];
  }

  private lowerTag(reader: Expressions, tagStart: number, tagEnd: number): void {
    const { tokens } = reader;
    const { out } = this;
    const { text: tag, start } = tokens.next();
    switch (tag) {
      case "extends":
        return out.include(Implied.extend, reader.expression(), [], true, start);
      case "include":
      case "embed":
      case "use":
        return this.lowerInclude(reader, start);
      case "import":
      case "from":
        return this.lowerImport(tokens, tag);
      case "load":
        return this.lowerLoad(tokens);
      case "macro":
        return this.openMacro(reader, tagStart);
      case "endmacro":
        return this.closeMacro(tagEnd);
      case "for":
        return this.lowerLoop(reader);
      case "with":
      case "blocktrans":
      case "blocktranslate":
        tokens.take("trimmed");
        tokens.take("with", "count");
        out.open();
        return this.lowerAssignments(reader);
      case "endfor":
      case "endwith":
      case "endblocktrans":
      case "endblocktranslate":
        return out.close();
      case "set": {
        const names = tokens.names();
        return out.bindEach(names, tokens.take("=") ? reader.expression() : 0);
      }
      case "filter":
      case "apply":
        return void reader.after((out.shared(tokens.peek().text, this.filterKeys(tokens.peek().text), tokens.next().start), 0));
      case "block":
      case "endblock":
        return void tokens.next();
      case "if":
      case "elif":
      case "elseif":
      case "else":
        return;
      default: {
        const result = /^end/.test(tag) ? 0 : out.shared(tag, this.keysOf("tag", tag), start);
        reader.arguments("as");
        if (tokens.take("as")) out.bind(tokens.next().text, result);
      }
    }
  }

  private lowerInclude(reader: Expressions, offset: number): void {
    const { tokens } = reader;
    const name = reader.expression();
    while (tokens.take("ignore", "missing", "with", "context"));
    const given = reader.arguments("only", "without");
    this.out.include(Implied.include, name, reader.entriesOf(given), !tokens.take("only", "without"), offset);
  }

  private lowerImport(tokens: Tokens, tag: string): void {
    const source = tokens.next();
    const template = source.sort === "string" ? source.text.replace(/^@\w+\//, "") : HERE;
    if (source.sort !== "string" && source.text !== "_self") return;
    if (template) this.out.include(Implied.include, this.facts.constant(0, template), [], false, source.start);
    if (tag === "import") return void (tokens.take("as") && this.modules.set(tokens.next().text, template));
    tokens.take("import");
    do {
      const { text: name } = tokens.next();
      this.macros.set(tokens.take("as") ? tokens.next().text : name, { template, name });
    } while (tokens.take(","));
  }

  private lowerLoad(tokens: Tokens): void {
    const names: string[] = [];
    while (!tokens.isDone) {
      if (tokens.take("from")) names.length = 0;
      else names.push(tokens.take(".") ? `${names.pop()}.${tokens.next().text}` : tokens.next().text);
    }
    this.libraries = [...new Set([...names.reverse(), ...this.libraries])].slice(0, MAX_LIBRARIES);
  }

  private lowerLoop(reader: Expressions): void {
    const { tokens, out } = reader;
    const names = tokens.names();
    tokens.take("in");
    const item = out.step(TemplateStep.element, reader.binary());
    out.open();
    // Twig's first name is the key, where the others take each item apart.
    if (this.facts.path.endsWith(".twig")) names.forEach((name, index) => out.bind(name, index === names.length - 1 ? item : 0));
    else out.bindEach(names, item);
  }

  private lowerAssignments(reader: Expressions): void {
    const { tokens, out } = reader;
    const given = reader.arguments("as");
    for (const [name, value] of reader.entriesOf(given)) out.bind(name, value);
    if (tokens.take("as")) out.bind(tokens.next().text, given.positional.at(-1) ?? 0);
  }

  /** A parameter is given by its name or by its position. */
  private openMacro({ tokens }: Expressions, start: number): void {
    const { facts } = this;
    if (this.macro || tokens.peek().sort !== "name") return;
    const name = tokens.next();
    const parameters: string[] = [];
    for (let previous = tokens.next(); !tokens.isDone; previous = tokens.next())
      if (previous.sort === "sign" && "(,".includes(previous.text) && tokens.peek().sort === "name")
        parameters.push(tokens.peek().text);
    const signature = `macro ${facts.text.slice(name.start, tokens.peek().start).trim()}`;
    const draft = facts.declare("macro", name.text, name.start, { start, end: facts.text.length, signature });
    this.macro = { draft, outer: this.out };
    const out = (this.out = new TemplateWriter(facts));
    facts.inside(draft, () =>
      parameters.forEach((parameter, index) =>
        out.bind(parameter, facts.union([out.name(parameter, UNWRITTEN), out.name(String(index), UNWRITTEN)])),
      ),
    );
  }

  private closeMacro(end: number): void {
    if (!this.macro) return;
    this.macro.draft.end = end;
    this.out = this.macro.outer;
    this.macro = undefined;
  }

  private callMacro(template: string, name: string, offset: number, reader: Expressions): NodeId {
    const { facts } = this;
    const macro = facts.inTemplate(TemplateStep.macro, name, template ? [facts.constant(0, template)] : [], offset);
    const { positional = [], named = [] } = reader.tokens.take("(") ? reader.enclosed() : {};
    const entries = [...positional.map((value, index) => [String(index), value] as const), ...named];
    facts.implied(Implied.macro, [macro, this.out.record(entries)], offset);
    return 0;
  }
}
