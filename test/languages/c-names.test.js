import assert from "node:assert/strict";
import test from "node:test";
import { checkBindings } from "../support/bindings.js";

const LINUX = { build: { defines: ["__linux__"] } };

test("a prototype leads to its definition, and static stays in its file", () =>
  checkBindings(`
    // file: tank.h
    int /*declares fill*/fill(int litres);
    extern int /*declares level*/level;
    // file: tank.c
    #include "/*imports file:tank.h*/tank.h"
    int /*def level*/level;
    static int drain(void);
    int /*def fill*/fill(int litres) { return /*calls drain*/drain(); }
    int /*def drain*/drain(void) { return 0; }
    // file: toy.c
    static int /*def toy*/fill(int litres) { return 0; }
    static int puts(const char *text) { return /*calls toy*/fill(1); }
    // file: main.c
    #include </*imports external*/stdio.h>
    #include "tank.h"
    int main(void) {
      /*calls external*/puts("fill(1)"); /* drain() */
      /*calls external*/drain();
      return /*calls fill exact*/fill(/*uses level*/level);
    }
  `));

test("a local hides a global, and a global that no header declares is out of sight", () =>
  checkBindings(`
    // file: other.c
    int list;
    // file: main.c
    int /*def count*/count;
    int step(void);
    int run(int (*step)(void)) {
      { int count = 1; count++; }
      walk(/*uses none*/list);
      return /*calls none*/step() + /*uses count*/count;
    }
  `));

test("fields bind through pointers, typedefs, anonymous members, casts and results", () =>
  checkBindings(`
    // file: shapes.h
    struct decoy { int size, next, x; };
    typedef struct node node_t;
    struct /*def node*/node { int /*def size*/size; node_t */*def next*/next; union { int /*def x*/x; }; struct /*def inner*/inner { int y; } in; };
    node_t *head(void);
    #define NODE(p) ((struct node *)(p))
    #define /*def alias*/length size
    // file: main.c
    #include "shapes.h"
    int main(void *raw, node_t all[]) {
      struct /*type inner*/inner part;
      head()->/*uses next*/next->/*uses size exact*/size = all[1]./*uses x*/x;
      ((struct /*type node*/node *)raw)->/*uses size*/size = NODE(raw)->/*uses size*/size + all->/*uses alias*/length;
      container_of(raw, struct node, /*uses next*/next)->/*uses size*/size = offsetof(node_t, /*uses x*/x);
      return mystery()->/*uses name_only*/size;
    }
  `));

test("a struct that a header keeps opaque is the one in the source file, and a tag is no function", () =>
  checkBindings(`
    // file: db.h
    typedef struct db db;
    struct cursor;
    /*type db*/db *db_open(struct /*type cursor*/cursor *from);
    // file: db.c
    #include "db.h"
    struct /*def db*/db { int fd; };
    struct /*def cursor*/cursor { int at; };
    struct stat { int size; };
    // file: main.c
    #include "db.h"
    int main(void) { struct /*type external*/stat info; return /*calls external*/cursor(); }
  `));

test("macros are symbols that are used, and that call", async () => {
  const { references } = await checkBindings(`
    // file: log.h
    #define /*def level*/LEVEL 3
    #define /*def log*/LOG(text, emit) do { if (/*uses level*/LEVEL) /*calls write*/log_write(text); /*calls absent*/emit(); } while (0)
    void /*def write*/log_write(const char *text);
    void emit(void);
    // file: other.h
    #define LOG(text, emit) 0
    // file: main.c
    #include "log.h"
    #if /*uses level*/LEVEL > 2
    int main(void) { /*calls log*/LOG("x", 0); }
    #endif
  `);
  assert.equal(references.find(({ name }) => name === "log_write").from.name, "LOG");
});

test("a redefined macro means the definition in force", () =>
  checkBindings(`
    // file: table.c
    #define /*def first*/X(a) a
    int one = /*calls first*/X(1);
    #undef X
    #define /*def second*/X(a) -a
    int two = /*calls second*/X(1);
  `));

test("the configured platform's definition is the one that is called", async () => {
  const sources = (active) => `
    // file: os.h
    int os_now(void);
    int os_pid(void);
    // file: win/time.c
    int /*def win32*/os_now(void) { return 1; }
    static int twice(void) { return /*calls win32*/os_now(); }
    // file: unix/time.c
    int /*def linux*/os_now(void) { return 2; }
    // file: pid.c
    #ifdef _WIN32
    int /*def win32_pid*/os_pid(void) { return 1; }
    #else
    int /*def linux_pid*/os_pid(void) { return 2; }
    #endif
    // file: main.c
    #include "os.h"
    int main(void) { return /*calls ${active}*/os_now() + /*calls ${active}_pid*/os_pid(); }
  `;
  await checkBindings(sources("linux"), LINUX);
  await checkBindings(sources("win32"), { build: { defines: ["_WIN32"] } });
});

test("a stand-in for another platform's library does not capture the call", () =>
  checkBindings(
    `
    // file: main.c
    #ifdef __sun
    static int /*def own*/strnlen(const char *text) { return 0; }
    int probe(void) { return /*calls own*/strnlen(""); }
    #endif
    int main(void) { return /*calls external*/strnlen(""); }
  `,
    LINUX,
  ));

test("what is static in an included source file is in sight", () =>
  checkBindings(`
    // file: backend.c
    static int /*def poll*/backend_poll(void) { return 0; }
    // file: loop.c
    #include "backend.c"
    int run(void) { return /*calls poll*/backend_poll(); }
  `));

test("calls through a function pointer reach the field, and storing a function is noted", () =>
  checkBindings(`
    // file: ops.h
    struct decoy { int (*open)(void); };
    struct ops { const char *name; int (*/*def open*/open)(void); int (*/*def close*/close)(void); };
    void on_close(struct ops *ops, int (*handler)(void));
    // file: ops.c
    #include "ops.h"
    void on_close(struct ops *ops, int (*handler)(void)) { ops->close = handler; }
    int run(struct ops *ops) { return ops->/*calls open*/open() + (*ops->/*calls close*/close)(); }
    // file: disk.c
    #include "ops.h"
    static int /*def disk*/disk_open(void) { return 0; }
    static const char *label;
    static struct ops named = { .open = /*stores open*//*uses disk*/disk_open, .name = /*stores absent*/label };
    static struct ops table[] = { { "disk", 0, &/*stores close*/disk_open } };
    void setup(struct ops *ops) {
      ops->open = /*stores open*/disk_open;
      on_close(ops, /*stores close*/disk_open);
    }
  `));

test("includes are found beside the file, and from roots in the tree", () =>
  checkBindings(`
    // file: include/lib/api.h
    // file: include/lib/time.h
    // file: src/util.h
    // file: src/string.h
    // file: tools/util.h
    // file: tools/include/lib/api.h
    // file: src/main.c
    #include "/*imports file:src/util.h*/util.h"
    #include "/*imports file:tools/util.h*/../tools/util.h"
    #include </*imports file:include/lib/api.h*/lib/api.h>
    #include </*imports external*/time.h>
    #include </*imports external*/string.h>
    #include "/*imports unresolved*/generated.h"
  `));

test("edges cross between C and assembly both ways", () =>
  checkBindings(`
    // file: copy.S
    #include "/*imports file:copy.h*/copy.h"
    /* call hidden */
    SYM_FUNC_START(/*def copy*/copy_fast)
    	movq $/*uses size*/BLOCK, %rcx
    .Lagain:
    	call /*calls fault*/on_fault@PLT
    done:
    	jmp /*calls absent*/done
    SYM_FUNC_END(copy_fast)
    // file: start.s
    	.globl start
    /*def start*/start:
    	bl /*calls copy*/copy_fast
    	jal ra, /*calls helper*/helper
    /*def helper*/helper:
    	ret
    // file: boot.asm
    global boot
    /*def boot*/boot: ; call nothing
    	call /*calls start*/start
    // file: copy.h
    #define /*def size*/BLOCK 64
    void /*declares copy*/copy_fast(void);
    // file: main.c
    #include "copy.h"
    void done(void) {}
    void /*def fault*/on_fault(void) { /*calls copy*/copy_fast(); /*calls boot*/boot(); /*calls external*/helper(); }
  `));

test("a definition whose name is pasted together comes first like any other, at the macro that makes it", () =>
  checkBindings(`
  // file: watch.h
  int /*declares idle*/idle_start(void);
  // file: watch.c
  #include "watch.h"
  #define WATCHER(name) int name##_start(void) { return 0; }
  WATCHER(/*def idle*/idle)
  WATCHER(/*def check*/check)
  // file: main.c
  #include "watch.h"
  int main(void) { return /*calls idle*/idle_start() + /*calls check*/check_start(); }`));
