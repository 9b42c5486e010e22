import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { encode } from "iconv-lite";
import { isGenerated, isTestPath } from "#dist/ingest/files/conventions.js";
import { fingerprintOf } from "#dist/base/fingerprint.js";
import { readSourceFile, readWorkspaceText } from "#dist/ingest/files/read.js";
import { scratch } from "../support/scratch.js";

const maxFileBytes = 2 ** 22;
const read = (name, content) => readSourceFile({ root: scratch({ [name]: content }), maxFileBytes }, name);

test("every way of saving a text reads the same", () => {
  const text = "# café €\ndef naïve():\n    return 1\n";
  const wide = (content) => Buffer.from(content, "utf16le");
  const saves = [
    `\ufeff${text}`,
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    wide(text),
    wide(text).swap16(),
    wide(`\ufeff${text}`),
    wide(`\ufeff${text}`).swap16(),
    Buffer.from(Uint32Array.from(`\ufeff${text}`, (letter) => letter.codePointAt(0)).buffer),
    Buffer.from(text.replace("€", "\x80"), "latin1"),
  ];
  for (const content of saves) {
    const result = read("a.py", content);
    assert.deepEqual([result.text, result.fingerprint], [text, fingerprintOf(text)]);
  }
  assert.equal(read("a.py", Buffer.concat([Buffer.from("été "), Buffer.from([0xff])])).text, "été \ufffd");
});

test("the encodings of Japanese, Chinese and Korean are read, however much ASCII surrounds them", () => {
  const comments = {
    cp932: "一覧表",
    gbk: "计算总价",
    big5: "計算總價，並且回傳結果",
    cp949: "사용자 목록",
    eucjp: "画面に表示する",
  };
  for (const [encoding, comment] of Object.entries({ ...comments, latin1: "créé à l'été" })) {
    const text = `${"int f(void);\n".repeat(20_000)}// ${comment}\nint g(void);\n`;
    assert.ok(read("a.c", encode(text, encoding)).text === text, encoding);
  }
});

test("binary, minified, oversized and secret files are skipped with the reason", () => {
  assert.equal(read("a.c", Buffer.from(Array.from({ length: 999 }, (_, i) => (i * 37) % 256))).reason, "binary");
  assert.equal(read("a.js", "function a(){return 1};".repeat(999)).reason, "minified");
  assert.match(read("a.c", "\n".repeat(maxFileBytes + 1)).reason, /too large/);
  assert.match(read("a.json", "[1],\n".repeat(300_000)).reason, /data dump/);
  assert.equal(read("deploy", "-----BEGIN OPENSSH PRIVATE KEY-----\n").reason, "holds a private key");
});

test("odd files that people do write are read", () => {
  const files = {
    "empty.py": "",
    "nul.js": 'const separator = "\0";\n',
    "logo.ts": `export const logo = "${"QUJD".repeat(9999)}";\n`,
    "Entities.java": `class Entities { String all = "${"amp=12;".repeat(3000)}"; }\n`,
    "prose.md": `${"A paragraph (on one line); it goes on. ".repeat(200)}\n`,
    "registers.h": "#define REGISTER 0x1\n".repeat(100_000),
  };
  for (const [name, content] of Object.entries(files)) assert.equal(read(name, content).text, content, name);
});

test("nothing outside the workspace is read, and a pipe does not block", { skip: process.platform === "win32" }, () => {
  const outside = scratch({ "secret.py": "secret" });
  const root = scratch({ ["é.py".normalize("NFD")]: "inside", "plain.py": "plain" });
  fs.symlinkSync(outside, path.join(root, "folder"));
  fs.symlinkSync(path.join(outside, "secret.py"), path.join(root, "link.py"));
  execFileSync("mkfifo", [path.join(root, "pipe")]);
  const secret = path.join(outside, "secret.py");
  const plainFolders = new Set();
  assert.equal(readWorkspaceText(root, "plain.py", plainFolders), "plain");
  for (const known of [undefined, plainFolders]) {
    for (const file of ["link.py", "folder/secret.py", secret, path.relative(root, secret), "pipe", ""]) {
      assert.equal(readWorkspaceText(root, file, known), null, file);
    }
    assert.equal(readWorkspaceText(root, "é.py", known), "inside");
  }
  assert.deepEqual([...plainFolders], [""]);
  assert.deepEqual(readSourceFile({ root, maxFileBytes }, "gone.py"), { kind: "missing" });
});

test("test paths follow each language's convention", () => {
  const tests = `a.test.ts a.spec.tsx __tests__/a.js test_a.py conftest.py app/tests.py a_test.go testdata/a.go tests/a.rs a_spec.rb
    src/test/java/A.java src/androidTest/A.kt Shop.UnitTests/A.cs CartTests.cs db_test.cc a_unittest.cpp CartTest.php a.bats
    app/tests_e2e/helpers.py test-unit/a.js e2e_test_login.py integration_tests_cart.py`;
  const others = `latest/a.ts contest.py src/attest.go Latest.java spec.ts api_spec.py src/main/java/org/junit/Test.java
    src/main/java/org/test/RepeatedTest.java testing/helper.go AUDIT.java ab_test_service.py test_runner/main.py e2e_test_plan.md`;
  for (const file of tests.split(/\s+/)) assert.ok(isTestPath(file), file);
  for (const file of others.split(/\s+/)) assert.ok(!isTestPath(file), file);
});

test("generated files are known by name or by their header", () => {
  for (const file of ["a.pb.go", "a_pb2.py", "Form.Designer.cs", "a.g.dart", "__generated__/a.ts"])
    assert.ok(isGenerated(file, ""), file);
  for (const header of [
    "// Code generated by x. DO NOT EDIT.",
    "/*\n Licence\n @generated\n*/",
    "// <auto-generated />",
    "# Generated by Django",
  ]) {
    assert.ok(isGenerated("a", `${header}\ncode`), header);
  }
  assert.ok(!isGenerated("a.go", 'package a\nconst header = "// Code generated by x. DO NOT EDIT."'));
  assert.ok(!isGenerated("a.ts", "// Checks the ids generated by the server.\n"));
});
