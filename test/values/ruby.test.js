import assert from "node:assert/strict";
import { test } from "node:test";
import { probedArguments, probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: conf.rb
  module Conf
    ROOT = "/api".freeze
    def self.under(path, ending: "/") = "#{ROOT}#{path}#{ending}"
  end
  // file: main.rb
  probe Conf.under("/x", ending: ".json")
  url = Conf::ROOT + '/a'
  url += "/b"
  probe url
  probe [:index, *%i[show edit], %w[a b], :"c d", true]
  options = { only: :show, "as" => "x" }
  probe({ **options, url: })
  probe options[:only]
  %w[a b].each { |name| probe "/#{name}" }
  first, second = "/1", "/2"
  probe second
  probe(<<~SQL)
    select #{first}
      from t
  SQL
  class Shop
    def set_up = @url = "/shop"
    def run = probe(@url)
  end`);
  assert.deepEqual(values, [
    '"/api/x.json"',
    '"/api/a/b"',
    '["index", "show", "edit", ["a", "b"], "c d", true]',
    '{only: "show", as: "x", url: "/api/a/b"}',
    '"show"',
    '"/a" | "/b"',
    '"/2"',
    '"select /1\\n  from t\\n"',
    '"/shop"',
  ]);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: main.rb
  probe Rails.application.routes.draw
  class Base < ActionController::Base; end
  class Pages < Base
    probe before_action
  end`);
  assert.deepEqual(values, ["<Rails.application.routes.draw>", "<ActionController.Base.before_action>"]);
});

test("a trailing hash and a block are arguments", async () => {
  const calls = await probedArguments(`
  // file: main.rb
  probe :trails, only: [:show], "/a" => "b#c" do
    probe Engine => "/d"
  end`);
  assert.deepEqual(calls, ['[<Engine>, "/d"]', '"trails", lambda, only: ["show"], /a: "b#c"']);
});
