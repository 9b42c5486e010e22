// Random edits that work on any language, because they go by the graph and by text. Many leave code that would not compile,
// as an editor does between two saves.
import fs from "node:fs";
import path from "node:path";

/** Edits pile up in the files that were touched last, where they can affect each other. */
const RECENT_FILES = 6;

/** Gives numbers in [0, 1). */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
}

export class Editor {
  #touched = [];
  #recent = [];
  #originals = new Map();
  #count = 0;

  constructor(root, random) {
    this.root = root;
    this.random = random;
  }

  /** Makes one edit. Returns what it did, and the paths that a watcher would report. */
  edit(graph) {
    this.graph = graph;
    this.#touched = [];
    if (!graph.files().length && !this.#originals.size) throw new Error(`${this.root} holds no source file to edit.`);
    for (;;) {
      const [name, apply] = this.pick(Object.entries(EDITS));
      const file = this.pickFile();
      const detail = file ? apply(this, file) : EDITS.undo(this);
      if (!this.#touched.length) continue;
      this.#recent = [...this.#touched, ...this.#recent].slice(0, RECENT_FILES);
      return { description: `${name} ${this.#touched.join(" ")}${detail ? ` (${detail})` : ""}`, paths: this.#touched };
    }
  }

  pick(items) {
    return items[Math.floor(this.random() * items.length)];
  }

  pickFile() {
    const recent = this.random() < 0.3 && this.graph.file(this.pick(this.#recent));
    return recent || this.pick(this.graph.files());
  }

  /** Prefers a symbol that other files use, since only those can leave a stale edge. */
  pickSymbol(file) {
    const symbols = [...file.symbols].slice(1);
    const shared = symbols.filter((ref) => this.graph.referencesTo(ref).some((reference) => reference.file !== file.path));
    const ref = this.pick(shared.length && this.random() < 0.8 ? shared : symbols);
    return ref === undefined ? undefined : this.graph.symbol(ref);
  }

  /** A new name, or one that is taken, of that kind if there is one. */
  pickName(kind) {
    const other = this.random() < 0.7 && this.pickFile();
    const refs = other ? [...other.symbols].slice(1).filter((ref) => /^\w+$/.test(this.graph.name(ref))) : [];
    const ref = this.pick(refs.filter((candidate) => this.graph.kind(candidate) === kind)) ?? this.pick(refs);
    return ref === undefined ? this.newName() : this.graph.name(ref);
  }

  newName() {
    return `fresh${++this.#count}`;
  }

  pickEdited() {
    return this.pick([...this.#originals]);
  }

  read(file) {
    const absolute = path.join(this.root, file);
    return fs.existsSync(absolute) ? fs.readFileSync(absolute, "utf8") : undefined;
  }

  /** With no text, deletes the file. */
  write(file, text) {
    const absolute = path.join(this.root, file);
    if (!this.#originals.has(file)) this.#originals.set(file, this.read(file));
    if (text === this.#originals.get(file)) this.#originals.delete(file);
    fs.mkdirSync(path.dirname(absolute), { recursive: true });
    if (text === undefined) fs.rmSync(absolute, { force: true });
    else fs.writeFileSync(absolute, text);
    this.#touched.push(file);
  }

  editLines(file, change) {
    const lines = this.read(file).split("\n");
    const result = change(lines);
    this.write(file, lines.join("\n"));
    return result;
  }

  replaceName({ file, line, column, name }, replacement) {
    this.editLines(file, (lines) => {
      const text = lines[line - 1] ?? "";
      lines[line - 1] = text.slice(0, column - 1) + replacement + text.slice(column - 1 + name.length);
    });
    return `${name} to ${replacement} on line ${line}`;
  }

  cut({ file, startLine, endLine }) {
    return this.editLines(file, (lines) => lines.splice(startLine - 1, endLine - startLine + 1));
  }

  /** A watcher may report a folder alone. */
  reportAs(paths) {
    this.#touched = paths;
  }
}

const withSymbol = (apply) => (editor, file) => {
  const symbol = editor.pickSymbol(file);
  return symbol && (apply(editor, symbol) ?? symbol.id);
};

const replaceReference = (isWanted) =>
  withSymbol((editor, symbol) => {
    const reference = editor.pick(editor.graph.referencesFrom(symbol.ref).filter((candidate) => isWanted(candidate, symbol)));
    return reference && editor.replaceName(reference, editor.pickName(reference.to >= 0 && editor.graph.kind(reference.to)));
  });

function placeFor(editor, file) {
  const folder = path.posix.dirname(editor.pickFile().path);
  const name = editor.random() < 0.5 ? path.posix.basename(file.path) : editor.newName() + path.posix.extname(file.path);
  return path.posix.join(folder, name);
}

function filesIn(editor, folder) {
  const absolute = path.join(editor.root, folder);
  const names = fs.readdirSync(absolute).filter((name) => fs.lstatSync(path.join(absolute, name)).isFile());
  return names.sort().map((name) => path.posix.join(folder, name));
}

const EDITS = {
  "shift lines": (editor, file) => void editor.write(file.path, `\n${editor.read(file.path)}`),
  "save unchanged": (editor, file) => void editor.write(file.path, editor.read(file.path)),
  "rename declaration": withSymbol((editor, symbol) => editor.replaceName(symbol, editor.pickName(symbol.kind))),
  "rename everywhere": withSymbol((editor, symbol) => {
    const name = editor.newName();
    const places = [symbol, ...editor.graph.referencesTo(symbol.ref).filter((reference) => reference.name === symbol.name)];
    for (const place of places.reverse().slice(-50)) editor.replaceName(place, name);
  }),
  "change signature": replaceReference(({ kind, line }, symbol) => line === symbol.line || kind === "extends"),
  "change body": replaceReference(({ line }, symbol) => line > symbol.line),
  "change import": (editor, file) => {
    const reference = editor.pick(editor.graph.referencesIn(file).filter(({ kind }) => kind === "import"));
    return reference && editor.replaceName(reference, editor.pickName());
  },
  "drop parameter": withSymbol((editor, { file, line }) => {
    editor.editLines(file, (lines) => (lines[line - 1] = lines[line - 1].replace(/,[^,()]*\)|(?<=\()[^,()]+\)/, ")")));
  }),
  "delete symbol": withSymbol((editor, symbol) => void editor.cut(symbol)),
  "repeat symbol": withSymbol((editor, { file, startLine, endLine }) => {
    editor.editLines(file, (lines) => lines.splice(startLine - 1, 0, ...lines.slice(startLine - 1, endLine)));
  }),
  "move symbol": withSymbol((editor, symbol) => {
    const { language } = editor.graph.file(symbol.file);
    const target = editor.pick(editor.graph.files().filter((other) => other.language === language)).path;
    const lines = editor.cut(symbol);
    editor.write(target, `${editor.read(target)}\n${lines.join("\n")}\n`);
  }),
  "delete line": (editor, file) => {
    editor.editLines(file.path, (lines) => lines.splice(Math.floor(editor.random() * lines.length), 1));
  },
  "delete file": (editor, file) => void editor.write(file.path, undefined),
  "copy file": (editor, file) => void editor.write(placeFor(editor, file), editor.read(file.path)),
  "move file": (editor, file) => {
    const text = editor.read(file.path);
    editor.write(file.path, undefined);
    editor.write(placeFor(editor, file), text);
  },
  "move a folder's files": (editor, file) => {
    const from = path.posix.dirname(file.path);
    const files = from === "." ? [] : filesIn(editor, from);
    if (!files.length || files.length > 8) return;
    const to = `${from}_${editor.newName()}`;
    for (const moved of files) {
      editor.write(path.posix.join(to, path.posix.basename(moved)), editor.read(moved));
      editor.write(moved, undefined);
    }
    editor.reportAs([from, to]);
  },
  "delete manifest": (editor, file) => {
    const folder = editor.pick([".", path.posix.dirname(file.path)]);
    const manifest = editor.pick(filesIn(editor, folder).filter((other) => /\.(json|toml|mod|xml|\w+proj)$/.test(other)));
    if (manifest) editor.write(manifest, editor.pick([undefined, ""]));
  },
  "ignore file": (editor, file) => void editor.write(".gitignore", `/${file.path}\n`),
  undo: (editor) => {
    for (let count = 0; count < 3; count++) {
      const edited = editor.pickEdited();
      if (edited) editor.write(...edited);
    }
  },
};
// Without as much undoing as editing, the workspace would soon be rubble with no edge left to get wrong.
for (let copy = 2; copy <= 5; copy++) EDITS[`undo ${copy}`] = EDITS.undo;
