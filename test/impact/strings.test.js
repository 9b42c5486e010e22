// Which strings count as naming a method or a file, when tests are chosen.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const testOf = (name, body) => `require "shop"\nclass ${name}Test < Minitest::Test\n  def test_it\n    ${body}\n  end\nend\n`;
const root = scratch({
  "exe/shop": '#!/usr/bin/env ruby\nrequire "shop"\nTill.open\n',
  "lib/shop.rb": `class Till
  def self.open; end
  def self.title = "shop"
  def self.help
    # Start it as "exe/shop".
    1
  end
end
class Filters
  def shout(text) = text
end
class Tree < Library::Node
  def self.weigh; end
  def total(children) = children.sum { |child| child.total } + Tree.weigh
end
`,
  "test/program_test.rb": testOf("Program", 'system(File.join("exe", "shop"))'),
  "test/title_test.rb": testOf("Title", "Till.title; Till.help"),
  "test/template_test.rb": testOf("Template", 'Library.render("{{ name | shout }}", Filters.new)'),
  "test/comment_test.rb": testOf("Comment", "Filters.new # {{ name | shout }}"),
  "test/total_test.rb": testOf("Total", "Tree.new.total([])"),
  "test/tree_test.rb": testOf("Tree", "Tree.new"),
});
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());

const testsOf = async (symbol) => (await workspace.json("impact", { symbols: [symbol], tests: true })).test_files;

test("a program is not named by an import, a comment or its project's name", async () => {
  assert.deepEqual(await testsOf("Till.open"), ["test/program_test.rb"]);
});

test("a template in a string names a method", async () => {
  assert.deepEqual(await testsOf("shout"), ["test/template_test.rb"]);
});

test("a method that calls its own name on a child does not thereby override a library's", async () => {
  assert.deepEqual(await testsOf("weigh"), ["test/total_test.rb"]);
});
