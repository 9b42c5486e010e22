import assert from "node:assert/strict";
import test from "node:test";
import { environments } from "#dist/ingest/languages/c/build/environments.js";
import { checkBindings } from "../support/bindings.js";
import { bindSources } from "../support/sources.js";

const SOURCES = `
    // file: one/config.h
    // file: two/config.h
    // file: src/mode.c
    #if MODE == 1
    int /*def one*/mode(void) { return 1; }
    #else
    int /*def two*/mode(void) { return 2; }
    #endif
`;
const main = (chosen) => `
    // file: src/main.c
    #include </*imports file:${chosen}/config.h*/config.h>
    int main(void) { return /*calls ${chosen}*/mode(); }
`;

test("--include-path and --define choose headers and branches", async () => {
  await checkBindings(SOURCES + main("one"), { build: { includePaths: ["one"], defines: ["MODE=1"] } });
  await checkBindings(SOURCES + main("two"), { build: { includePaths: ["two"], defines: ["MODE=2"] } });
});

test("a compilation database in a build folder gives each file its options", () => {
  const entries = [
    { directory: "/workspace/build", file: "../src/main.c", command: 'cc -I "../two" -isystem /usr/include -c ../src/main.c' },
    { directory: "/workspace", file: "/workspace/src/mode.c", arguments: ["cc", "-DMODE=1", "-UMODE", "-D", "MODE=2"] },
  ];
  return checkBindings(`${SOURCES}${main("two")}
    // file: build/compile_commands.json
    ${JSON.stringify(entries)}
  `);
});

test("a solution's projects give their options for the configuration", async () => {
  const projects = `
    // file: all.sln
    Project("{8BC9CEB8}") = "app", "vs\\app.vcxproj", "{1}"
    EndProject
    // file: vs/common.props
    <Project><ItemDefinitionGroup><ClCompile><AdditionalIncludeDirectories>$(SolutionDir)$(Flavour)</AdditionalIncludeDirectories></ClCompile></ItemDefinitionGroup></Project>
    // file: vs/app.vcxproj
    <Project>
      <PropertyGroup><Flavour>one</Flavour><Flavour Condition="'$(Configuration)|$(Platform)'=='Release|x64'">two</Flavour></PropertyGroup>
      <Import Project="common.props" />
      <ItemDefinitionGroup Condition="'$(Flavour)' == 'one'"><ClCompile><PreprocessorDefinitions>MODE=1;%(PreprocessorDefinitions)</PreprocessorDefinitions></ClCompile></ItemDefinitionGroup>
      <ItemGroup><ClCompile Include="..\\src\\main.c;..\\src\\mode.c" /></ItemGroup>
    </Project>
  `;
  await checkBindings(SOURCES + main("one") + projects, { build: { projectFile: "all.sln" } });
  await checkBindings(SOURCES + main("two") + projects, { build: { projectFile: "all.sln", configuration: "Release" } });
});

test("a build file that cannot be used is reported, and the sources are still read", async () => {
  const moved = JSON.stringify([{ directory: "/elsewhere", file: "a.c", command: "cc a.c" }]);
  for (const [path, text, reason] of [
    ["compile_commands.json", "{", /not a compilation database/],
    ["compile_commands.json", moved, /none of its files is in the workspace/],
    ["app.vcxproj", "<Project><Open></Project>", /not valid XML/],
  ]) {
    const { reports, extracted } = await bindSources({ [path]: text, "a.c": "int a;" });
    assert.match(reports.find((report) => report.path === path).reason, reason);
    assert.equal(extracted.get("a.c").symbols[1].name, "a");
  }
});

function environmentOf(sources) {
  const read = [];
  const files = { paths: () => Object.keys(sources), read: (path) => (read.push(path), sources[path]) };
  return { environment: environments(files, { root: "/workspace", includePaths: [], defines: [] })("a.c"), read };
}

test("ordinary edits of a header leave the environment as it is", () => {
  const before = environmentOf({ "a.h": "#define API extern\n" }).environment;
  const edited = "#define API extern\n#define LIMIT 4\n#define TWICE(x) ((x) * 2)\nint added(void);\n";
  assert.deepEqual(environmentOf({ "a.h": edited }).environment, before);
  assert.notDeepEqual(environmentOf({ "a.h": "#define API static\n" }).environment, before);
});

test("of a large workspace, only the configuring headers are read", () => {
  const sources = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`drivers/chip${i}.h`, ""]));
  const { read } = environmentOf({ ...sources, "include/compiler.h": "" });
  assert.deepEqual(
    read.filter((path) => path.endsWith(".h")),
    ["include/compiler.h"],
  );
});
