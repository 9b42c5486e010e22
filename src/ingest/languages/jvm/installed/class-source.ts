// Spells a compiled class as Java source without bodies, so that the one extractor of Java reads it.
import { folderOf, nameOf } from "../../../../base/paths.js";
import { Access, type ClassFile, type Member } from "./class-file.js";

const PRIMITIVES: Readonly<Record<string, string>> = {
  B: "byte",
  C: "char",
  D: "double",
  F: "float",
  I: "int",
  J: "long",
  S: "short",
  Z: "boolean",
  V: "void",
};
const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const IMPLIED_BASE = /^(?:Object|Annotation|Enum<.*)$/;
/** Only damaged files nest types or classes this deep. */
const MAX_DEPTH = 32;

const dotted = (binary: string): string => binary.replaceAll("/", ".");
const isVisible = ({ access, name }: { access: number; name: string }): boolean =>
  (access & (Access.public | Access.protected)) !== 0 && !(access & Access.synthetic) && IDENTIFIER.test(name);

/** `load` gives the classes that are nested in it, by their binary names. */
export function spellClass(top: ClassFile, load: (name: string) => ClassFile | undefined): string {
  const speller = new Speller(top, load);
  const lines = speller.declaration(top, nameOf(top.name), top.access, 0);
  const home = folderOf(top.name);
  const imports = [...speller.imported.values()].filter((name) => name && name !== top.name).sort();
  const head = [...(home ? [`package ${dotted(home)};`] : []), ...imports.map((name) => `import ${dotted(name)};`)];
  return `${[...head, "", ...lines].join("\n")}\n`;
}

class Speller {
  /** The class that each simple name stands for, or "" where a nested one may hide it. */
  readonly imported = new Map<string, string>();
  private file: ClassFile;
  /** What is left of the signature that is being read. */
  private rest = "";

  constructor(
    top: ClassFile,
    private readonly load: (name: string) => ClassFile | undefined,
  ) {
    this.file = top;
    for (const { name } of top.nested.values()) this.imported.set(name, "");
    this.imported.set(nameOf(top.name), top.name);
  }

  declaration(file: ClassFile, name: string, access: number, depth: number): string[] {
    this.file = file;
    this.rest = file.signature;
    const isInterface = (access & Access.interface) !== 0;
    const isEnum = (access & Access.enum) !== 0;
    const keyword = access & Access.annotation ? "@interface" : isInterface ? "interface" : isEnum ? "enum" : "class";
    const parameters = this.typeParameters();
    const [base, ...interfaces] = this.typesUntil("");
    const clause = (word: string, types: readonly string[]): string => {
      const written = types.filter((type) => type && !IMPLIED_BASE.test(type));
      return written.length ? ` ${word} ${written.join(", ")}` : "";
    };
    const bases = clause("extends", [base]) + clause(isInterface ? "extends" : "implements", interfaces);
    const shown = keyword === "class" ? access : access & ~(Access.abstract | Access.final);
    const fields = file.fields.filter(isVisible);
    const constants = fields.filter((field) => field.access & Access.enum);
    const hasOuter = depth > 0 && !(access & Access.static);
    const members = [
      ...(isEnum ? [`${constants.map((constant) => constant.name).join(", ")};`] : []),
      ...fields.filter((field) => !constants.includes(field)).map((field) => this.field(field)),
      ...file.methods.flatMap((method) => this.method(method, name, hasOuter) ?? []),
    ];
    for (const [binary, inner] of file.nested) {
      // A class that is not public may still pass on its members.
      const isOwn = inner.outer === file.name && binary.length > file.name.length && depth < MAX_DEPTH;
      const nested = isOwn && !(inner.access & (Access.private | Access.synthetic)) ? this.load(binary) : undefined;
      if (nested?.name === binary) members.push(...this.declaration(nested, inner.name, inner.access, depth + 1));
    }
    return [`${modifiers(file, shown)}${keyword} ${name}${parameters}${bases} {`, ...members.map((line) => `  ${line}`), "}"];
  }

  private field(field: Member): string {
    this.rest = field.signature;
    return `${modifiers(field, field.access)}${this.type()} ${field.name};`;
  }

  private method(method: Member, owner: string, hasOuter: boolean): string | undefined {
    const { access } = method;
    const isConstructor = method.name === "<init>";
    if (!isVisible({ access, name: isConstructor ? owner : method.name })) return undefined;
    this.rest = method.signature;
    const generics = this.typeParameters();
    this.take("(");
    // The constructor of an inner class takes the outer object first, which only a generic signature leaves out.
    const hidden = Number(isConstructor && hasOuter);
    const types = this.typesUntil(")").slice(method.isGeneric ? 0 : hidden);
    const parameters = types.map((type, i) => {
      const name = method.parameterNames[i + hidden] ?? "";
      const isRest = access & Access.varargs && i === types.length - 1;
      return `${isRest ? type.replace(/\[\]$/, "...") : type} ${IDENTIFIER.test(name) ? name : `arg${i}`}`;
    });
    const head = isConstructor ? owner : `${this.type()} ${method.name}`;
    const isInInterface = (this.file.access & Access.interface) !== 0;
    const isDefault = isInInterface && !(access & (Access.abstract | Access.static));
    const words = modifiers(method, isInInterface ? access & ~Access.abstract : access) + (isDefault ? "default " : "");
    return `${words}${generics && `${generics} `}${head}(${parameters.join(", ")})${access & Access.abstract ? ";" : " {}"}`;
  }

  private typeParameters(): string {
    if (!this.take("<")) return "";
    const parameters: string[] = [];
    while (this.rest && !this.take(">")) {
      const name = this.upTo(/:|$/);
      const bounds: string[] = [];
      while (this.take(":")) if (this.rest[0] !== ":") bounds.push(this.type());
      const written = bounds.filter((bound) => bound !== "Object");
      parameters.push(written.length ? `${name} extends ${written.join(" & ")}` : name);
    }
    return `<${parameters.join(", ")}>`;
  }

  private typesUntil(closer: string, depth: number = 0): string[] {
    const types: string[] = [];
    while (this.rest && !(closer && this.take(closer))) types.push(this.type(depth));
    return types;
  }

  private type(depth: number = 0): string {
    const [tag] = this.rest;
    this.rest = depth < MAX_DEPTH ? this.rest.slice(1) : "";
    if (!this.rest && tag !== "*") return PRIMITIVES[tag] ?? "Object";
    if (tag === "*") return "?";
    if (tag === "[") return `${this.type(depth + 1)}[]`;
    if (tag === "+" || tag === "-") return `? ${tag === "+" ? "extends" : "super"} ${this.type(depth + 1)}`;
    if (tag !== "L" && tag !== "T") return PRIMITIVES[tag] ?? "Object";
    const first = this.upTo(/[<;.]|$/);
    let type = tag === "T" ? first : this.nameFor(first);
    for (;;) {
      if (this.take("<")) type += `<${this.typesUntil(">", depth + 1).join(", ")}>`;
      if (!this.take(".")) break;
      type += `.${this.upTo(/[<;.]|$/)}`;
    }
    this.take(";");
    return type;
  }

  private nameFor(binary: string): string {
    const inner = this.file.nested.get(binary);
    if (inner && inner.outer.length < binary.length) return `${this.nameFor(inner.outer)}.${inner.name}`;
    const simple = nameOf(binary);
    if (!this.imported.has(simple)) this.imported.set(simple, binary);
    return this.imported.get(simple) === binary ? simple : dotted(binary);
  }

  private take(token: string): boolean {
    if (!this.rest.startsWith(token)) return false;
    this.rest = this.rest.slice(1);
    return true;
  }

  private upTo(end: RegExp): string {
    const text = this.rest.slice(0, this.rest.search(end));
    this.rest = this.rest.slice(text.length);
    return text;
  }
}

function modifiers({ isDeprecated }: Member, access: number): string {
  const words = (["public", "protected", "abstract", "static", "final"] as const).filter((word) => access & Access[word]);
  return [...(isDeprecated ? ["@Deprecated"] : []), ...words, ""].join(" ");
}
