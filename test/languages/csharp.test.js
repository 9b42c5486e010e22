import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { scratch } from "../support/scratch.js";
import { outlineOf } from "../support/sources.js";
import { openHere } from "../support/workspaces.js";
import "./csharp/support.js";

test("bases and overrides go through generic bases and explicit implementations", () =>
  checkBindings(`
  // file: Shapes.cs
  interface /*def store*/IStore<T> { void /*def put*/Put(T item); int /*def count*/Count { get; } }
  abstract class /*def base*/Base<T> { public abstract void /*def save*/Save(T item); public virtual void Save(int id) {} public virtual void Drop() {} }
  class Disk : /*extends base*/Base<string>, /*implements store*/IStore<string> {
    public override void /*overrides save*/Save(string item) {}
    public new void /*overrides absent*/Drop() {}
    void IStore<string>./*overrides put*/Put(string item) {}
    public void /*overrides absent*/Put(string item) {}
    public int /*overrides count*/Count => 0;
  }
  class Cloud : /*implements store*/IStore<int> {}`));

test("the receiver of an extension method takes part in the choice of overload", () =>
  checkBindings(`
  // file: A.cs
  using System.Collections.Generic;
  class Node : List<Node> {}
  class Leaf : Node {}
  static class Tools {
    static void Convert<T>(this IEnumerable<T> all) {}
    static void /*def one*/Convert<T>(this T one) {}
    static void /*def nodes*/Wrap(this IEnumerable<Node> all) {}
    static void /*def any*/Wrap<T>(this IEnumerable<T> all) {}
    static void Run(Node node, List<Leaf> leaves) { node./*calls one*/Convert<Node>(); leaves./*calls any*/Wrap(); node./*calls nodes*/Wrap(); }
  }`));

test("arguments with no type of their own still choose an overload", () =>
  checkBindings(`
  // file: A.cs
  using System;
  using System.Collections.Generic;
  class Bag : Dictionary<string, int> {}
  class A {
    void Or<T>(T value) => /*calls test*/Or<T>(x => true);
    void /*def test*/Or<T>(Func<T, bool> test) {}
    bool /*def plain*/Get(out string found) => false;
    bool Get<T>(out List<T> found) => false;
    void /*def build*/Build(Action<string> step) {}
    void Build<T>(Action<List<T>> step) {}
    void /*def two*/On(Action<int, string> handler) {}
    void On(Action<int> handler) {}
    void /*def ignore*/Ignore(int a, string b) {}
    void Ignore(string a, string b, string c) {}
    void /*def bag*/Send(Bag bag) {}
    void Send(IDictionary<string, int> bag) {}
    void /*def text*/Show(string text) {}
    void Show(int number) {}
    void Run(Unseen unseen) {
      /*calls plain*/Get(out var found);
      /*calls build*/Build(step => {});
      /*calls two*/On(/*uses ignore*/Ignore);
      /*calls bag*/Send([]);
      /*calls text*/Show(unseen.Part.ToString());
    }
  }`));

test("?. binds tighter than the operators before it", () =>
  checkBindings(`
  // file: A.cs
  class Cat { public Dog Friend() => null; }
  class Dog { public Cat /*def friend*/Friend() => null; }
  class A { object Run(Cat cat, Dog dog, bool no) => no || dog?./*calls friend*/Friend() == null ? cat ?? dog?./*calls friend*/Friend() : null; }`));

test("a call that is given a lambda has its whole type as an argument", () =>
  checkBindings(`
  // file: A.cs
  using System.Collections.Generic;
  using System.Linq;
  class A {
    void /*def many*/Ok<T>(IEnumerable<T> all) {}
    void /*def one*/Ok<T>(T one) {}
    void /*def texts*/Show(IEnumerable<string> all) {}
    void Show(IEnumerable<int> all) {}
    void Run(int[] all) { /*calls many*/Ok(all.Select(n => n)); /*calls one*/Ok(all.OrderBy(n => n)); /*calls texts*/Show(all.Select(n => "a")); }
  }`));

test("a property of an unseen base is not the workspace's type of that name", () =>
  checkBindings(`
  // file: A.cs
  class /*def user*/User { public static void /*def make*/Make() {} public string /*def name*/Name; }
  static class Claims { public static int /*def id*/Id(this ClaimsPrincipal user) => 0; }
  class Home : Controller {
    void Run() {
      /*uses absent*/User./*calls id*/Id();
      Log(/*uses none*/User, User./*uses none*/Name, nameof(/*uses user*/User./*uses name*/Name));
      /*uses user*/User./*calls make*/Make();
    }
  }`));

test("options, entity sets and channels keep their types with nothing installed", () =>
  checkBindings(`
  // file: A.cs
  using System.Linq;
  using System.Net.Http.Json;
  using System.Threading.Channels;
  using Microsoft.EntityFrameworkCore;
  using Microsoft.Extensions.Options;
  class Cat { public void /*def feed*/Feed() {} }
  class Dog { public void Feed() {} }
  class A {
    async void Run(IOptions<Cat> options, DbSet<Cat> cats, Channel<Cat> channel, HttpClient client) {
      options.Value./*calls feed*/Feed();
      (await cats.Include(cat => cat).AsNoTracking().Where(cat => true).ToListAsync())[0]./*calls feed*/Feed();
      (await cats.FirstOrDefaultAsync(cat => true))./*calls feed*/Feed();
      await foreach (var cat in channel.Reader.ReadAllAsync()) cat./*calls feed*/Feed();
      (await client.GetFromJsonAsync<Cat>("cats"))./*calls feed*/Feed();
    }
  }`));

test("a documentation comment becomes plain text", async () => {
  const [cart] = await outlineOf(
    "Cart.cs",
    `/// <summary>Holds <see cref="T:Shop.Item"/>s &amp; more.</summary>
     /// <typeparam name="T">The key.</typeparam>
     [Obsolete] public class Cart<T> {}`,
  );
  assert.deepEqual([cart.signature, cart.doc], ["public class Cart<T>", "Holds Shop.Items & more.\nT: The key."]);
});

test("a documentation-comment id names one symbol", async (t) => {
  const ids = {
    "N:Shop.Stock": "namespace Shop.Stock;",
    "T:Shop.Stock.Box": "class Box(int size) {}",
    "T:Shop.Stock.Box`1": "class Box<T> : System.IDisposable {",
    "T:Shop.Stock.Box`1.Lid": "class Lid {}",
    "M:Shop.Stock.Box`1.#ctor": "Box() {}",
    "M:Shop.Stock.Box`1.#cctor": "static Box() {}",
    "M:Shop.Stock.Box`1.Finalize": "~Box() {}",
    "M:Shop.Stock.Box`1.Dispose": "void Dispose() {}",
    "M:Shop.Stock.Box`1.System#IDisposable#Dispose": "void System.IDisposable.Dispose() {}",
    "M:Shop.Stock.Box`1.Fill(System.Int32)": "void Fill(int count) {}",
    "M:Shop.Stock.Box`1.Fill(System.Int32@)": "void Fill(out int count) {}",
    "M:Shop.Stock.Box`1.Fill``1(System.Int32)": "void Fill<U>(int count) {}",
    "M:Shop.Stock.Box`1.Fill(Shop.Stock.Box{`0}.Lid,System.ValueTuple{System.Nullable{System.Int32},`0}@)":
      "void Fill(Lid lid, ref (int? Count, T Item) pair) {}",
    "P:Shop.Stock.Box`1.Item(System.String)": "T this[string key] => default;",
    "E:Shop.Stock.Box`1.Opened": "event System.Action Opened;",
    "M:Shop.Stock.Box`1.op_Addition(Shop.Stock.Box{`0},`0)": "public static T operator +(Box<T> a, T b) => b;",
    "M:Shop.Stock.Box`1.op_Explicit(Shop.Stock.Box{`0})~System.Int32": "public static explicit operator int(Box<T> a) => 0;",
    "M:Shop.Stock.Box`1.op_Explicit(Shop.Stock.Box{`0})~System.Int64": "public static explicit operator long(Box<T> a) => 0; }",
    "T:Shop.Stock.Boxes": "static class Boxes { extension<T>(Box<T> box) {",
    "P:Shop.Stock.Boxes.<G>$0A1B`1.Top": "public T Top => default; } }",
  };
  const workspace = scratch({ "Box.cs": Object.values(ids).join("\n"), "Other.cs": "namespace Old.Shop.Stock; class Box {}" });
  const client = openHere({ workspace, dataDir: scratch() });
  t.after(() => client.close());
  const placeOf = async (id) => {
    const { symbol } = await client.json("find_references", { symbol: id, relation: "callees" });
    return `${symbol?.file}:${symbol?.line}`;
  };
  for (const [index, id] of Object.keys(ids).entries()) assert.equal(await placeOf(id), `Box.cs:${index + 1}`, id);
  assert.equal(await placeOf("M:Shop.Stock.Box.#ctor(System.Int32)"), "Box.cs:2");
  await assert.rejects(placeOf("T:System.Box"), /No symbol is named/);
});

test("XAML adds fields to its class, and refers to handlers and to the workspace's controls", async () => {
  const { references } = await checkBindings(`
  // file: Views/Main.xaml
  <Window x:Class="App.Views./*type main*/Main" xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
      xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" xmlns:ui="clr-namespace:App.Controls" Loaded="/*handles loaded*/OnLoaded">
    <Style><EventSetter Event="Click" Handler="/*handles save*/Save" /></Style>
    <!-- <Button x:Name="gone" Click="/*handles absent*/Save" /> -->
    <Button Name="/*def ok*/ok" Content="/*handles absent*/Save" Click="/*handles save*/Save" Visibility="/*handles absent*/Hidden" />
    <ui:/*calls dial*/Dial x:Name="/*def field*/dial" /*uses level*/Level="{x:Static ui:/*type dial*/Dial./*uses most*/Most}" Turned="/*handles turned*/OnTurned" />
    <Button Click="{x:Bind /*uses hidden*/Hidden}" />
    <Grid ui:Dial./*uses grip*/Grip="{ui:/*type shade*/Shade}" />
    <DataTemplate><Button x:Name="row" Click="{x:Bind /*uses absent*/Hidden}" /></DataTemplate>
  </Window>
  // file: Views/Main.xaml.cs
  namespace App.Views;
  partial class /*def main*/Main {
    void /*def loaded*/OnLoaded(object sender, RoutedEventArgs e) { /*uses field*/dial./*calls turn*/Turn(); /*uses ok*/ok./*calls external*/Turn(); }
    void /*def save*/Save(object sender, System.EventArgs e) {}
    void /*def turned*/OnTurned(int level) {}
    void /*def hidden*/Hidden() {}
  }
  // file: Controls.cs
  namespace App.Controls;
  class Button { public void Turn() {} }
  class /*def dial*/Dial {
    public const int /*def most*/Most = 9;
    public int /*def level*/Level { get; set; }
    public event System.Action<int> Turned;
    public void /*def turn*/Turn() {}
    public static void /*def grip*/SetGrip(object target, int grip) {}
  }
  class /*def shade*/ShadeExtension {}`);
  const members = references.filter(({ kind }) => kind === "member_of");
  assert.deepEqual(
    members.map(({ from, toFile, to }) => `${from.signature} in ${toFile}#${to.name}`),
    ["Button ok in Views/Main.xaml.cs#Main", "Dial dial in Views/Main.xaml.cs#Main"],
  );
});
