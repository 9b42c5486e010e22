import { test } from "node:test";
import { checkFlow } from "../support/flow.js";

test("Ruby", () =>
  checkFlow(`
  // file: main.rb
  class Cat
    def /*def cat*/feed; end
  end
  class Dog
    def /*def dog*/feed; end
  end
  class Home
    def initialize(pet:)
      @pet = pet
      @guests = []
    end
    def invite(guest) = @guests << guest
    def /*def ring*/on_ring; end
    def run(event, action)
      @pet./*reaches cat*/feed
      @guests.each { |guest| guest./*reaches dog*/feed }
      /*reaches ring*/send("on_#{event}")
      action./*reaches dog*/call
    end
  end
  home = Home.new(pet: Cat.new)
  home.invite(Dog.new)
  home.run(:ring, Dog.new.method(:feed))`));

test("PHP", () =>
  checkFlow(`
  // file: main.php
  <?php
  class Cat { function /*def cat*/feed() {} }
  class Dog { function /*def dog*/feed() {} }
  class Home {
    private $pet;
    private $guests = [];
    function __construct($pet) { $this->pet = $pet; }
    function invite($guest) { $this->guests[] = $guest; }
    function /*def ring*/onRing() {}
    function run($event, callable $action) {
      $this->pet->/*reaches cat*/feed();
      foreach ($this->guests as $guest) $guest->/*reaches dog*/feed();
      $method = "on" . ucfirst($event);
      $this->/*reaches ring*/$method();
      /*reaches dog*/call_user_func($action);
      /*reaches dog*/$action();
    }
  }
  $home = new Home(new Cat());
  $home->invite(new Dog());
  $home->run("ring", (new Dog())->feed(...));`));

test("Lua", () =>
  checkFlow(`
  // file: main.lua
  local Cat = {}
  function Cat:/*def cat*/feed() end
  local Dog = {}
  function Dog:/*def dog*/feed() end
  local function /*def ring*/ring() end
  local Home = {}
  function Home:run(pet, action)
    pet:/*reaches cat*/feed()
    /*reaches ring*/action()
  end
  local guests = {}
  table.insert(guests, Dog)
  for _, guest in ipairs(guests) do guest:/*reaches dog*/feed() end
  local actions = { [1] = ring }
  local function fire(key) /*reaches ring*/actions[key]() end
  Home:run(setmetatable({}, Cat), ring)`));

test("Lua's varargs are passed on, also through a table", () =>
  checkFlow(`
  // file: main.lua
  local Cat = {}
  function Cat:/*def cat*/feed() end
  local Dog = {}
  function Dog:/*def dog*/feed() end
  local function now(action, ...) return action(...) end
  local function later(action, ...)
    local args = {...}
    return function() return action(table.unpack(args)) end
  end
  now(function(pet) pet:/*reaches cat*/feed() end, Cat)
  later(function(pet) pet:/*reaches dog*/feed() end, Dog)`));

test("Go", () =>
  checkFlow(`
  // file: main.go
  package main
  type Command struct { Run func() }
  type Step func()
  func /*def a*/a() {}
  func /*def b*/b() {}
  func /*def c*/c() {}
  var table = map[string]func(){"c": c}
  func each(step Step) { /*reaches a*/step() }
  func execute(command *Command, key string) {
    command./*reaches b*/Run()
    /*reaches c*/table[key]()
  }
  func main() {
    each(a)
    execute(&Command{Run: b}, "")
  }`));

test("C", () =>
  checkFlow(`
  // file: sort.h
  typedef int (*order)(int);
  void sort(order by);
  // file: sort.c
  #include "sort.h"
  static void pass(int (*by)(int)) { /*reaches up*/by(1); }
  void sort(order by) { pass(by); }
  // file: main.c
  #include "sort.h"
  static int /*def up*/up(int x) { return x; }
  int main(void) { sort(&up); }`));

test("C++", () =>
  checkFlow(`
  // file: main.cpp
  #include <functional>
  void /*def tick*/tick() {}
  void later(std::function<void()> action) { /*reaches tick*/action(); }
  template <class F> void now(F action) { /*reaches tick*/action(); }
  int main() { later(tick); now(tick); }`));

test("Rust", () =>
  checkFlow(`
  // file: src/main.rs
  struct Job { run: fn() }
  fn /*def a*/a() {}
  fn /*def b*/b() {}
  fn each(step: impl Fn()) { /*reaches a*/step() }
  fn start(job: Job) { (job./*reaches b*/run)() }
  fn main() { each(a); start(Job { run: b }); }`));

test("Java", () =>
  checkFlow(`
  // file: Main.java
  interface Step { void take(); }
  class Main {
    private Runnable task;
    Main(Runnable task) { this.task = task; }
    static void /*def a*/a() {}
    static void /*def b*/b() {}
    void each(Step step) { step./*reaches a*/take(); task./*reaches b*/run(); }
    static void main() { new Main(Main::b).each(Main::a); }
  }`));

test("C#", () =>
  checkFlow(`
  // file: Main.cs
  using System;
  class Program {
    Action Done { get; set; }
    static void /*def a*/A() {}
    static void /*def b*/B() {}
    void Each(Action step) { /*reaches a*/step(); Done?./*reaches b*/Invoke(); }
    void Main() { Done = B; Each(A); }
  }`));

test("Kotlin", () =>
  checkFlow(`
  // file: Main.kt
  fun /*def a*/a() {}
  fun /*def b*/b() {}
  class Job(val run: () -> Unit) { fun start() = /*reaches b*/run() }
  fun each(step: () -> Unit) = /*reaches a*/step()
  fun main() { each(::a); Job(::b) }`));

test("Swift", () =>
  checkFlow(`
  // file: main.swift
  func /*def a*/a() {}
  func later(with step: () -> Void) { /*reaches a*/step() }
  later(with: a)`));

test("Dart", () =>
  checkFlow(`
  // file: main.dart
  void /*def a*/a() {}
  void each(void Function() step) { /*reaches a*/step(); }
  void main() { each(a); }`));

test("Scala", () =>
  checkFlow(`
  // file: Main.scala
  object Main {
    def /*def a*/a(x: Int): Int = x
    def each(step: Int => Int): Int = /*reaches a*/step(1)
    def main(): Int = each(a)
  }`));

test("a class that makes its own kind may make a subclass, unless it says self", () =>
  checkFlow(`
  // file: a.rb
  class Tag
    def self.parse = /*reaches tag,loop*/new
    def /*def tag*/initialize; end
  end
  class Loop < Tag
    def /*def loop*/initialize; end
  end
  // file: a.php
  <?php
  class Pet {
    function /*def pet*/__construct() {}
    static function make() { return new /*reaches pet,cat*/static(); }
    static function plain() { return new /*reaches none*/self(); }
  }
  class Cat extends Pet { function /*def cat*/__construct() {} }`));
