import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("Lua: metamethods", () =>
  checkBindings(`
    // file: a.lua
    local Vec = {}
    Vec.__index = Vec
    function Vec.new() return setmetatable({}, Vec) end
    function Vec./*def add*/__add(a, b) end
    function Vec:/*def len*/__len() end
    function Vec:/*def string*/__tostring() end
    function Vec:/*def call*/__call() end
    local function f()
      local v = Vec.new()
      local a, b, c = v /*implicit add*/+ v, 1 /*implicit add*/+ v, /*implicit len*/#v
      tostring(/*implicit string*/v)
      /*implicit call*/v()
    end
  `));

test("Java: for-each, try-with-resources and concatenation", () =>
  checkBindings(`
    // file: Bag.java
    class Steps implements java.util.Iterator<String> {
      public boolean /*def has*/hasNext() { return false; }
      public String /*def next*/next() { return ""; }
    }
    class Radix { String toString(int radix) { return ""; } }
    class Bag implements Iterable<String>, AutoCloseable {
      public Steps /*def iter*/iterator() { return new Steps(); }
      void close(boolean force) {}
      public void /*def close*/close() {}
      public String /*def string*/toString() { return ""; }
      void f(Bag bag, Radix radix) {
        for (String x : /*implicit iter,has,next*/bag) {}
        try (Bag other = /*implicit close*/new Bag(); /*implicit close*/bag) {}
        String text = "" + /*implicit string exact*/bag + /*implicit absent*/radix;
        String.valueOf(/*implicit string*/this);
      }
    }
  `));

test("Kotlin: loops, destructuring, delegates, equality and templates", () =>
  checkBindings(`
    // file: a.kt
    class Steps {
      operator fun /*def has*/hasNext() = true
      operator fun /*def next*/next() = 1
    }
    class Bag : AutoCloseable {
      operator fun /*def iter*/iterator(): Steps = Steps()
      operator fun /*def one*/component1() = 1
      operator fun /*def get*/getValue(owner: Any?, property: Any?) = 1
      operator fun /*def set*/setValue(owner: Any?, property: Any?, value: Int) {}
      operator fun /*def neg*/unaryMinus() = this
      override fun /*def eq*/equals(other: Any?) = true
      override fun /*def string*/toString() = ""
      override fun /*def close*/close() {}
    }
    fun f(bag: Bag) {
      for (x in /*implicit iter,has,next*/bag) {}
      val (/*implicit one*/a) = bag
      val b by /*implicit get*/bag
      var c by /*implicit get,set*/bag
      val d = /*implicit neg*/-bag
      val e = bag /*implicit eq*/== bag
      val g = bag /*implicit absent*/== null
      val h = "/*implicit string*/$bag"
      bag./*implicit close*/use { }
    }
  `));

test("C#: foreach, using, await, deconstruction and interpolation", () =>
  checkBindings(`
    // file: a.cs
    class Steps { public bool /*def move*/MoveNext() => true; public int /*def current*/Current => 1; }
    class Waiter { public int /*def result*/GetResult() => 1; }
    class Bag : System.IDisposable {
      public Steps /*def iter*/GetEnumerator() => null;
      void Dispose(bool all) {}
      public void /*def dispose*/Dispose() {}
      public Waiter /*def awaiter*/GetAwaiter() => null;
      public void /*def parts*/Deconstruct(out int a, out int b) { a = b = 1; }
      public override string /*def string*/ToString() => "";
      async void F(Bag bag) {
        foreach (var x in /*implicit iter,move,current*/bag) {}
        using (/*implicit dispose*/bag) {}
        using (var one = /*implicit dispose*/new Bag()) {}
        using var other = /*implicit dispose*/new Bag();
        /*implicit awaiter,result*/await bag;
        var (a, b) = /*implicit parts*/bag;
        var text = $"{/*implicit string*/bag}";
      }
    }
  `));

test("Rust: each operator runs its own trait's method", () =>
  checkBindings(`
    // file: Cargo.toml
    [package]
    name = "a"
    // file: src/lib.rs
    use std::fmt;
    struct V { x: u8 }
    impl V { fn sub(self, other: V) {} }
    impl std::ops::Add for V { type Output = V; fn /*def add*/add(self, other: V) -> V { other } }
    impl std::ops::Mul<f64> for V { type Output = V; fn /*def scale*/mul(self, by: f64) -> V { self } }
    impl std::ops::Mul<V> for V { type Output = V; fn /*def mul*/mul(self, by: V) -> V { self } }
    impl std::ops::AddAssign for V { fn /*def grow*/add_assign(&mut self, other: V) {} }
    impl std::ops::Index<usize> for V { type Output = u8; fn /*def index*/index(&self, i: usize) -> &u8 { &self.x } }
    impl std::ops::IndexMut<usize> for V { fn /*def place*/index_mut(&mut self, i: usize) -> &mut u8 { &mut self.x } }
    impl std::ops::Deref for V { type Target = u8; fn /*def deref*/deref(&self) -> &u8 { &self.x } }
    impl PartialEq for V { fn /*def eq*/eq(&self, other: &V) -> bool { true } }
    impl Iterator for V { type Item = u8; fn /*def next*/next(&mut self) -> Option<u8> { None } }
    impl fmt::Display for V { fn /*def display*/fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { Ok(()) } }
    impl fmt::Debug for V { fn /*def debug*/fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { Ok(()) } }
    fn f(mut v: V, r: &V) {
        v /*implicit add*/+ v /*implicit add*/+ v;
        v /*implicit absent*/- v;
        v /*implicit scale*/* 2.0;
        v /*implicit mul*/* v;
        v /*implicit grow*/+= v;
        v/*implicit place*/[0] = v/*implicit index*/[1];
        let a = /*implicit deref*/*v;
        let b = /*implicit absent*/*r;
        v /*implicit eq*/!= v;
        for x in /*implicit next*/v {}
        println!("{} {:?}", /*implicit display*/v, /*implicit debug*/v);
        println!(/*implicit debug*/"{v:?}");
        v./*implicit display*/to_string();
    }
  `));

test("Swift: operators, subscripts, loops and callAsFunction", () =>
  checkBindings(`
    // file: a.swift
    struct Steps { mutating func /*def next*/next() -> Int? { nil } }
    struct V {
      static func /*def add*/+ (a: V, b: V) -> V { a }
      static func /*def shift*/+ (a: V, b: String) -> V { a }
      static func /*def eq*/== (a: V, b: V) -> Bool { true }
      /*def at*/subscript(index: Int) -> Int { 1 }
      subscript(name name: String) -> Int { 1 }
      func /*def call*/callAsFunction(_ n: Int) {}
      func /*def iter*/makeIterator() -> Steps { Steps() }
      var /*def text*/description: String { "" }
    }
    func f(v: V, s: String) {
      let a = v /*implicit add*/+ v
      let b = v /*implicit shift*/+ s
      let c = v /*implicit eq*/!= v
      let d = v/*implicit at*/[1]
      /*implicit call*/v(1)
      for x in /*implicit iter,next*/v {}
      let e = "\\(/*implicit text*/v)"
    }
  `));

test("Dart: operators, indexes, call and interpolation", () =>
  checkBindings(`
    // file: a.dart
    class V {
      V operator -() => this;
      V operator /*def minus*/-(V other) => this;
      bool operator /*def less*/<(V other) => true;
      bool operator /*def eq*/==(Object other) => true;
      int operator /*def get*/[](int i) => 1;
      void operator /*def set*/[]=(int i, int value) {}
      void /*def call*/call() {}
      String /*def string*/toString() => "";
    }
    void f(V v) {
      v /*implicit minus*/- v;
      var a = v /*implicit less*/< v;
      var b = v /*implicit eq*/!= v;
      v/*implicit set*/[0] = v/*implicit get*/[1];
      /*implicit call*/v();
      var c = "/*implicit string*/$v";
    }
  `));

test("Scala: prefix operators and interpolation", () =>
  checkBindings(`
    // file: a.scala
    class V {
      def /*def neg*/unary_- : V = this
      override def /*def string*/toString = ""
    }
    object Main {
      def f(v: V) = {
        val a = /*implicit neg*/-v
        s"/*implicit string*/$v"
      }
    }
  `));
test("JavaScript: iteration, disposal, conversions and thenables", () =>
  checkBindings(`
    // file: a.ts
    class Steps { /*def next*/next() { return { done: true }; } }
    class Bag {
      /*def iter*/[Symbol.iterator]() { return new Steps(); }
      /*def dispose*/[Symbol.dispose]() {}
      /*def string*/toString() { return ""; }
      /*def json*/toJSON() { return 1; }
      /*def then*/then(done: () => void) {}
    }
    class Price { /*def value*/valueOf() { return 1; } /*def shown*/toString() { return ""; } }
    declare function tag(parts: unknown, value: unknown): string;
    async function f(bag: Bag, price: Price, list: Bag[]) {
      for (const x of /*implicit iter,next*/bag) {}
      for (const key in /*implicit absent*/bag) {}
      for (const x of /*implicit absent*/list) {}
      const all = [.../*implicit iter,next*/bag], copy = { .../*implicit absent*/bag };
      const [first] = /*implicit iter,next*/bag;
      new Set(/*implicit iter,next*/bag);
      using held = /*implicit dispose*/new Bag();
      \`\${/*implicit shown*/price}\`; tag\`\${/*implicit absent*/price}\`;
      "" + /*implicit value*/price + /*implicit string*/bag;
      String(/*implicit string exact*/bag);
      JSON.stringify({ deep: [/*implicit json*/bag] });
      /*implicit then*/await bag;
    }
    function g(bag: Bag, String: (value: unknown) => void) { String(/*implicit absent*/bag); }
    // file: b.js
    function Old() {}
    Old.prototype./*def old*/toString = function () { return ""; };
    class File { /*def close*/[Symbol.asyncDispose]() {} }
    async function h() {
      await using file = /*implicit close*/new File();
      return \`\${/*implicit old*/new Old()}\`;
    }
  `));

test("PHP: magic methods and the standard interfaces", () =>
  checkBindings(`
    // file: a.php
    <?php
    class Row {
      public $own;
      function /*def invoke*/__invoke() {}
      function /*def string*/__toString() {}
      function /*def get*/__get($name) {}
      function /*def set*/__set($name, $value) {}
      function /*def call*/__call($name, $arguments) {}
      static function /*def static*/__callStatic($name, $arguments) {}
      function /*def clone*/__clone() {}
    }
    class Rows implements ArrayAccess, Countable, Iterator {
      function /*def at*/offsetGet($key) {}
      function /*def put*/offsetSet($key, $value) {}
      function /*def has*/offsetExists($key) {}
      function /*def count*/count() {}
      function /*def rewind*/rewind() {}
      function /*def current*/current() {}
    }
    class Pages implements IteratorAggregate {
      function /*def pages*/getIterator() {}
      function next() {}
    }
    function f(Row $row, Rows $rows, Pages $pages) {
      foreach (/*implicit pages*/$pages as $page) {}
      /*implicit invoke*/$row();
      echo "a /*implicit string*/$row" . /*implicit string*/$row;
      $row->/*implicit get*/name;
      $row->/*implicit set*/name = $row->/*implicit absent*/own;
      $row->/*implicit call*/save();
      Row::/*implicit static*/find();
      /*implicit clone*/clone $row;
      $rows/*implicit put*/[1] = $rows/*implicit at*/[0];
      isset($rows/*implicit has*/[1]);
      count(/*implicit count*/$rows);
      foreach (/*implicit rewind,current*/$rows as $one) {}
    }
  `));

test("Go: what fmt, sort and json run on their arguments", () =>
  checkBindings(`
    // file: a.go
    package a
    import ("encoding/json"; "fmt"; "sort")
    type Level int
    func (l Level) /*def string*/String() string { return "" }
    func (l Level) /*def json*/MarshalJSON() ([]byte, error) { return nil, nil }
    type Levels []Level
    func (l Levels) /*def len*/Len() int { return 0 }
    func (l Levels) /*def less*/Less(i, j int) bool { return true }
    func f(level Level, all Levels) {
      fmt.Println(/*implicit string*/level)
      fmt.Sprintf("%d%% %v", /*implicit absent*/level, /*implicit string*/level)
      json.Marshal(/*implicit json*/level)
      sort.Sort(/*implicit len,less*/all)
    }
  `));

test("Ruby: operators, indexes, interpolation, Enumerable and method_missing", () =>
  checkBindings(`
    // file: a.rb
    class Money
      include Comparable
      include Enumerable
      def /*def add*/+(other); end
      def /*def eq*/==(other); end
      def /*def order*/<=>(other); end
      def /*def get*/[](key); end
      def /*def set*/[]=(key, value); end
      def /*def neg*/-@; end
      def /*def string*/to_s; end
      def /*def each*/each; end
      def select; end
      def /*def call*/call; end
      def /*def cents*/cents; end
      def cents=(value); end
    end
    class Proxy
      def self./*def inherited*/inherited(child); end
      def /*def missing*/method_missing(name); end
    end
    class /*implicit inherited*/Stub < Proxy; end
    def f(unknown)
      m = Money.new
      m /*implicit add*/+ m
      unknown /*implicit absent*/+ m
      m /*implicit eq*/!= m
      m /*implicit order*/>= m
      m/*implicit get*/[1]
      m/*implicit set*/[1] = 2
      m/*implicit get,set*/[1] ||= 2
      Money/*implicit absent*/[1]
      x = /*implicit neg*/-m
      "#{/*implicit string*/m}"
      m./*implicit each*/map { |item| item }
      m./*implicit absent*/select { |item| item }
      m./*implicit call*/()
      m./*implicit cents*/cents += 1
      Proxy.new./*implicit missing*/anything
      Proxy.new./*implicit absent*/inspect
    end
  `));
