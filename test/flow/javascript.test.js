import { test } from "node:test";
import { CROWD, MAX_CROWDED } from "#dist/ingest/bind/flow/caps.js";
import { checkFlow } from "../support/flow.js";

test("parameters, options and arrays take what is passed", () =>
  checkFlow(`
  // file: main.js
  class Cat { /*def cat*/feed() {} }
  class Dog { /*def dog*/feed() {} }
  class Eel { feed() {} }
  function /*def save*/save() {}
  function care(pet, { onDone }, others) {
    pet./*reaches cat*/feed();
    /*reaches save*/onDone();
    others.forEach((other) => other./*reaches dog*/feed());
  }
  care(new Cat(), { onDone: save, other: new Eel() }, [new Dog()]);`));

test("a function that is mixed with an object has its members, and is their this", () =>
  checkFlow(`
  // file: methods.js
  const methods = (module.exports = {});
  methods./*def start*/start = function () { this.engine./*reaches turn*/turn(); };
  // file: make.js
  const mixin = require("some-mixin");
  const methods = require("./methods");
  class Engine { /*def turn*/turn() {} }
  module.exports = function make() {
    const car = function () {};
    mixin(car, methods);
    car.engine = new Engine();
    return car;
  };
  // file: main.js
  const make = require("./make");
  class Race { start() {} }
  make()./*reaches start*/start();`));

test("a workspace's own mixin keeps its callers apart", () =>
  checkFlow(`
  // file: main.js
  function extend(target, source) { for (const key in source) target[key] = source[key]; }
  const swims = { /*def swim*/move() {} };
  const flies = { /*def fly*/move() {} };
  const fish = {};
  const bird = {};
  extend(fish, swims);
  extend(bird, flies);
  fish./*reaches swim*/move();
  Object.create(bird)./*reaches fly*/move();`));

test("an object from a library takes the prototype that one handler sets, in all the others", () =>
  checkFlow(`
  // file: main.js
  const reply = { /*def send*/send() {} };
  const query = { send() {} };
  function getter(object, name, read) { Object.defineProperty(object, name, { get: read }); }
  getter(query, "host", function /*def host*/host() {});
  getter(query, "port", function port() {});
  const stack = [];
  function use() { stack.push(...Array.prototype.slice.call(arguments)); }
  require("http").createServer(function (request, response) {
    for (const handler of stack) {
      if (handler.length === 3) handler(null, request, response);
      else handler(request, response);
    }
  });
  use(function (request, response) {
    Object.setPrototypeOf(request, query);
    Object.setPrototypeOf(response, reply);
  });
  use(function (request, response) { response./*reaches send*/send(request./*reaches host*/host); });`));

test("tables, computed names, bind, call and apply", () =>
  checkFlow(`
  // file: main.js
  function /*def add*/add() {}
  function /*def drop*/drop() {}
  const actions = new Map();
  actions.set("add", add);
  const table = { add, remove: drop };
  class View {
    /*def click*/onClick() {}
    render() {}
    fire(name) {
      run(this["on" + name]);
    }
  }
  function run(action) { action./*reaches click*/call(null); }
  function pick(key) {
    /*reaches add,drop*/table[key]();
    const action = actions.get(key).bind(null);
    action./*reaches add*/apply(null, []);
  }`));

test("in TypeScript a typed callback and an interface's field reach what is passed", () =>
  checkFlow(`
  // file: main.ts
  interface Hooks { onSave: () => void }
  function /*def log*/log(): void {}
  function /*def sync*/sync(): void {}
  class Store {
    constructor(private readonly notify: () => void) {}
    save(hooks: Hooks): void {
      this./*reaches log*/notify();
      hooks./*reaches sync*/onSave();
    }
  }
  new Store(log).save({ onSave: sync });`));

test("a crowd of functions is followed into a router, and not through a combinator that everything uses", async () => {
  const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join(" ");
  const source = (readers, expected) => `
    // file: main.js
    class Reply { /*def send*/send() {} }
    function /*def named*/named() {}
    const handlers = [];
    function add(handler) { handlers.push(handler); }
    ${times(CROWD + 1, () => "add(() => {});")}
    add((reply) => reply./*reaches ${expected.inHandler}*/send());
    add(named);
    for (const handler of handlers) /*reaches ${expected.inLoop}*/handler(new Reply());
    function any() { return handlers[Date.now()]; }
    ${times(readers, () => "any(add)();")}
  `;
  await checkFlow(source(3, { inHandler: "send", inLoop: "named" }));
  await checkFlow(source(MAX_CROWDED, { inHandler: "none", inLoop: "none" }));
});
