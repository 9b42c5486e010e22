import assert from "node:assert/strict";
import { test } from "node:test";
import { readClassFile } from "#dist/ingest/languages/jvm/installed/class-file.js";
import { spellClass } from "#dist/ingest/languages/jvm/installed/class-source.js";
import { at, lines, openInstalled } from "../support/installed.js";
import { classFile, jar } from "../support/jars.js";
import { scratch } from "../support/scratch.js";

const GENERIC = "<T:Ljava/lang/Object;>Ljava/lang/Object;";
const LID = [["org/acme/Box", "Lid", 9]];
const box = classFile({
  name: "org/acme/Box",
  signature: GENERIC,
  nested: LID,
  methods: [
    ["open", "()Lorg/acme/Box$Lid<TT;>;"],
    ["of", "<E::Ljava/lang/Comparable<-TE;>;>(I[TE;)Lorg/acme/Box<*>;", 0x89],
    ["hidden", "()V", 2],
  ],
});
const lid = classFile({ name: "org/acme/Box$Lid", signature: GENERIC, nested: LID, fields: [["slot", "Lorg/slots/Slot<TT;>;"]] });
const boxJar = jar({ "org/acme/Box.class": box, "org/acme/Box$Lid.class": lid });
const slotJar = (result, mentions) =>
  jar({
    "org/slots/Slot.class": classFile({
      name: "org/slots/Slot",
      signature: GENERIC,
      methods: [["get", `()${result}`]],
      mentions,
    }),
  });

const names = (artifact, version) =>
  `<groupId>org.acme</groupId><artifactId>${artifact}</artifactId>${version ? `<version>${version}</version>` : ""}`;
const uses = (...all) => `<dependencies>${all.map((one) => `<dependency>${one}</dependency>`).join("")}</dependencies>`;
const manages = (...all) => `<dependencyManagement>${uses(...all)}</dependencyManagement>`;
const pom = (...parts) => `<project>${parts.join("")}</project>`;
const stored = (artifact, version, files) =>
  Object.entries(files).map(([ending, content]) => [
    `repository/org/acme/${artifact}/${version}/${artifact}-${version}${ending}`,
    content,
  ]);
const boxPom = (version) => pom(names("box", version), uses(names("slot", "2.0")));
const home = scratch(
  Object.fromEntries([
    ...stored("box", "1.4", { ".jar": boxJar, ".pom": boxPom("1.4") }),
    ...stored("box", "1.5", {
      ".jar": boxJar,
      ".pom": boxPom("1.5"),
      "-sources.jar": jar({
        "org/acme/Box.java": "package org.acme;\npublic class Box<T> {\n/** Lifts the lid. */\npublic T open() {} }",
      }),
    }),
    ...stored("box", "1.6", { ".jar": boxJar.subarray(0, 100), ".pom": "<project" }),
    ...stored("slot", "2.0", { ".jar": slotJar("TT;") }),
    ...stored("slot", "2.1", { ".jar": slotJar("Ljava/lang/String;") }),
    ...stored("slot", "2.2", { ".jar": slotJar("TT;", ["Lkotlin/Metadata;"]) }),
    ...stored("bom", "7", {
      ".pom": pom(names("bom", "7"), manages(names("box", "${box}")), "<properties><box>1.4</box></properties>"),
    }),
    ...stored("top", "7", {
      ".pom": pom(names("top", "7"), manages(`${names("bom", "${project.parent.version}")}<scope>import</scope>`)),
    }),
    ["caches/modules-2/files-2.1/org.acme/box/3.0/aa/box-3.0.jar", boxJar],
    ["caches/modules-2/files-2.1/org.acme/box/3.0/bb/box-3.0.pom", boxPom("3.0")],
  ]),
);
process.env.MAVEN_OPTS = `-Xmx1g -Dmaven.repo.local=${home}/repository`;
process.env.GRADLE_USER_HOME = home;

const JAVA = "src/main/java/app/Main.java";
const KOTLIN = "src/main/kotlin/app/Supper.kt";
const sources = {
  [JAVA]: lines(
    "package app;",
    "import org.acme.*;",
    "class Cat { void feed() {} }",
    "class Dog { void feed() {} }",
    "class Main extends Box<Dog> {",
    "  void dinner(Box<Cat> box) { box.open().slot.get().feed(); }",
    "  public Lid<Dog> open() { return null; }",
    "}",
  ),
  [KOTLIN]: lines("package app", "import org.acme.Box", "fun supper(box: Box<Cat>) { box.open().slot.get().feed() }"),
};
const BOTH = [...at(JAVA, 6), ...at(KOTLIN, 3)];
const withPom = (...parts) => openInstalled({ ...sources, "pom.xml": pom(names("app", "1"), ...parts) });

test("a class file is spelled as source", () => {
  assert.equal(
    spellClass(readClassFile(box), () => readClassFile(lid)),
    lines(
      "package org.acme;",
      "import java.lang.Comparable;",
      "import java.lang.Object;",
      "import org.slots.Slot;",
      "",
      "public class Box<T> {",
      "  public Box.Lid<T> open() {}",
      "  public static <E extends Comparable<? super E>> Box<?> of(int arg0, E... arg1) {}",
      "  public static class Lid<T> {",
      "    public Slot<T> slot;",
      "  }",
      "}",
    ),
  );
  for (let length = 0; length < box.length - 2; length++) assert.equal(readClassFile(box.subarray(0, length)), undefined);
});

test("a type passes through jars, at the version that a parent's BOM gives", async () => {
  const { client, callersOf } = withPom(`<parent>${names("top", "7")}</parent>`, uses(names("box")));
  assert.deepEqual(await callersOf("Cat.feed"), BOTH);
  for (const symbol of ["Box.open", "org.acme.Box.open"])
    assert.match(await client.call("get_symbol", { symbol }), /org\.acme:box 1\.4[^]*Box\.Lid<T> open\(\)/);
  assert.match(await client.call("get_symbol", { symbol: "Main.open" }), /Box\.open/);
});

test("a jar of sources gives docs", async () => {
  assert.match(await withPom(uses(names("box", "1.5"))).client.call("get_symbol", { symbol: "Box.open" }), /Lifts the lid/);
});

test("management and exclusions apply to a dependency's dependency, and Kotlin's classes are not read as Java's", async () => {
  const exclusion = `<exclusions><exclusion>${names("slot")}</exclusion></exclusions>`;
  for (const parts of [
    [uses(names("box", "1.4")), manages(names("slot", "2.1"))],
    [uses(names("box", "1.4") + exclusion)],
    [uses(names("box", "1.4"), names("slot", "2.2"))],
  ])
    assert.deepEqual(await withPom(...parts).callersOf("Cat.feed"), []);
});

test("a version is not guessed, and a damaged jar has nothing", async () => {
  const unknown = withPom(uses(names("box", "${elsewhere}")));
  assert.deepEqual(await unknown.callersOf("Cat.feed"), []);
  assert.match(await unknown.client.call("status"), /mvn dependency:resolve/);
  assert.deepEqual(await withPom(uses(names("box", "1.6"))).callersOf("Cat.feed"), []);
});

test("Gradle's versions come from variables, catalogs and platforms, and the highest wins", async () => {
  for (const files of [
    {
      "build.gradle": 'dependencies { implementation "org.acme:box:$boxVersion"\nimplementation "org.acme:slot:1.0" }',
      "gradle.properties": "boxVersion=3.0\n",
    },
    {
      "build.gradle.kts": "dependencies { implementation(libs.box) }",
      "gradle/libs.versions.toml": lines(
        "[versions]",
        'b = "3.0"',
        "[libraries]",
        'box = { module = "org.acme:box", version.ref = "b" }',
      ),
    },
    { "build.gradle.kts": 'dependencies { implementation(platform("org.acme:bom:7"))\nimplementation("org.acme:box") }' },
  ])
    assert.deepEqual(await openInstalled({ ...sources, ...files }).callersOf("Cat.feed"), BOTH);
});
