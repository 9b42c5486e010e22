import assert from "node:assert/strict";
import { test } from "node:test";
import { HOST, parsePlatform } from "#dist/config/platform.js";
import { resolveSettings } from "#dist/config/settings.js";
import { checkBindings } from "../support/bindings.js";
import { scratch } from "../support/scratch.js";

const sources = (wanted) => `
  // file: go/go.mod
  module example.com/door
  // file: go/open_windows.go
  package door
  func /*def go-windows*/open() {}
  // file: go/open.go
  //go:build unix && arm64

  package door
  func /*def go-unix*/open() {}
  // file: go/door.go
  package door
  func run() { /*calls go-${wanted}*/open() }
  // file: rust/main.rs
  #[cfg(all(windows, target_pointer_width = "32"))] fn /*def rust-windows*/open() {}
  #[cfg(all(unix, target_os = "macos", target_arch = "aarch64"))] fn /*def rust-unix*/open() {}
  fn main() { /*calls rust-${wanted}*/open(); }
  // file: c/one.c
  #ifdef _WIN32
  void /*def c-windows*/open_door(void) {}
  #endif
  // file: c/two.c
  #if defined(__APPLE__) && defined(__aarch64__)
  void /*def c-unix*/open_door(void) {}
  #endif
  // file: c/main.c
  void open_door(void);
  int main(void) { /*calls c-${wanted}*/open_door(); }
  // file: cs/door.csproj
  <Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup Condition="'$(OS)' == 'Windows_NT'"><DefineConstants>WIN</DefineConstants></PropertyGroup>
  <PropertyGroup Condition="$([MSBuild]::IsOSPlatform('OSX'))"><DefineConstants>MAC</DefineConstants></PropertyGroup>
  </Project>
  // file: cs/Door.cs
  class Door {
  #if WIN
    void /*def cs-windows*/Open(int width = 0) {}
  #elif MAC
    void /*def cs-unix*/Open(long width = 0) {}
  #endif
    void Run() { /*calls cs-${wanted}*/Open(); }
  }`;

test("one setting says which platform Go, Rust, C and MSBuild are read for", async () => {
  await checkBindings(sources("windows"), { build: { platform: parsePlatform("windows-x86") } });
  await checkBindings(sources("unix"), { build: { platform: parsePlatform("aarch64-apple-darwin") } });
});

test("a Cargo package is read for its own target, unless the setting names one", async () => {
  const crate = (wanted) => `
  // file: Cargo.toml
  package = { name = "blink", edition = "2021" }
  // file: .cargo/config.toml
  build.target = "thumbv7em-none-eabihf"
  // file: src/main.rs
  #[cfg(unix)] fn /*def hosted*/blink() {}
  #[cfg(target_os = "none")] fn /*def bare*/blink() {}
  fn main() { /*calls ${wanted}*/blink(); }`;
  await checkBindings(crate("bare"));
  await checkBindings(crate("hosted"), { build: { platform: parsePlatform("linux") } });
});

test("a platform is a system, a processor or both, and anything else is refused", () => {
  assert.deepEqual(parsePlatform("Linux/AMD64"), { system: "linux", processor: "x64" });
  assert.deepEqual(parsePlatform("aarch64-linux-android"), { system: "android", processor: "arm64" });
  assert.deepEqual(parsePlatform("wasm32-unknown-unknown"), { system: "js", processor: "wasm" });
  assert.deepEqual(parsePlatform("macos"), { system: "darwin", processor: HOST.processor });
  for (const wrong of ["", "windos", "linux-windows", "unknown"]) assert.equal(parsePlatform(wrong), undefined);
  const workspace = scratch({ "graphrag.json": '{ "version": 1, "platform": "windows-x64" }' });
  const [plain, flagged] = [{}, { platform: "linux-arm64" }].map((flags) => resolveSettings({ workspace, ...flags }));
  assert.deepEqual([plain.platform.system, flagged.platform.system], ["win32", "linux"]);
  assert.notEqual(plain.flagsHash, flagged.flagsHash);
  assert.throws(() => resolveSettings({ workspace, platform: "windos" }), /--platform "windos" .*windows-arm64/);
  assert.throws(
    () => resolveSettings({ workspace: scratch({ "graphrag.json": '{ "platform": "x" }' }) }),
    /:1:15: "platform" takes/,
  );
});
