import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { checkFlow } from "../support/flow.js";
import { outlineOf } from "../support/sources.js";

test("constants are found through modules that many files open", () =>
  checkBindings(`
  // file: lib/shop/cart.rb
  module Shop
    class /*def Cart*/Cart
      def /*def init*/initialize; end
      def /*def total*/total; end
      def self./*def build*/build = /*calls init*/new
    end
  end
  // file: lib/other.rb
  class Cart
    def total; end
  end
  // file: lib/shop/till.rb
  require "/*imports file:lib/shop/cart.rb*/shop/cart"
  require "/*imports external*/json"
  class Shop::Till
    attr_reader :/*def cart*/cart
    def open
      @cart ||= Shop::/*calls init*/Cart.new
      /*calls cart*/cart./*calls total inferred*/total
      Shop::Cart./*calls build*/build./*calls total*/total
      Shop::Cart./*calls none*/total
      "a"./*calls external*/total
    end
  end`));

test("mixins, extend, super, setters and local variables", () =>
  checkBindings(`
  // file: a.rb
  module /*def Loud*/Loud
    def /*def loud*/speak; end
  end
  module Finder
    def /*def find*/find; end
  end
  class /*def Base*/Base
    attr_writer :/*def age*/age
    def speak; end
    def /*def walk*/walk; end
  end
  class Dog < /*extends Base*/Base
    include /*extends Loud*/Loud
    extend Finder
    def /*overrides walk*/walk
      /*calls walk*/super
      /*calls loud*/speak
      self./*calls age*/age = 1
      speak = 1
      /*calls absent*/speak
      self.class./*calls find*/find
    end
  end`));

test("examples are named by their titles", async () => {
  const symbols = await outlineOf("a_spec.rb", "describe Cart do\n  it 'adds tax' do\n  end\nend\n");
  assert.deepEqual(
    symbols.map(({ kind, localId }) => `${kind} ${localId}`),
    ["test Cart", "test Cart.adds tax"],
  );
});

test("a superclass is found in the module around its class", () =>
  checkBindings(`
  // file: lib/shop/item.rb
  class /*def outer*/Error; end
  class Item
    def price; end
  end
  module Shop
    class /*def Item*/Item
      def /*def price*/price; end
      private
      def /*def tax*/tax; end
    end
    class Error < /*extends outer*/Error; end
  end
  // file: lib/shop/book.rb
  module Shop
    class Book < /*extends Item*/Item
      def /*overrides price*/price = /*calls price*/super
      private
      def /*overrides tax*/tax; end
    end
  end`));

test("a class that is made by a call has its base, its accessors and the methods of its block", () =>
  checkBindings(`
  // file: a.rb
  class /*def Base*/Base
    def /*def walk*/walk; end
    def area; end
  end
  Failure = Class.new(/*extends Base*/Base)
  Box = Struct.new(:/*def width*/width, keyword_init: true) do
    def /*def area*/area = /*calls width*/width
  end
  Box.new(width: 1)./*calls area*/area
  Box.new./*calls external*/to_a
  Failure.new./*calls walk*/walk
  error = assert_raises(Failure) { }
  error./*calls walk inferred*/walk`));

test("macros' blocks, ClassMethods and Singleton give a class its methods", () =>
  checkBindings(`
  // file: a.rb
  module Tagged
    included do
      def /*def tags*/tags; end
    end
    class_methods do
      def /*def tagged*/tagged; end
    end
    module ClassMethods
      def /*def taggable*/taggable; end
    end
  end
  class Post
    include Tagged
    /*calls taggable*/taggable
    has_many :comments do
      def latest; end
    end
  end
  class Clock
    include Singleton
    def /*def now*/now; end
    def tags; end
  end
  Post./*calls tagged*/tagged
  Post.new./*calls tags*/tags
  Post.new./*calls none*/tagged
  Post.new./*calls none*/latest
  Clock.instance./*calls now inferred*/now`));

test("a literal has the methods that are added to its class, and a test finds its helper", () =>
  checkBindings(`
  // file: gems/a/lib/loud.rb
  class String
    def /*def shout*/shout; end
  end
  // file: gems/a/test/test_helper.rb
  x = 1
  // file: gems/b/test/test_helper.rb
  x = 1
  // file: gems/a/test/unit/loud_test.rb
  require "/*imports file:gems/a/test/test_helper.rb*/test_helper"
  "a"./*calls shout*/shout
  "a"./*calls external*/upcase`));

test("a path may be joined to the file's own place, and indexing a class calls it", () =>
  checkBindings(`
  // file: tools/list.rb
  class List
    def self.[](*items) = new
    def /*def size*/size; end
  end
  // file: list.rb
  class Other
    def size; end
  end
  // file: tools/run.rb
  require File.expand_path("..//*imports file:tools/list.rb*/list", __FILE__)
  require File.expand_path("/*imports file:list.rb*/../list", __dir__)
  require File.dirname(__FILE__) + "//*imports file:tools/list.rb*/list"
  require File.join(__dir__, "/*imports file:tools/list.rb*/list")
  List[1, 2]./*calls size*/size`));

test("macros that delegate, classes that are opened from outside, and tests of a class", () =>
  checkBindings(`
  // file: a.rb
  class Oar
    def /*def pull*/pull; end
    def /*def own*/rest; end
  end
  module Greased
    def /*def greased*/rest = super
  end
  module Painted
    def /*def paint*/paint; end
  end
  Oar.prepend(Greased)
  Oar.include(Painted)
  class Module
    def /*def macro*/tidy; end
  end
  class Boat
    extend Forwardable
    /*calls macro*/tidy
    def_delegator :@oar, :/*calls pull*/pull, :/*def row*/row
    cattr_accessor(:spare) { Oar.new }
    define_method(:/*def drift*/drift) { @oar./*calls paint*/paint }
    def initialize = @oar = Oar.new
    def pair = (return self, @oar)
    def go(thing)
      /*calls row*/row
      /*calls drift*/drift
      spare./*calls own,greased*/rest
      _, oar = pair
      oar./*calls pull*/pull
      thing./*calls pull*/pull if thing.is_a?(Oar)
      case thing
      when Oar then thing./*calls pull*/pull
      when String then thing./*calls external*/pull
      else thing./*calls name_only*/pull
      end
    end
  end`));

test("values flow through yield, super, setters, indexes, tables and options", () =>
  checkFlow(`
  // file: a.rb
  class Oar
    def /*def oar*/pull; end
    def to_s = "oar"
  end
  class Rope
    def /*def rope*/pull; end
  end
  class Rack
    include Enumerable
    attr_accessor :spare
    def initialize = @hooks = Hash.new
    def each = yield(Oar.new)
    def with(item, *rest) = yield(item)
    def []=(key, item)
      @hooks[key] = item
    end
    def [](key) = @hooks[key]
    def haul(options = {}) = options[:by]./*reaches rope*/pull
    def pulls = map { |one| one./*reaches oar*/pull }
  end
  class TallRack < Rack
    def with(item, *rest) = super
  end
  Pair = Struct.new(:left, :right)
  rack = Rack.new
  rack.each { |one| one./*reaches oar*/pull }
  TallRack.new.with(Rope.new, 1, 2) { _1./*reaches rope*/pull }
  rack.each { |one| one./*reaches none*/to_s }
  rack.spare = Rope.new
  rack.spare./*reaches rope*/pull
  rack[:a] = Oar.new
  rack[:a]./*reaches oar*/pull
  rack.haul(by: Rope.new, other: Oar.new)
  Pair.new(Oar.new, Rope.new).right./*reaches rope*/pull
  { a: Oar.new }.each { |key, value| value./*reaches oar*/pull }`));
