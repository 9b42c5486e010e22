import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("every way to export from CommonJS", () =>
  checkBindings(`
    // file: whole.js
    module.exports = function /*def whole*/convert() {};
    module.exports./*def extra*/extra = () => module.exports./*calls helper*/helper();
    module.exports.helper = helper;
    function /*def helper*/helper() {}
    // file: literal.js
    function /*def a*/a() {}
    function /*def b*/b() {}
    module.exports = { a: b, b: a, /*def c*/c() { this./*calls a*/b(); }, ...require("./named") };
    // file: named.js
    exports.one = exports.two = void 0;
    exports./*def one*/one = function () { exports./*calls two*/two(); };
    exports./*def two*/two = exports.second = () => {};
    Object.defineProperty(exports, "three", { enumerable: true, get: function () { return three; } });
    function /*def three*/three() {}
    // file: app.js
    var app = exports = module.exports = {};
    app./*def listen*/listen = function () { this./*calls init*/init(); };
    app./*def init*/init = function () {};
    // file: index.js
    module.exports = require("./app");
    // file: held.js
    const helpers = module.exports;
    helpers./*def five*/five = () => {};
    require("./held")./*calls five*/five(); helpers./*calls five*/five();
    // file: star.js
    __exportStar(require("./named"), exports);
    Object.assign(module.exports, { /*def four*/four() {} });
    // file: main.js
    const change = require("/*imports file:whole.js*/./whole");
    const { a, b: renamed, c, one } = require("/*imports file:literal.js*/./literal");
    const three = require("./named").three, named = require("./named"), star = require("./star");
    const wrapped = __importDefault(require("./whole"));
    const { format } = require("util");
    /*calls whole*/change(); change./*calls extra*/extra(); wrapped./*calls whole*/default();
    /*calls b*/a(); /*calls a*/renamed(); /*calls c*/c(); /*calls one*/one(); /*calls three*/three();
    (0, named./*calls two*/second)(); star./*calls one*/one(); star./*calls four*/four();
    require(".")./*calls listen*/listen(); /*calls external*/format();
    const { two: unpacked } = named;
    const short = named.one;
    /*calls two*/unpacked(); /*calls one*/short();
    // file: module.mjs
    import change, { helper } from "./whole.js";
    import named from "./named.js";
    /*calls whole*/change(); /*calls helper*/helper(); named./*calls one*/one();
  `));

test("constructor functions and prototypes are classes", () =>
  checkBindings(`
    // file: pets.js
    const util = require("util");
    Cat.prototype./*def early*/early = function () {};
    function /*def Animal*/Animal() { this.bowl = new Bowl(); this./*def own*/own = function () {}; }
    Animal.prototype = { constructor: Animal, /*def feed*/feed: function () { this.bowl./*calls fill*/fill(); } };
    Animal./*def create*/create = function () { return new Animal(); };
    function /*def Cat*/Cat() { Animal.call(this); }
    util.inherits(Cat, /*extends Animal*/Animal, /*calls Animal*/Animal());
    const proto = Cat.prototype;
    proto./*def catFeed*//*overrides feed*/feed = function () { this./*calls early*/early(); this./*calls own*/own(); };
    function Dog() { this.constructor./*calls create*/create(); }
    Dog.prototype = Object.create(/*extends Animal*/Animal.prototype);
    Object.assign(Dog.prototype, { /*def bark*/bark() { this./*calls feed*/feed(); } });
    ["sit"].forEach((trick) => { Dog.prototype[trick] = function () { this./*calls bark*/bark(); }; });
    class Bowl { constructor() { this.fill = this.fill.bind(this); } /*def fill*/fill() {} feed() {} }
    module.exports = { Animal, Cat, Dog };
    // file: main.js
    const { Animal, Cat, Dog } = require("./pets");
    Dog.prototype./*def fetch*/fetch = function () { this./*calls bark*/bark(); };
    new /*calls Cat*/Cat()./*calls catFeed*/feed(); Animal./*calls create*/create()./*calls feed*/feed(); new Dog()./*calls fetch*/fetch();
  `));

test("objects and functions gain the members that are assigned to them", () =>
  checkBindings(`
    // file: main.js
    const api = { users: { /*def list*/list() {} }, list() {} };
    api.users./*def add*/add = () => {};
    function log() {}
    log./*def warn*/warn = function () {};
    const counter = (function () { function /*def next*/next() {} return { next }; })();
    class Store { reset() { this.api = api; } constructor() { this.log = null; } use() { this.log = log; this.api.users./*calls list*/list(); } }
    api.users./*calls add*/add(); new Store().log./*calls warn*/warn(); counter./*calls next*/next();
    [].forEach(function /*def step*/step() { /*calls step*/step(); });
    /*calls none*/step();
    api.users.find = function users() { const users = api.users; users./*calls list*/list(); };
  `));

test("JSDoc gives types", () =>
  checkBindings(`
    // file: pets.js
    class /*def Cat*/Cat { /*def cat*/feed() {} }
    class Dog { /*def dog*/feed() {} }
    /**
     * @typedef {Object} Home
     * @property {Cat} cat
     * @property {function(string): void} /*def ring*/ring
     */
    /** @callback Visit
     * @param {Dog} dog */
    module.exports = { Cat, Dog };
    // file: main.js
    const { Cat, Dog } = require("./pets");
    /** @typedef {import("./pets").Home} Home */
    /** @import { Visit } from "./pets" */
    /**
     * @param {?/*type Cat*/Cat} cat
     * @param {Array.<Dog>} [dogs]
     * @param {Object} options
     * @param {Object<string, Cat>} options.byName
     * @param {Home} home
     * @param {not a [ type} broken
     * @param {Visit} visit
     * @param {...Dog} more
     * @returns {Promise<Dog>}
     */
    async function run(cat, dogs, options, home, broken, visit, ...more) {
      cat./*calls cat*/feed(); dogs[0]./*calls dog*/feed(); options.byName.tom./*calls cat*/feed(); more[0]./*calls dog*/feed();
      home.cat./*calls cat*/feed(); home./*calls ring*/ring(); broken./*calls name_only*/feed();
      (await run(0, 0, 0, 0, 0, (dog) => dog./*calls dog*/feed()))./*calls dog*/feed();
      /** @type {Cat} */
      const typed = broken;
      typed./*calls cat*/feed(); /** @type {Dog} */ (broken)./*calls dog*/feed();
      first([typed])./*calls cat*/feed();
      if (isDog(broken)) broken./*calls dog*/feed();
    }
    /** @template T
     * @param {T[]} items
     * @returns {T} */
    function first(items) {}
    /** @returns {pet is Dog} */
    function isDog(pet) {}
    /** @param {Unimported} pet */
    function vague(pet) { pet./*calls name_only*/feed(); }
  `));

test("a script's assignments to the global object declare, and a module's do not", () =>
  checkBindings(`
    // file: widgets.js
    (function () {
      function /*def open*/open() {}
      window.openDialog = open;
      window.Menu = { /*def show*/show() {} };
    })();
    // file: mock.mjs
    globalThis.fetch = () => {};
    // file: page.js
    /*calls open*/openDialog(); window.Menu./*calls show*/show(); /*calls external*/fetch();
  `));

test("a rest in an unpacked require leaves the other names imports", () =>
  checkBindings(`
  // file: errors.js
  function /*def wrap*/wrap() {}
  function /*def other*/other() {}
  module.exports = { wrap, other };
  // file: main.js
  const { wrap, ...rest } = require("./errors");
  /*calls wrap*/wrap();
  rest./*calls other*/other();`));

test("a module that is one function is linked to its typings, past the namespace of the same name", () =>
  checkBindings(`
  // file: server.d.ts
  declare namespace server { interface Options { port: number } }
  declare function /*def declared*/server(options?: server.Options): void;
  export = server;
  // file: server.js
  function /*overrides declared*/build() {}
  module.exports = build;
  // file: main.js
  const Server = require("./server");
  /*calls declared*/Server();`));

test("defineProperties declares members, and an accessor's descriptor is not the member's value", () =>
  checkBindings(`
  // file: request.js
  function Request() {}
  Object.defineProperties(Request.prototype, {
    /*def headers*/headers: { get() { return this.raw; } },
    /*def compile*/compile: { value: function () {} },
  });
  new Request()./*calls compile*/compile();
  new Request()./*uses headers*/headers./*calls none*/get();`));
