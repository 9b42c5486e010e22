// What an inherited method returns as its receiver is the caller's object, and never one of a sibling class.
import { test } from "node:test";
import { checkFlow } from "../support/flow.js";

test("PHP: $this, static and self, of a base or a trait", () =>
  checkFlow(`
  // file: base.php
  <?php
  trait Scoped { function scoped(): static { return $this; } }
  class Query {
    function plain() { return $this; }
    function named(): self { return $this; }
    function twice() { return $this->plain()->plain(); }
    static function make() { return new static(); }
  }
  // file: main.php
  <?php
  class Songs extends Query { use Scoped; function /*def songs*/run() {} }
  class Albums extends Query { use Scoped; function /*def albums*/run() {} }
  function open($query) {
    $query->scoped()->/*reaches songs*/run();
    $query->plain()->named()->twice()->/*reaches songs*/run();
  }
  open(new Songs());
  function typed(Albums $query) { finish($query->named()); finish($query->scoped()); finish(Albums::make()); }
  function finish($query) { $query->/*reaches albums*/run(); }
  function any(Query $query) { $query->plain()->/*reaches songs,albums*/run(); }`));

test("Python: self, through super, a property and a class method", () =>
  checkFlow(`
  // file: main.py
  class Query:
      def where(self, test):
          if not test:
              return None
          return self
      def either(self, other):
          return self if other is None else Empty()
      @property
      def then(self):
          return self
      @classmethod
      def make(cls):
          return cls()
  class Empty:
      def /*def empty*/run(self): pass
  class Songs(Query):
      def where(self, test):
          return super().where(test)
      def /*def songs*/run(self): pass
  class Albums(Query):
      def /*def albums*/run(self): pass
  def use(query, kind):
      query.where(1).then./*reaches albums*/run()
      query.either(1)./*reaches albums,empty*/run()
      kind.make()./*reaches songs*/run()
  use(Albums(), Songs)
  def finish(query):
      query./*reaches songs*/run()
  finish(Songs().where(1).then)
  finish(Songs.make())
  finish(Query.where(Songs(), 1))`));

test("JavaScript: this, of a class or a prototype", () =>
  checkFlow(`
  // file: main.js
  class Query { where() { return this; } }
  class Songs extends Query { /*def songs*/run() {} }
  class Albums extends Query { /*def albums*/run() {} }
  function use(query) { query.where()./*reaches songs*/run(); }
  use(new Songs());
  const emitter = { on() { return this; } };
  emitter.off = function () { return this; };
  const door = { /*def door*/open() {} };
  const file = { /*def file*/open() {} };
  Object.assign(door, emitter);
  Object.assign(file, emitter);
  function enter(it) { it.on().off()./*reaches door*/open(); }
  function read(it) { it.off().on()./*reaches file*/open(); }
  enter(door);
  read(file);`));

test("Ruby: self, of a base or a module, and with no receiver written", () =>
  checkFlow(`
  // file: main.rb
  module Scoped
    def scoped = self
  end
  class Query
    include Scoped
    def where = self
    def self.make = new
  end
  class Songs < Query
    def /*def songs*/run; end
    def start = finish(where)
    def finish(query) = query./*reaches songs*/run
  end
  class Albums < Query
    def /*def albums*/run; end
  end
  def use(query) = query.where.scoped./*reaches albums*/run
  use(Albums.make)`));
