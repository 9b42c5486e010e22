import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

const PETS = `
  // file: pets/Cat.java
  package pets;
  public class Cat { public void /*def cat*/feed() {} public Dog rival() { return null; } }
  // file: pets/Dog.java
  package pets;
  public class Dog { public void /*def dog*/feed() {} }`;

test("single, wildcard and static imports; a method and a field may share a name", () =>
  checkBindings(`${PETS}
  // file: util/Checks.java
  package util;
  public class Checks { public static void /*def check*/check() {} public static class Inner { public static void /*def inner*/go() {} } }
  // file: app/Dog.java
  package app;
  class Dog { void /*def own*/feed() {} }
  // file: app/Main.java
  package app;
  import pets.*;
  import util.Checks.Inner;
  import static util.Checks.*;
  class Main { int check; void run(Cat cat, Dog dog) {
    cat./*calls cat exact*/feed(); dog./*calls own*/feed(); /*calls check*/check(); Inner./*calls inner*/go(); new pets.Dog()./*calls dog*/feed();
  } }`));

test("overloads go by subtype, then boxing, then varargs, and an unknown argument is no guess", () =>
  checkBindings(`
  // file: A.java
  import org.lib.Lib;
  class A {
    void /*def long*/put(long a) {} void /*def object*/put(Object a) {} void /*def string*/put(String a) {} void /*def many*/put(int... a) {}
    void /*def boxed*/take(Integer a) {} void take(String a) {}
    void run(Integer boxed, int[] all) {
      /*calls long*/put(1); /*calls object*/put(boxed); /*calls string*/put("a" + 1); /*calls many*/put(1, 2); /*calls many*/put(all);
      /*calls object*/put(true); /*calls boxed*/take(1); /*calls name_only*/take(Lib.value());
    }
  }`));

test("an override of a generic method is not a rival overload", () =>
  checkBindings(`
  // file: A.java
  interface /*def Source*/Source { <T extends Ext> T /*def base*/get(Class<T> type); void /*def put*/put(int a); }
  class A implements /*implements Source*/Source {
    public <T extends Ext> T /*def own*//*overrides base*/get(Class<T> type) { return /*calls own*/get(Other.class); }
    public void /*overrides put*/put(int a) {}
    public void /*overrides absent*/put(String a) {}
  }`));

test("lambdas and method references take their types from where they are passed", () =>
  checkBindings(`${PETS}
  // file: pets/Main.java
  package pets;
  import java.util.*;
  import java.util.stream.Collectors;
  class Main {
    static void /*def showCat*/show(Cat cat) {} static void show(Dog dog) {}
    void /*def runs*/later(Runnable work) {} void /*def gives*/later(java.util.function.Supplier<Cat> work) {}
    void run(List<Cat> cats, Map<String, Dog> dogs) {
      cats.stream().map(cat -> cat.rival()).forEach(dog -> dog./*calls dog inferred*/feed());
      cats.stream().map(Cat::rival).collect(Collectors.toList()).get(0)./*calls dog*/feed();
      cats.forEach(Main::/*uses showCat*/show);
      for (var entry : dogs.entrySet()) entry.getValue()./*calls dog*/feed();
      /*calls runs*/later(() -> { run(cats, dogs); }); /*calls gives*/later(() -> { return new Cat(); });
    }
  }`));

test("nested and anonymous classes, constructors, records, enums and patterns", () =>
  checkBindings(`
  // file: A.java
  record /*def Point*/Point(int /*def x*/x, int y) {}
  enum Size { /*def big*//*calls size*/BIG(2); /*def size*/Size(int n) {} int /*def cost*/cost() { return 0; } }
  abstract class Task { /*def task*/Task(int n) {} abstract void /*def work*/work(); }
  class A extends Task {
    /*def plain*/A() { /*calls task*/super(1); }
    A(int n) { /*calls plain*/this(); }
    void /*def outer*/help() {}
    void work() {
      new /*calls task*/Task(1) { void /*overrides work*/work() { /*calls outer*/help(); A.this./*calls outer*/help(); } };
      Object value = new /*calls Point*/Point(1, 2);
      if (value instanceof Point point) point./*calls x*/x();
      for (var size : Size.values()) switch (size) { case /*uses big*/BIG -> size./*calls cost*/cost(); }
    }
  }`));

test("ids tell overloads apart, and signatures leave annotations out", async () => {
  const symbols = await outlineOf(
    "A.java",
    "class A {\n  /** Adds. */\n  @Override\n  public void add(java.util.List<String> a, int... b) {}\n  void add(byte[] a) {}\n}\n",
  );
  assert.deepEqual(
    symbols.map(({ localId }) => localId),
    ["A", "A.add(List,int...)", "A.add(byte[])"],
  );
  const { line, startLine, signature, doc } = symbols[1];
  assert.deepEqual([line, startLine, signature, doc], [4, 3, "public void add(java.util.List<String> a, int... b)", "Adds."]);
});

test("an array that is given for a variable arity tells its element type", () =>
  checkBindings(`
  // file: Main.java
  class Cat { void /*def cat*/feed() {} }
  class Dog { void feed() {} }
  class Main {
    static <T> T first(T... all) { return all[0]; }
    void dinner(Cat[] cats, Cat cat) { first(cats)./*calls cat*/feed(); first(cat)./*calls cat*/feed(); }
  }`));
