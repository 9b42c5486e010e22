import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { projectEnvironments } from "#dist/ingest/languages/csharp/projects/environments.js";
import { checkBindings } from "../support/bindings.js";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";
import { project } from "./csharp/support.js";

const properties = (body, condition = "") => `<PropertyGroup Condition="${condition}">${body}</PropertyGroup>`;
const items = (body) => `<ItemGroup>${body}</ItemGroup>`;
const environmentsOf = (files, build) =>
  projectEnvironments(
    { paths: () => Object.keys(files), read: (file) => files[file] },
    { root: "/workspace", includePaths: [], defines: [], ...build },
  );

test("symbols come from imports, conditions, the configuration and the newest framework", () => {
  const files = {
    "Directory.Build.props": `<Project><Import Project="build\\common.props" /></Project>`,
    "build/common.props": `<Project>${properties("<DefineConstants>COMMON</DefineConstants>")}</Project>`,
    "App/App.csproj": project(
      properties("<TargetFrameworks>net48;net8.0;netstandard2.0</TargetFrameworks>") +
        properties("<DefineConstants>$(DefineConstants);OLD</DefineConstants>", "'$(TargetFramework)' == 'net48'") +
        properties(
          "<DefineConstants>$(DefineConstants);FAST</DefineConstants>",
          "'$(Configuration)|$(Platform)' == 'Release|AnyCPU'",
        ) +
        properties(
          "<DefineConstants>$(DefineConstants);SPANS</DefineConstants>",
          "$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'net6.0')) And !Exists('none.txt')",
        ),
    ),
  };
  const asked = "COMMON OLD FAST SPANS DEBUG RELEASE NET8_0 NET6_0_OR_GREATER NET9_0_OR_GREATER NETFRAMEWORK GIVEN".split(" ");
  const defined = (build) => asked.filter((name) => environmentsOf(files, build)("App/A.cs").defines.includes(name)).join(" ");
  assert.equal(defined({}), "COMMON SPANS DEBUG NET8_0 NET6_0_OR_GREATER");
  assert.equal(
    defined({ configuration: "Release", defines: ["GIVEN"] }),
    "COMMON FAST SPANS RELEASE NET8_0 NET6_0_OR_GREATER GIVEN",
  );
});

test("a file belongs to the project whose items take it", () => {
  const environmentOf = environmentsOf({
    "Core/Core.Legacy.csproj": project(),
    "Core/Core.csproj": project(items('<Compile Remove="Old\\**" />')),
    "Old/Old.csproj": `<Project>${items('<Compile Include="A.cs" /><Compile Include="..\\Linked\\*.cs" Exclude="..\\Linked\\No.cs" />')}</Project>`,
    "App/App.csproj": project('<Import Project="..\\Shared\\Shared.projitems" />'),
    "Shared/Shared.projitems": `<Project>${items('<Compile Include="$(MSBuildThisFileDirectory)S.cs" />')}</Project>`,
  });
  const owners = {
    "Core/Deep/A.cs": "Core/Core.csproj",
    "Core/Old/A.cs": "Core/Core.Legacy.csproj",
    "Old/A.cs": "Old/Old.csproj",
    "Old/Unlisted.cs": undefined,
    "Linked/Yes.cs": "Old/Old.csproj",
    "Linked/No.cs": undefined,
    "Shared/S.cs": "App/App.csproj",
  };
  for (const [file, owner] of Object.entries(owners)) assert.equal(environmentOf(file).projects[0], owner, file);
});

test("a project sees what it references, and has its own usings", () =>
  checkBindings(`
  // file: App/App.csproj
  ${project(
    properties("<ImplicitUsings>enable</ImplicitUsings>") +
      items(
        '<ProjectReference Include="..\\Mid\\Mid.csproj" /><Using Include="Shop" /><Using Include="Shop.Tax" Static="true" />',
      ),
  )}
  // file: Mid/Mid.csproj
  ${project(items('<ProjectReference Include="../Zoo/Core/Core.csproj" />'))}
  // file: Zoo/Core/Core.csproj
  ${project()}
  // file: Another/Another.csproj
  ${project()}
  // file: Another/Cart.cs
  global using Hidden;
  namespace Shop { public class Cart { public void Pay() {} } }
  // file: Zoo/Core/Cart.cs
  namespace Shop { public class Cart { public void /*def pay*/Pay() {} } public static class Tax { public static void /*def add*/Add() {} } }
  namespace Hidden { public class Vault { public static void Open() {} } }
  // file: App/Program.cs
  new List<Cart>().First()./*calls pay*/Pay();
  /*calls add*/Add();
  Vault./*calls none*/Open();`));

test("inactive code has symbols and references, and is never the target of active code", () =>
  checkBindings(
    `
  // file: Log.cs
  #if DEBUG
  using Polyfills;
  using Clock = Polyfills.Watch;
  #endif
  class Log {
  #if DEBUG
    void /*def slow*/Write(string text) => /*calls dump*/Dump(text./*calls chop*/Chop(), Clock./*calls now*/Now());
    void /*def dump*/Dump(string text, int time) {}
  #elif RELEASE && !OTHER
    void /*def fast*/Write(object text) {}
  #endif
    void Run() { /*calls fast*/Write("a"); /*calls none*/Dump("", 1); ""./*calls none*/Chop(); Watch./*calls none*/Now(); Clock./*calls none*/Now(); }
  }
  namespace Polyfills {
    static class Watch { public static int /*def now*/Now() => 0; public static string /*def chop*/Chop(this string text) => text; }
  }`,
    { build: { configuration: "Release" } },
  ));

for (const [name, solution] of Object.entries({
  "All.sln": ["App\\App.csproj", "Bad\\Bad.csproj", "Gone\\Gone.csproj", "Native\\Native.vcxproj"]
    .map((file) => `Project("{1}") = "x", "${file}", "{2}"\nEndProject\n`)
    .join(""),
  "All.slnx": `<Solution><Folder Name="/a/"><Project Path="App/App.csproj" /><Project Path="Bad/Bad.csproj" /></Folder>
    <Project Path="Gone/Gone.csproj" /><Project Path="Native/Native.vcxproj" /></Solution>`,
})) {
  test(`${name} is one graph, and status lists the projects that cannot be read`, async (t) => {
    const root = scratch({
      [name]: solution,
      "App/App.csproj": project(
        items('<ProjectReference Include="../Bad/Bad.csproj" /><ProjectReference Include="../Lost/Lost.csproj" />'),
      ),
      "App/App.cs": "class App { void Run() => Tool.Use(); }",
      "Bad/Bad.csproj": "<Project><ItemGroup></Project>",
      "Bad/Tool.cs": "public class Tool { public static void Use() {} }",
      "Odd/Odd.csproj": "<Other />",
      "Native/Native.vcxproj": `<Project>${items('<ClCompile Include="a.cpp" />')}</Project>`,
      "Native/a.cpp": "void step() {} void walk() { step(); }",
    });
    const client = openHere({ workspace: path.join(root, name), dataDir: scratch() });
    t.after(() => client.close());
    const reasons = Object.fromEntries((await client.json("status")).skipped.map(({ file, reason }) => [file, reason]));
    assert.match(reasons["Bad/Bad.csproj"], /^not valid XML/);
    assert.match(reasons["Gone/Gone.csproj"], /lists this project, but there is no such file/);
    assert.match(reasons["Lost/Lost.csproj"], /^App\/App.csproj refers to this project/);
    assert.match(reasons["Odd/Odd.csproj"], /root element is <Other>/);
    for (const symbol of ["Tool.Use", "step"]) assert.equal((await client.json("find_references", { symbol })).total, 1, symbol);
  });
}
