import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { modifierNames } from "#dist/graph/vocabulary.js";
import { languageFor } from "#dist/ingest/languages/registry.js";
import { checkBindings } from "../support/bindings.js";
import { bindSources, outlineOf } from "../support/sources.js";

const listed = async (path, text) => (await outlineOf(path, text)).map(({ kind, localId }) => `${kind} ${localId}`);

test("C's symbols have kinds, signatures and docs, and a prototype joins its definition", async () => {
  const symbols = await outlineOf(
    "tank.c",
    `#define LIMIT 4 /* most litres */
/** A tank. */
typedef struct { int level; /* in litres */
} tank_t;
enum state { EMPTY, FULL = 2 };
typedef int (*handler)(void);
// Fills it.
static int fill(tank_t *tank);
int total;
static int
fill(tank_t *tank)
{ int local; }
`,
  );
  assert.deepEqual(
    symbols.map(({ kind, localId, line, signature, doc }) => [kind, localId, line, signature, doc]),
    [
      ["macro", "LIMIT", 1, "#define LIMIT 4", "most litres"],
      ["struct", "tank_t", 4, "typedef struct tank_t", "A tank."],
      ["field", "tank_t.level", 3, "int level", "in litres"],
      ["enum", "state", 5, "enum state", ""],
      ["enum_member", "state.EMPTY", 5, "EMPTY", ""],
      ["enum_member", "state.FULL", 5, "FULL = 2", ""],
      ["type", "handler", 6, "typedef int (*handler)(void)", ""],
      ["function", "fill", 11, "static int fill(tank_t *tank)", "Fills it."],
      ["variable", "total", 9, "int total", ""],
    ],
  );
  assert.deepEqual(symbols.find(({ name }) => name === "fill").otherLines, [8]);
});

test("macros that were defined out of sight do not spoil a declaration", () =>
  checkBindings(`
    // file: driver.c
    __BEGIN_DECLS
    static int __init /*def probe*/probe(void __iomem *base) __acquires(lock) { return 0; }
    module_init(/*uses probe*/probe)
    static __printf(1, 2) void /*def say*/say(const char *format, ...);
    EXPORT(int)
    /*def api*/api_call(int x) { return 0; }
    BOOL WINAPI /*def main*/DllMain(HINSTANCE self) { return 0; }
    typedef BOOL (WINAPI */*def handler*/handler_t)(void);
    struct __packed_tag { char /*def bytes*/bytes[4] __aligned(4); } __packed;
    static int /*def count*/count __read_mostly = 1;
    static DEFINE_MUTEX(/*def lock*/lock);
    int /*def old*/old(a, b) int a; char *b; { return /*calls probe*/probe(0); }
    void run(void) {
      u32 __maybe_unused word = (__force u32)/*uses count*/count;
      if (word) list_for_each(item, &/*uses lock*/lock) { /*calls say*/say(KERN_INFO "%" PRIu64 "\\n"); } else /*calls api*/api_call(1);
      CHECK(word, <, va_arg(args, char *));
      TRACE_ENTER
      asm volatile("nop" : : "r"(/*calls old*/old(1, 0)));
    }
  `));

test("a macro at file scope is no function, and one with a body owns its calls", async () => {
  const text = `EXPORT_SYMBOL(helper);
DEFINE_HANDLER(on_key, int code) { helper(code); }
TEST(keys, repeats) { helper(1); }
`;
  assert.deepEqual(await listed("keys.c", text), ["function on_key", "test keys.repeats"]);
  const { references } = await bindSources({ "keys.c": text });
  const callers = references.filter(({ name, kind }) => name === "helper" && kind === "call").map(({ from }) => from.name);
  assert.deepEqual(callers, ["on_key", "repeats"]);
});

test("macros that stand for syntax are expanded, also from a header", () =>
  checkBindings(`
    // file: base.h
    #define /*def fields*/HANDLE_FIELDS int flags; void (*on_close)(void);
    #define GETTER(name) int get_##name(void) { return 0; }
    #define EACH(i) for (i = 0; i < 3; i++) {
    #define END }
    // file: main.c
    #include "base.h"
    struct timer { /*def handle*//*uses fields*/HANDLE_FIELDS };
    GETTER(/*def width*/width)
    int /*def sum*/sum(struct timer *timer, int i) { EACH(i) /*calls width*/get_width(); END return timer->/*uses handle*/flags; }
    int main(void) { return /*calls sum*/sum(0, 0); }
  `));

test("a function that is an empty macro in another configuration is still a function", async () => {
  const text = "#ifdef VERBOSE\nvoid dump(struct page *page) {}\n#else\n#define dump(page)\n#endif\nvoid after(void) {}\n";
  assert.deepEqual(await listed("dump.c", text), ["function dump", "macro dump~2", "function after"]);
});

test("every branch of a conditional is indexed, however it splits the code", () =>
  checkBindings(`
    // file: main.c
    int /*def a*/a(void), /*def b*/b(void);
    #ifdef WIDE
    int /*def wide*/wmain(short **argv) {
    #else
    int /*def narrow*/main(char **argv) {
    #endif
      if (
    #ifdef WIDE
          /*calls a*/a()
    #else
          /*calls b*/b()
    #endif
      ) return 1;
    #ifdef LOCKED
      if (/*calls a*/a()) {
    #endif
        /*calls b*/b();
    #ifdef LOCKED
      }
    #endif
    }
    #if 0
    This isn't code.
    #endif
    int /*def last*/last(void) { return /*calls a*/a(); }
  `));

test("only what the build leaves out is inactive", async () => {
  const text = `#if defined(_WIN32) || LEVEL > 3
int windows;
#elif LEVEL == 2
int second;
#else
int other;
#endif
#ifdef MAYBE
int maybe;
#endif
`;
  const { extracted } = await bindSources({ "a.c": text }, { defines: ["__linux__", "LEVEL=2"] });
  const inactive = extracted.get("a.c").symbols.filter(({ modifiers }) => modifierNames(modifiers).includes("inactive"));
  assert.deepEqual(
    inactive.map(({ name }) => name),
    ["windows", "other"],
  );
});

test("a generated header is indexed whole, without its guard", async () => {
  const lines = Array.from({ length: 5000 }, (_, i) => `#define REG_${i} 0x${i.toString(16)}L`);
  const symbols = await outlineOf("regs.h", `#ifndef REGS_H\n#define REGS_H\n${lines.join("\n")}\n#endif\n`);
  assert.equal(symbols.length, lines.length);
  assert.deepEqual([symbols.at(-1).name, symbols.at(-1).line], ["REG_4999", 5002]);
});

test("a header is C++ only if it has C++ outside comments and its own guards", () => {
  const languageOf = (text) => languageFor("a.h", text).name;
  assert.equal(languageOf("namespace a {\nint f();\n}\n"), "cpp");
  assert.equal(languageOf("struct Crane : Machine {};\n"), "cpp");
  assert.equal(languageOf("/* like std::vector */\nint class;\n"), "c");
  assert.equal(languageOf("#ifdef __cplusplus\ntemplate <class T> T f();\n#endif\nint g(void);\n"), "c");
});

test("a function that is left open in mid-edit does not hide the next", async () => {
  const text = "int first(void) {\n  if (ready) {\n    go();\n}\n\nint second(void) {\n  return 2;\n}\n";
  assert.deepEqual(await listed("a.c", text), ["function first", "function second"]);
});

test("any soup of tokens is extracted and bound, with its symbols inside the file", async () => {
  const pieces = [
    ...'int struct class enum typedef template namespace using operator static a B MACRO_X :: < > ( ) { } [ ] ; , = * & : ~ 1 "s" -> . ...'.split(
      " ",
    ),
    ...[
      "\n#if X\n",
      "\n#else\n",
      "\n#endif\n",
      "\n#define MACRO_X(a) { a ## B\n",
      "\n#define B B a;\n",
      "\n#include <\n",
      "/*",
      "\n",
    ],
  ];
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((tokens) => tokens.join(" "));
  const property = fc.asyncProperty(soup, async (text) => {
    const { extracted } = await bindSources({ "a.c": text, "b.cc": text, "c.S": text });
    for (const { symbols } of extracted.values())
      for (const { start, end } of symbols) assert.ok(start <= end && end <= text.length);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test("a kernel's idioms parse without an error", async () => {
  const { extracted, references } = await bindSources({
    "linkage.h": `#ifdef __cplusplus\n#define linkage extern "C"\n#endif\n#define SECOND(a, b) b\n`,
    "idioms.c": `#include "linkage.h"
      extern linkage void enter(void);
      struct flags { unsigned ready : 1; unsigned int : 0; u32 : 32; };
      static int mode = SECOND(0, ) ? 1 : 2;
      int limit(struct flags *flags) {
        static DEFINE_LIMIT(mode, 1);
        COMBINE(flags, &~);
        return mode + __alignof__(flags->ready);
      }`,
  });
  const { problems, symbols } = extracted.get("idioms.c");
  assert.deepEqual(problems, []);
  assert.deepEqual(
    symbols.slice(1).map(({ localId }) => localId),
    ["enter", "flags", "flags.ready", "mode", "limit"],
  );
  assert.deepEqual(
    references.filter(({ from, to }) => from.name === "limit" && to).map(({ to }) => to.localId),
    ["flags", "flags.ready"],
  );
});

test("a self-test's main is inactive, and a program's is not", async () => {
  const isInactive = async (text) => modifierNames((await outlineOf("sum.c", text))[0].modifiers).includes("inactive");
  assert.equal(await isInactive("#ifdef SELF_TEST\nint main(void) { return 0; }\n#endif\n"), true);
  assert.equal(await isInactive("int main(void) { return 0; }\n"), false);
});
