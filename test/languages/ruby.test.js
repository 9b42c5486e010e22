import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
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
