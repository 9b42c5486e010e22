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
