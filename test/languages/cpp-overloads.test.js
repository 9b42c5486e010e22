import test from "node:test";
import { checkBindings } from "../support/bindings.js";

test("overloads are chosen by arity, defaults and conversions", () =>
  checkBindings(`
    // file: main.cc
    struct Base {}; struct Middle : Base {}; struct Leaf : Middle {};
    struct Text { Text(const char*); }; struct Size { explicit Size(int); };
    void /*def int*/put(int); void /*def double*/put(double); void /*def text*/put(const Text&); void put(Size);
    void /*def two*/put(int, int, int = 0);
    void take(Base*); void /*def middle*/take(Middle*); void /*def any*/take(void*);
    void run(short small, Leaf leaf, char* bytes) {
      /*calls int*/put(small); /*calls double*/put(1.5f * 2); /*calls text*/put("a"); /*calls two*/put(1, 2);
      /*calls middle*/take(&leaf); /*calls any*/take(bytes);
      /*calls name_only*/put(mystery());
    }
  `));

test("overloads are chosen by constness and value category", () =>
  checkBindings(`
    // file: main.cc
    struct Row { int& /*def open*/at(); int /*def fixed*/at() const; int peek() const { return /*calls fixed*/at(); } };
    void /*def copy*/keep(const Row&); void /*def move*/keep(Row&&);
    void run(Row row, const Row* other) {
      row./*calls open*/at(); other->/*calls fixed*/at();
      /*calls copy*/keep(row); /*calls move*/keep(std::move(row)); /*calls move*/keep(Row());
    }
  `));

test("templates lose to plain functions and to more specialised templates, and drop out when substitution fails", () =>
  checkBindings(`
    // file: main.cc
    template <class T> void /*def any*/show(T); template <class T> void /*def pointer*/show(T*); void /*def plain*/show(int);
    template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> void /*def whole*/round(T);
    template <class T> typename std::enable_if<!std::is_integral<T>::value>::type /*def real*/round(T);
    template <class T, class = void> struct has_size : std::false_type {};
    template <class T> struct has_size<T, std::void_t<decltype(std::declval<T>().size())>> : std::true_type {};
    template <class T, std::enable_if_t<has_size<T>::value, int> = 0> void /*def sized*/count(T);
    template <class T, std::enable_if_t<!has_size<T>::value, int> = 0> void /*def single*/count(T);
    struct Bag { int size(); };
    void run(int number) {
      /*calls plain*/show(1); /*calls any*/show(1.5); /*calls pointer*/show(&number);
      /*calls whole*/round(1L); /*calls real*/round(1.5);
      /*calls sized*/count(Bag()); /*calls single*/count(1);
    }
  `));

test("an overload in a header that is not included takes no part", () =>
  checkBindings(`
    // file: narrow.hpp
    void /*def narrow*/print(long);
    // file: wide.hpp
    void print(int);
    // file: main.cc
    #include "narrow.hpp"
    int main() { /*calls narrow*/print(1); }
  `));

test("operators and argument-dependent look-up find functions in the arguments' namespaces", () =>
  checkBindings(`
    // file: main.cc
    namespace geo {
    struct Point {
      Point /*def plus*/operator+(const Point&) const;
      int /*def index*/operator[](int) const;
      int /*def length*/length() const;
      friend bool /*def equal*/operator==(Point, Point) { return true; }
    };
    Point /*def times*/operator*(int, Point);
    int /*def norm*/norm(Point);
    }
    namespace toy { int norm(geo::Point); }
    int run(geo::Point a) {
      (a /*calls plus*/+ a)./*calls length*/length();
      return /*calls norm*/norm(2 /*calls times*/* a) /*calls absent*/+ a/*calls index*/[0] + (a /*calls equal*/== a);
    }
  `));

test("a constructor is called where one is written, and otherwise the class", () =>
  checkBindings(`
    // file: main.cc
    struct /*def key*/Key { /*def empty*/Key(); /*def named*/Key(const char*); };
    struct Entry : Key { Entry() : /*calls named*/Key("a"), /*calls empty*/other_() {} Key other_; };
    using /*def text*/Text = std::string;
    auto text = /*type text*//*calls external*/Text("a");
    void run(Key key) {
      /*calls named*/Key("a"); new /*calls empty*/Key; /*calls key*/Key(Key("b")); Key /*calls named*/braced{"c"};
    }
  `));

test("texts, streams and files each pick their overload, also beside a library's type that is not known", () =>
  checkBindings(`
    // file: main.cc
    struct Doc { Doc(std::istream&); };
    void /*def string*/load(const std::string&); void /*def chars*/load(const char*); void /*def stream*/load(std::istream&);
    void /*def file*/load(FILE*); void load(const Doc&); void load(vendor::Buffer&);
    void /*def text*/name(const std::string&); void name(vendor::Buffer&);
    void /*def in*/pipe(std::istream&); void /*def out*/pipe(std::ostream&);
    struct Cell { Cell(const char*); };
    void add(const Cell&); void /*def moved*/add(Cell&&);
    void run(std::string line, std::ifstream input, std::ostringstream output) {
      /*calls chars*/load("a"); /*calls string*/load(line); /*calls chars*/load(line.c_str()); /*calls file*/load(stdin);
      /*calls text*/name("a"); /*calls in*/pipe(input); /*calls out*/pipe(output); /*calls in*/pipe(std::cin);
      /*calls moved*/add("a");
    }
    void read(std::istream& input) { /*calls stream*/load(input); }
  `));

test("constness is followed through casts, aliases, smart pointers, iterators and elements", () =>
  checkBindings(`
    // file: main.cc
    struct Row { int& /*def open*/at(); int /*def fixed*/at() const; };
    using View = const Row&;
    struct Table {
      std::unique_ptr<Row> owned; std::shared_ptr<const Row> shared; mutable Row cache;
      std::vector<Row> rows; std::vector<Row*> links;
      void look() const {
        owned->/*calls open*/at(); shared->/*calls fixed*/at(); shared.get()->/*calls fixed*/at(); cache./*calls open*/at();
        rows.front()./*calls fixed*/at(); rows[0]./*calls fixed*/at(); links[0]->/*calls open*/at();
        for (auto& row : rows) row./*calls fixed*/at();
        for (const auto& link : links) link->/*calls open*/at();
        auto it = rows.begin();
        it->/*calls fixed*/at();
      }
    };
    void run(Row& row, const Row* other, View view, std::vector<Row>::const_iterator it) {
      static_cast<const Row&>(row)./*calls fixed*/at(); ((const Row*) &row)->/*calls fixed*/at();
      const_cast<Row*>(other)->/*calls open*/at(); view./*calls fixed*/at(); it->/*calls fixed*/at();
      auto copy = other;
      copy->/*calls fixed*/at();
    }
  `));

test("specialisations are found from each other, as bases, for constructors and for functions", () =>
  checkBindings(`
    // file: main.cc
    template <class T, class = void> struct Pick { Pick(int); static void /*def any*/get(); };
    template <class T> struct Pick<T, std::enable_if_t<std::is_unsigned<T>::value>> {
      /*def made*/Pick(int);
      static void /*def whole*/get();
    };
    template <class T> struct Pick<T*> { static void get() { Pick<size_t>::/*calls whole*/get(); Pick<int>::/*calls any*/get(); } };
    struct Count : Pick<unsigned> { void run() { /*calls whole*/get(); } };
    struct Value { template <class T> T /*def as*/as() const; };
    template <> bool Value::/*def flag*/as<bool>() const { return true; }
    template <class T> void /*def show*/show(T) {}
    template <> void /*def real*/show(double) {}
    void run(Count count, Value value) {
      count./*calls whole*/get(); /*calls made*/Pick<unsigned>(1);
      value./*calls flag*/as<bool>(); value./*calls as*/as<int>(); /*calls real*/show(1.5); /*calls show*/show(1);
    }
  `));

test("a variable whose first argument is dereferenced is no pointer to a function", () =>
  checkBindings(`
    // file: main.cc
    struct Reader { Reader(int&, int); void /*def next*/next(); };
    void run(int* at) { Reader reader(*at, 1); reader./*calls next*/next(); }
  `));

test("`throw` is read as an expression", () =>
  checkBindings(`
    // file: main.cc
    int /*def fault*/fault(int);
    int check(int n) { EXPECT_ANY(throw /*calls fault*/fault(1), ""); EXPECT_ANY(throw); return n ? n : throw /*calls fault*/fault(2); }
  `));

test("texts keep their type and constness through conditions, sums, macros and suffixes", () =>
  checkBindings(`
    // file: main.cc
    #define TITLE "a"
    void /*def open*/put(char*); void /*def fixed*/put(const char*); void /*def string*/put(const std::string&);
    void /*def int*/put(int); void /*def double*/put(double);
    void log(const char*, va_list); void /*def log*/log(const char*, ...);
    void run(std::string line, char* bytes, bool flag) {
      /*calls string*/put(flag ? "a" : line); /*calls double*/put(flag ? 1 : 2.0); /*calls string*/put("a"s);
      /*calls fixed*/put(line.c_str() + 1); /*calls open*/put(bytes + 1); /*calls fixed*/put(TITLE);
      /*calls fixed*/put(__FILE__); /*calls int*/put(__LINE__); /*calls log*/log("%s", bytes);
    }
  `));

test("a specialisation for `const T` or `T&` does not take plain arguments", () =>
  checkBindings(`
    // file: main.cc
    template <class T> struct Traits { static void /*def plain*/go(); };
    template <class T> struct Traits<const T> { static void go(); };
    template <class T> struct Traits<T&> { static void go(); };
    void run() { Traits<int>::/*calls plain*/go(); }
  `));
