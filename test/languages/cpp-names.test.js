import assert from "node:assert/strict";
import test from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

test("namespaces: nested, inline, unnamed, aliased and used", () =>
  checkBindings(`
    // file: geo.hpp
    #define BEGIN_GEO namespace geo { inline namespace v2 {
    #define END_GEO } }
    BEGIN_GEO
    int /*declares area*/area();
    namespace flat { int /*def side*/side(); int /*def edge*/edge(); }
    END_GEO
    namespace toy { int area(); int side(); int edge(); int hidden(); }
    // file: geo.cpp
    #include "geo.hpp"
    namespace geo { namespace { int /*def hidden*/hidden() { return 0; } } }
    int geo::/*def area*/area() { return /*calls hidden*/hidden(); }
    // file: main.cpp
    #include "geo.hpp"
    namespace f = geo::flat;
    using namespace geo;
    using geo::flat::edge;
    int main() { return /*calls area*/area() + ::geo::/*calls area*/area() + f::/*calls side*/side() + /*calls edge*/edge() + /*calls none*/hidden(); }
  `));

test("a member's declaration and definition are one, with defaults, nested classes and other spellings", () =>
  checkBindings(`
    // file: disc.h
    namespace geo {
    typedef int Length;
    class API Disc {
     public:
      explicit /*declares make*/Disc(int radius = 1);
      void /*declares grow*/grow(Length by = 1);
      void grow(const char* how);
      static int /*declares count*/count;
     private:
      struct Rep;
      Rep* rep_ GUARDED_BY(mutex_);
    };
    }
    // file: disc.cc
    #include "disc.h"
    using namespace geo;
    struct Disc::Rep { void /*def touch*/touch(); };
    int Disc::/*def count*/count = 0;
    Disc::/*def make*/Disc(int radius) { /*calls grow*/grow(); }
    void Disc::/*def grow*/grow(int by) { rep_->/*calls touch exact*/touch(); /*uses count*/count++; }
    // file: main.cc
    #include "disc.h"
    int main() { auto* disc = new geo::/*calls make*/Disc; disc->/*calls grow inferred*/grow(); geo::Disc /*calls make*/other(2); }
  `));

test("members come from every base, and only virtual ones are overridden", () =>
  checkBindings(`
    // file: main.cc
    struct /*def reader*/Reader { virtual int /*def read*/read(int size) = 0; void close(); };
    struct /*def writer*/Writer { void /*def flush*/flush(); virtual void /*def sync*/sync() const; };
    struct File : /*extends reader*/Reader, protected /*extends writer*/Writer {
      int /*def own*//*overrides read*/read(int count);
      int /*overrides absent*/read(char* into);
      void /*overrides absent*/close();
      void /*overrides sync*/sync() const override { /*calls flush*/flush(); Writer::/*calls sync*/sync(); }
    };
    struct Log : File { int /*overrides own*/read(int); };
    void use(Reader& reader) { reader./*calls read*/read(1); }
  `));

test("types flow through auto, the standard wrappers and collections", () =>
  checkBindings(`
    // file: main.cc
    struct Decoy { void run(); void reset(); };
    struct Job { void /*def run*/run(); void /*def reset*/reset(); };
    template <class T> struct Box { T& get(); using Item = T; };
    auto make() { return Job(); }
    void all(std::vector<std::unique_ptr<Job>>& jobs, std::map<std::string, Job*> named, Box<Job> box, std::optional<Job> maybe) {
      for (const auto& job : jobs) { job->/*calls reset*/reset(); job./*calls external*/reset(); }
      for (auto& [name, job] : named) job->/*calls run*/run();
      named.find("a")->second->/*calls run*/run();
      jobs[0].get()->/*calls run*/run();
      (*maybe)./*calls run*/run();
      box.get()./*calls run*/run();
      Box<Job>::Item item; item./*calls run*/run();
      std::make_shared<Job>()->/*calls run*/run();
      static_cast<Job*>(nullptr)->/*calls run*/run();
      [job = make()](Job& other) { job./*calls run*/run(); other./*calls reset*/reset(); };
    }
  `));

test("a specialisation has its own members", () =>
  checkBindings(`
    // file: main.cc
    template <class T> struct Box { int get(); };
    template <> struct Box<int> { int get(); };
    template <class T> struct Box<T*> { int /*def pointer*/get() { return 2; } };
    template <class T> int Box<T>::/*def primary*/get() { return 0; }
    int Box<int>::/*def whole*/get() { return 1; }
    int main() { return Box<char>()./*calls primary*/get() + Box<int>()./*calls whole*/get() + Box<char*>()./*calls pointer*/get(); }
  `));

test("a fixture's members are in scope in its tests", () =>
  checkBindings(`
    // file: db_test.cc
    void reopen();
    class DbTest : public testing::Test { public: void /*def reopen*/reopen(); };
    TEST_F(DbTest, /*def test*/Survives) { /*calls reopen*/reopen(); }
  `));

test("C++ calls C, and C calls what C++ defines for it", () =>
  checkBindings(`
    // file: api.h
    #ifdef __cplusplus
    extern "C" {
    #endif
    typedef struct { int /*def size*/size; } buffer;
    buffer *from_c(int size);
    void from_cpp(buffer *data);
    #ifdef __cplusplus
    }
    #endif
    // file: api.c
    #include "api.h"
    buffer */*def c*/from_c(int size) { /*calls cpp*/from_cpp(0); }
    // file: api.cc
    #include "api.h"
    extern "C" void /*def cpp*/from_cpp(buffer* data) { /*calls c*/from_c(1)->/*uses size*/size++; }
  `));

test("C++ symbols have their parameters in their ids, and Doxygen comments as docs", async () => {
  const symbols = await outlineOf(
    "disc.hpp",
    `namespace geo {
/// A disc.
class Disc {
  Q_OBJECT
 public:
  ~Disc();
  /** Grows it. */
  void grow(int by);
  void grow(const std::string& how) const;
  bool operator==(const Disc&) const;
  int radius; ///< In metres.
};
inline void Disc::grow(int amount) {}
template <class T> concept Round = requires(T shape) { shape.grow(1); };
enum class Side { top };
using Discs = std::vector<Disc>;
}
`,
  );
  assert.deepEqual(
    symbols.map(({ kind, localId, line, doc }) => `${kind} ${localId} ${line} ${doc}`.trim()),
    [
      "namespace geo 1",
      "class geo.Disc 3 A disc.",
      "method geo.Disc.~Disc() 6",
      "method geo.Disc.grow(int) 13 Grows it.",
      "method geo.Disc.grow(const string&)const 9",
      "method geo.Disc.operator==(const Disc&)const 10",
      "field geo.Disc.radius 11 In metres.",
      "interface geo.Round 14",
      "enum geo.Side 15",
      "enum_member geo.Side.top 15",
      "type geo.Discs 16",
    ],
  );
});
