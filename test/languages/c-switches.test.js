import test from "node:test";
import { checkBindings } from "../support/bindings.js";

const LINUX = { build: { defines: ["__linux__"] } };

for (const extension of ["c", "cc"]) {
  const feature = (chosen) => `
    // file: zip.h
    #ifdef WITH_ZIP
    void zip_flush(int level);
    int zip_level(int handle);
    #else
    #define /*def idleFlush*/zip_flush(level) do {} while (0)
    static inline int /*def idleLevel*/zip_level(int handle) { (void) handle; return -1; }
    static inline int zip_used(void) { return /*calls idleLevel*/zip_level(0) > 0; }
    #endif
    #ifdef WITH_LOG
    #define NOTE(text) puts(text)
    #else
    #define /*def quiet*/NOTE(text)
    #endif
    // file: zip.${extension}
    #include "zip.h"
    #ifdef WITH_ZIP
    void /*def realFlush*/zip_flush(int level) {}
    int /*def realLevel*/zip_level(int handle) { return handle % 9; }
    #endif
    // file: main.${extension}
    #include "zip.h"
    void run(void) {
      /*calls ${chosen}Flush*/zip_flush(/*calls ${chosen}Level*/zip_level(1));
      /*calls quiet*/NOTE("done");
    }
  `;

  test(`.${extension}: a feature's function beats its stand-in, unless a build leaves the feature out`, async () => {
    await checkBindings(feature("real"));
    const database = [{ directory: "/workspace", file: `main.${extension}`, command: "cc -c" }];
    await checkBindings(`${feature("idle")}\n    // file: compile_commands.json\n    ${JSON.stringify(database)}`);
  });

  test(`.${extension}: what replaces the C library for other systems captures no call`, () =>
    checkBindings(
      `
      // file: port.h
      #ifdef ODD_FILES
      #define unlink(path) odd_unlink(path)
      #endif
      #ifndef HAVE_STRNDUP
      char *strndup(const char *text, int size);
      #endif
      #ifndef HAVE_STRTONUM
      long strtonum(const char *text);
      #endif
      #define /*def counted*/malloc(size) counted_malloc(size)
      // file: compat/text.${extension}
      #include "../port.h"
      char *strndup(const char *text, int size) { return 0; }
      long /*def number*/strtonum(const char *text) { return text[0]; }
      // file: compat/stream.c
      int getdelim(void) { return 0; }
      // file: main.${extension}
      #include "port.h"
      void run(const char *path) {
        /*calls external*/unlink(path); /*calls external*/strndup(path, 1); /*calls external*/getdelim();
        /*calls number*/strtonum(path); /*calls counted*/malloc(1);
      }
    `,
      LINUX,
    ));
}

test("a macro for a library's old versions captures no call, and one that each branch defines does", () =>
  checkBindings(`
    // file: main.c
    #if TLS_VERSION_NUMBER < 0x10100
    #define tls_context_new() tls_context_create()
    #endif
    #if defined(USE_SPIN)
    #define /*def spin*/take_lock() spin()
    #elif defined(USE_MUTEX)
    #define take_lock() wait_for()
    #endif
    void run(void) { /*calls none*/tls_context_new(); /*calls spin*/take_lock(); }
  `));

test("of backends that nothing chooses between, the first that the header lists is taken", () =>
  checkBindings(`
    // file: hash.h
    #ifdef WITH_SWIFT
    #include "swift.h"
    #endif
    #ifdef WITH_ANCIENT
    #include "ancient.h"
    #endif
    int digest(int seed);
    // file: ancient.h
    // file: swift.h
    // file: ancient.c
    #ifdef WITH_ANCIENT
    int digest(int seed) { return seed * 3; }
    #endif
    // file: swift.c
    #ifdef WITH_SWIFT
    int /*def swift*/digest(int seed) { return seed * 5; }
    #endif
    // file: main.c
    #include "hash.h"
    int main(void) { return /*calls swift*/digest(1); }
  `));

test("macros that open and close a block are expanded in pairs, also by way of other macros", () =>
  checkBindings(`
    // file: main.c
    #define ATTEMPT { if (mark() == 0) {
    #define FINISH(action) } else { action; } }
    #define RESCUE(code) FINISH(code = 1)
    #define BEGIN do {
    #define END } while (0)
    static void first(int code) { ATTEMPT first(0); RESCUE(code) BEGIN first(1); END; }
    static void /*def second*/second(void) {}
    void third(void) { /*calls second*/second(); }
  `));

test("in C++, a file's own macros and functions for another platform capture no call", () =>
  checkBindings(
    `
    // file: main.cc
    #ifdef _WIN32
    #define snprintf _snprintf
    #define vendor_start start_on_windows
    namespace { char* mkdtemp(char* name) { return name + 1; } }
    #endif
    void run(char* name) { /*calls external*/snprintf(name, 1, ""); /*calls external*/vendor_start(); /*calls external*/mkdtemp(name); }
  `,
    LINUX,
  ));
