import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Assembly } from "#dist/ingest/languages/csharp/libraries/assembly.js";
import { readMetadataBytes } from "#dist/ingest/languages/csharp/libraries/image.js";
import { lowerLibraryType } from "#dist/ingest/languages/csharp/libraries/lower.js";
import { checkBindings } from "../support/bindings.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";
import { project, useSdk } from "./csharp/support.js";

const DEPOT = path.join(import.meta.dirname, "csharp/assemblies/Depot.dll");
const depot = fs.readFileSync(DEPOT);
const runtime = fs.readFileSync(path.join(import.meta.dirname, "csharp/assemblies/System.Runtime.dll"));
const hinting = (...files) =>
  project(
    `<ItemGroup>${files.map((file) => `<Reference Include="x"><HintPath>${file}</HintPath></Reference>`).join("")}</ItemGroup>`,
  );
const PETS = "class Cat { public void /*def feed*/Feed() {} } class Dog { public void /*def feedDog*/Feed() {} }";

test("a restored package carries types through every sort of member", () => {
  const assets = {
    targets: {
      "net8.0": { "Depot/1.0.0": { compile: { "lib/net8.0/Depot.dll": {} } }, "Empty/1.0.0": { compile: { "lib/_._": {} } } },
    },
    libraries: {
      "Depot/1.0.0": { type: "package", path: "depot/1.0.0" },
      "Empty/1.0.0": { type: "package", path: "empty/1.0.0" },
    },
    packageFolders: { [scratch()]: {}, [scratch({ "depot/1.0.0/lib/net8.0/Depot.dll": depot })]: {} },
  };
  return checkBindings(`
  // file: App.csproj
  ${project("<PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>")}
  // file: obj/project.assets.json
  ${JSON.stringify(assets)}
  // file: App.cs
  using Depot;
  ${PETS}
  class Store : Shelf<Cat> {
    static void /*def bySize*/Log(Size size) {}
    static void /*def byWeight*/Log(Weight weight) {}
    static void /*def bySource*/Log(ISource<object> source) {}
    async void Run(Shelf<Cat> shelf, Weight weight) {
      shelf./*calls external*/Next()./*calls feed*/Feed();
      shelf.Top./*calls feed*/Feed();
      shelf.Last./*calls feed*/Feed();
      shelf[0]./*calls feed*/Feed();
      shelf[1..].Top./*calls feed*/Feed();
      Spare./*calls feed*/Feed();
      shelf.Stocked += cat => cat./*calls feed*/Feed();
      (await shelf.LoadAsync())./*calls feed*/Feed();
      if (shelf.TryTake(out var taken)) taken./*calls feed*/Feed();
      shelf.Map(cat => { cat./*calls feed*/Feed(); return new Dog(); }).Top./*calls feedDog*/Feed();
      shelf.Peek().Item./*calls feed*/Feed();
      shelf.Find(label: "a").Content./*calls feed*/Feed();
      shelf.Grid()[0, 0]./*calls feed*/Feed();
      shelf.Drain()[0]./*calls feed*/Feed();
      Shelves.Of(new Dog(), new Dog()).Top./*calls feedDog*/Feed();
      Shelves.Pick(new Dog(), Size.Large)./*calls feedDog*/Feed();
      Secret.Open(new Cat()).Top./*calls none*/Feed();
      /*calls bySize*/Log(weight + weight);
      /*calls byWeight*/Log(5);
      /*calls bySource*/Log(shelf);
    }
  }`);
});

test("the SDK's pack for the project's framework replaces the stubs", async (t) => {
  const pack = (version) => `packs/Microsoft.NETCore.App.Ref/${version}.1/ref/net${version}/System.Runtime.dll`;
  useSdk(scratch({ [pack("8.0")]: runtime, [pack("9.0")]: "damaged" }));
  t.after(() => useSdk());
  const check = (framework, target) =>
    checkBindings(`
    // file: App.csproj
    ${project(`<PropertyGroup><TargetFramework>${framework}</TargetFramework></PropertyGroup>`)}
    // file: App.cs
    ${PETS}
    class App { void Run(System.Reservoir<Cat[]> cats) => cats.Draw()[0]./*calls ${target}*/Feed(); }`);
  assert.deepEqual((await check("net8.0", "feed")).reports, []);
  assert.equal((await check("net10.0", "none")).reports.length, 1, "with no pack of its own it takes the newest");
  assert.deepEqual((await check("net48", "none")).reports, [], "another family's pack is not read");
});

test("a damaged assembly is in status and is skipped, and the others serve after a restart", async () => {
  const workspace = scratch({
    "App.csproj": hinting("lib\\Depot.dll", "lib/Cut.dll", "lib/Text.dll", "lib/Missing.dll"),
    "obj/project.assets.json": "{}",
    "lib/Depot.dll": depot,
    "lib/Cut.dll": depot.subarray(0, 1500),
    "lib/Text.dll": "not an assembly",
    "App.cs": "class Cat { public void Feed() {} }",
  });
  const flags = { workspace, dataDir: scratch() };
  const first = openHere(flags);
  const reasons = Object.fromEntries((await first.json("status")).skipped.map(({ file, reason }) => [file, reason]));
  await first.close();
  assert.match(reasons["lib/Cut.dll"], /^a damaged assembly \(the file ends early\)/);
  assert.match(reasons["lib/Text.dll"], /^a damaged assembly \(it is no executable image\)/);
  assert.match(reasons["obj/project.assets.json"], /^not as a restore writes it/);

  writeFiles(workspace, { "App.cs": "class Cat { public void Feed() {} void Run(Depot.Shelf<Cat> s) => s.Top.Feed(); }" });
  const second = openHere(flags);
  const { total } = await second.json("find_references", { symbol: "Cat.Feed" });
  await second.close();
  assert.equal(total, 1);
});

test("an assembly with a damaged byte is refused when it is opened, or else can be read whole", () => {
  const bytes = readMetadataBytes(DEPOT);
  let refused = 0;
  for (let at = 0; at < bytes.length; at += 3) {
    const damaged = Buffer.from(bytes);
    damaged[at] ^= at % 2 ? 0xff : 1 << ((at >> 1) % 8);
    let assembly;
    try {
      assembly = new Assembly(damaged);
    } catch {
      refused++;
      continue;
    }
    for (const type of assembly.outermostTypes()) lowerLibraryType("stub:damaged", assembly, type);
  }
  assert.ok(refused > 100 && refused < bytes.length - 100);
});

test("find_references tells a library's member from others of its name", async (t) => {
  const client = openHere({
    dataDir: scratch(),
    workspace: scratch({
      "App.csproj": hinting(DEPOT),
      "App.cs": `class Store : Depot.Shelf<int> {
        void OfText(string text) => text.Split(',');
        void OfShelf(Depot.Shelf<int> shelf) => shelf.Split();
        void OfBase() => Split();
        void OfUnseen(Unseen unseen) => unseen.Split();
      }`,
    }),
  });
  t.after(() => client.close());
  const callers = async (symbol) => (await client.json("find_references", { symbol })).results.map(({ name }) => name);
  for (const symbol of ["System.String.Split", "string.Split", "M:System.String.Split(System.Char[])"])
    assert.deepEqual(await callers(symbol), ["OfText", "OfUnseen"], symbol);
  assert.deepEqual(await callers("Depot.Shelf<T>.Split"), ["OfShelf", "OfBase", "OfUnseen"]);
  assert.equal((await callers("Split")).length, 4);
  assert.match(
    await client.call("find_references", { symbol: "String.Split" }),
    /the 1 known to be String\.Split come first; leaves out 2 uses of another Split/,
  );
});
