import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

const PETS = `
    // file: pets.ts
    export class /*def Cat*/Cat { readonly kind = "cat"; /*def cat*/feed() {} purr() {} }
    export class Dog { readonly kind = "dog"; /*def dog*/feed() {} bark() {} }
    // file: main.ts
    import { Cat, Dog } from "./pets";`;

test("receivers are typed through fields, parameters, returns and destructuring", () =>
  checkBindings(`${PETS}
    class Home {
      static first = new Dog();
      static second = this.first./*calls dog*/feed();
      first = new Cat();
      constructor(private readonly dog: Dog) {}
      get cat() { return this.first; }
      set cat(cat) {}
      feed() {
        this.dog./*calls dog exact*/feed(); this.cat./*calls cat inferred*/feed(); Home.first./*calls dog*/feed();
        const { dog, cat: renamed, ...rest } = this;
        dog./*calls dog*/feed(); renamed./*calls cat*/feed(); rest.first./*calls cat*/feed();
        const [, second] = [dog, renamed];
        second./*calls cat*/feed();
        return { later: () => this.dog./*calls dog*/feed(), dog: new Cat() };
      }
    }
    function loose(pet: any) { pet./*calls name_only*/feed(); JSON.parse("")./*calls none*/feed(); }
    function shadow(Cat: () => void) { /*calls none*/Cat(); }
    let late;
    late = new Dog();
    late./*calls dog*/feed();
    const odd = (dog?: Dog) => 1 - dog!./*calls dog*/feed();
  `));

test("the standard containers carry their elements", () =>
  checkBindings(`${PETS}
    async function run(cats: Cat[], byName: Map<string, Dog>, table: Record<string, Cat>, load: () => Promise<Dog>, ...dogs: Dog[]) {
      cats.filter((cat) => cat.kind).map(() => new Dog()).forEach((pet) => pet./*calls dog*/feed());
      cats.find((cat) => cat.kind)?./*calls cat*/feed(); cats[0]./*calls cat*/feed(); dogs.at(0)./*calls dog*/feed();
      for (const [, dog] of byName) dog./*calls dog*/feed();
      Object.values(table)[0]./*calls cat*/feed(); table.tom./*calls cat*/feed(); [...byName.values()][0]./*calls dog*/feed();
      (await load())./*calls dog*/feed(); load().then((dog) => dog./*calls dog*/feed());
      const [cat, dog] = await Promise.all([cats[0], load()]);
      cat./*calls cat*/feed(); dog./*calls dog*/feed();
      (await Promise.all(cats.map(() => load())))[5]./*calls dog*/feed();
      async function* stream() { yield new Cat(); }
      for await (const each of stream()) each./*calls cat*/feed();
      const found = [];
      found.push(new Dog());
      found[0]./*calls dog*/feed();
      cats./*calls external*/includes(cat);
    }
  `));

test("generics, overloads and contextual types", () =>
  checkBindings(`${PETS}
    class Box<T = Dog> { constructor(public value: T) {} map<U>(change: (value: T) => U): Box<U> { return null!; } same(): this { return this; } }
    class Crate extends Box { /*def nail*/nail() {} }
    new Box(new Cat()).map((cat) => (cat./*calls cat*/feed(), new Dog())).value./*calls dog*/feed();
    new Crate(null!).same()./*calls nail*/nail(); new Crate(null!).value./*calls dog*/feed();
    function pick(kind: "cat"): Cat;
    function pick(kind: "dog"): Dog;
    function /*def pick*/pick(kind: string): unknown { return kind; }
    /*calls pick*/pick("dog")./*calls dog*/feed();
    function make<T>(type: new () => T): T { return new type(); }
    make(Cat)./*calls cat*/feed();
    function bounded<T extends Dog>(pet: T) { pet./*calls dog*/feed(); }
    type Visit = (cat: Cat) => Dog;
    const /*def visit*/visit: Visit = (cat) => (cat./*calls cat*/feed(), null!);
    /*calls visit*/visit(null!)./*calls dog*/feed();
    function each(step: (this: Dog) => void) {}
    each(function () { this./*calls dog*/feed(); });
    async function fetchIt<T>(): Promise<T> { return null!; }
    async function later() { (await fetchIt<Cat>())./*calls cat*/feed(); }
  `));

test("tests narrow a union", () =>
  checkBindings(`${PETS}
    declare function isCat(pet: unknown): pet is Cat;
    declare function assertIsDog(pet: unknown): asserts pet is Dog;
    function both(pet: Cat | Dog) { pet./*calls cat,dog*/feed(); }
    function byClass(pet: Cat | Dog) { if (pet instanceof Cat) return pet./*calls cat*/feed(); pet./*calls dog*/feed(); }
    function byKind(pet: Cat | Dog) { switch (pet.kind) { case "dog": pet./*calls dog*/feed(); break; case "cat": pet./*calls cat*/feed(); } }
    function byGuard(home: { pet: Cat | Dog }) { return isCat(home.pet) ? home.pet./*calls cat*/feed() : home.pet./*calls dog*/feed(); }
    function byKey(pet: Cat | Dog) { "bark" in pet && pet./*calls dog*/feed(); }
    function byAssertion(pet: unknown) { assertIsDog(pet); pet./*calls dog*/feed(); }
    function byFilter(pets: (Cat | Dog)[]) { pets.filter(isCat)[0]./*calls cat*/feed(); }
    function notByFilter(dogs: Dog[]) { dogs.filter((dog) => isCat(dog.kind))[0]./*calls dog*/feed(); }
    function reassigned(pet: Cat | Dog, other: Cat | Dog) { if (isCat(pet)) { pet = other; pet./*calls cat,dog*/feed(); } }
    enum Sort { cat, dog }
    function byEnum(entry: { sort: Sort.cat; pet: Cat } | { sort: Sort.dog; pet: Dog }) {
      if (entry.sort !== Sort.cat) entry.pet./*calls dog*/feed();
    }
  `));

test("computed types carry members", () =>
  checkBindings(`${PETS}
    interface Pets { cat: Cat; dog: Dog; /*def count*/count(): number }
    type Lazy<T> = { [K in keyof T]: () => T[K] };
    type Item<T> = T extends (infer V)[] ? V : T;
    const load = async () => new Dog();
    declare function get<K extends keyof Pets>(key: K): Pets[K];
    declare const KEY: unique symbol;
    function run(a: Partial<Pets>, b: Lazy<Pets>, c: Item<Cat[]>, d: Awaited<ReturnType<typeof load>>, e: Pets["cat"],
      f: Omit<Pets, "cat"> & { cat: Dog }, g: Exclude<Cat | Dog, Cat>, h: InstanceType<typeof Cat>, i: { [KEY]: Dog },
      j: Extract<Cat | Dog, { kind: "cat" }>) {
      a./*calls count*/count!(); b.dog()./*calls dog*/feed(); c./*calls cat*/feed(); d./*calls dog*/feed(); e./*calls cat*/feed();
      f.cat./*calls dog*/feed(); g./*calls dog*/feed(); h./*calls cat*/feed(); i[KEY]./*calls dog*/feed(); j./*calls cat*/feed();
      get("dog")./*calls dog*/feed();
    }
  `));

test("bases, overrides and constructors", () =>
  checkBindings(`
    // file: main.ts
    interface /*def shape*/Shape { /*def area*/area(): number }
    abstract class /*def base*/Base implements /*implements shape*/Shape {
      /*def init*/constructor() {}
      abstract /*def baseArea*//*overrides area*/area(): number;
      /*def draw*/draw() {}
      static /*def staticNow*/now = make();
      /*def now*/now: () => number;
    }
    class Square extends /*extends base*/Base {
      /*def square*/constructor() { /*calls init*/super(); }
      /*overrides baseArea*/area() { super./*calls draw*/draw(); return this./*calls now*/now() + Square./*calls staticNow*/now(); }
    }
    new /*calls square*/Square();
    const literal: /*type shape*/Shape = { /*overrides area*/area: () => 1 };
    literal./*calls area*/area();
    const Tagged = <T extends new () => object>(Parent: T) => class extends Parent { /*def tag*/tag() {} };
    class Label extends Tagged(Square) {}
    new Label()./*calls tag*/tag();
    class Failure extends /*extends external*/Error { show() { this./*calls external*/toString(); } }
  `));

test("JSX tags and called decorators are calls, and callbacks are uses", () =>
  checkBindings(`
    // file: main.tsx
    class Cat { /*def cat*/feed() {} }
    function /*def list*/List(props: { /*def pick*/onPick: (cat: Cat) => void }) { props./*calls pick*/onPick(null!); }
    const ui = { /*def card*/Card: () => null };
    function div() {}
    function /*def inject*/inject(): any {}
    export function App() {
      const /*def save*/save = useCallback(() => {}, []);
      return </*calls absent*/div onClick={/*uses save*/save}>
        </*calls list*/List onPick={(cat) => cat./*calls cat*/feed()} /><ui./*calls card*/Card></ui.Card>
      </div>;
    }
    @/*calls inject*/inject() class Service { @/*uses inject*/inject run(@/*calls inject*/inject() a: number) {} }
  `));

test("valid syntax that the grammar rejects is no error", () =>
  checkBindings(`
    // file: main.ts
    export type * from "./other";
    export interface Cell<in out A, out B> { /*def read*/read(): A }
    export declare const /*def get*/get: {
      (): <A>(a: A) => A
      /** The other way round. */
      <A>(a: A): Cell<A, A>
    }
    declare function /*def sql*/sql<T>(parts: unknown): T
    /*calls get*/get(1)./*calls read*/read()
    ;/*calls sql*/sql<{ id: number }>\`select 1\`
    const other = /*calls sql*/sql<typeof import("./other")>("")
    other./*calls help*/help()
    import * as Promise from "./other"
    declare const promised: Promise<Cell<1, 1>>
    promised.then((cell) => cell./*calls read*/read())
    const deep = other as Promise.Inner./*type deep*/Deep
    type Quoted = \`a \\\` b\`
    // file: other.ts
    export function /*def help*/help() {}
    export namespace Inner { export interface /*def deep*/Deep {} }
  `));

test("React's components and hooks carry the program's types", () =>
  checkBindings(`${PETS.replace("main.ts", "main.tsx")}
    import React, { createContext, /*imports external*/useContext, useState, type FC } from "/*imports external*/react";
    const Kennel = createContext<Dog | null>(null);
    const /*def card*/Card: FC<{ cat: Cat }> = ({ cat }) => {
      const [dog, setDog] = useState(() => new Dog());
      cat./*calls cat*/feed(); dog./*calls dog*/feed(); /*calls external*/setDog(dog); React./*calls external*/useEffect(() => {});
      useContext(Kennel)?./*calls dog*/feed(); React.useRef<Cat>(null).current./*calls cat*/feed();
      return </*calls card*/Card cat={cat} />;
    };
    class Page extends React./*extends external*/Component<{ dog: Dog }> {
      render() { this.props.dog./*calls dog*/feed(); this./*calls external*/setState({}); }
    }
  `));
