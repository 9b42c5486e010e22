import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("require gives what a file returns", () =>
  checkBindings(`
  // file: lua/shop/tax.lua
  local M = {}
  function M./*def rate*/rate() end
  M./*def round*/round = function() return M./*calls rate*/rate() end
  return M
  // file: lua/shop/init.lua
  local function /*def open*/open() end
  local function rate() end
  return { start = open }
  // file: main.lua
  local tax = require("/*imports file:lua/shop/tax.lua*/shop.tax")
  tax./*calls rate*/rate()
  tax./*calls round*/round()
  require("shop")./*calls open*/start()
  /*calls external*/rate()`));

test("metatables make classes, whose methods see self and its fields", () =>
  checkBindings(`
  // file: a.lua
  local Dog = {}
  function Dog:feed() end
  local Animal = {}
  Animal.__index = Animal
  function Animal.new() return setmetatable({}, Animal) end
  function Animal:/*def feed*/feed() end
  local Cat = setmetatable({}, { __index = Animal })
  function Cat:adopt() self.friend = Animal.new() end
  function Cat:play(other)
    self:/*calls feed*/feed()
    self.friend:/*calls feed inferred*/feed()
    other:/*calls name_only*/feed()
  end`));

test("global tables gain functions in any file, and a local may be declared ahead", () =>
  checkBindings(`
  // file: a.lua
  Game = {}
  function Game./*def load*/load() Game./*calls draw*/draw() end
  // file: b.lua
  local later
  function Game./*def draw*/draw() Game./*calls load*/load(); /*calls later*/later() end
  /*def later*/later = function() end`));

test("a local that only renames a function stands for it, unless either is changed later", () =>
  checkBindings(`
  // file: util.lua
  local M = {}
  function M./*def trim*/trim() end
  function M.pad() end
  return M
  // file: main.lua
  local util = require "util"
  local strip, insert, type = util.trim, table.insert, type
  local /*def pad*/pad = util.pad
  local /*def old*/old = print
  if strip then pad = nil end
  function print() /*calls old*/old() end
  /*calls trim*/strip(/*calls external*/insert(), /*calls external*/type(), /*calls pad*/pad())`));

test("a global that a test replaces is not meant by the code under test", () =>
  checkBindings(`
  // file: spec/a_spec.lua
  function /*def fake*/pairs() end
  // file: spec/b_spec.lua
  /*calls fake*/pairs({})
  // file: a.lua
  /*calls external*/pairs({})`));

test("a module with a computed name is any in its folder", () =>
  checkBindings(`
  // file: lua/app/steps/lint.lua
  local M = {}
  function M./*def lint*/run() end
  return M
  // file: lua/app/steps/pack/init.lua
  local M = {}
  function M./*def pack*/run() end
  return M
  // file: lua/app/steps/pack/zip.lua
  return { run = function() end }
  // file: lua/app/main.lua
  for _, name in ipairs(arg) do require("app.steps." .. name)./*calls lint,pack inferred*/run() end`));

test("a class library's class has the members of the one that it is derived from", () =>
  checkBindings(`
  // file: a.lua
  local class = require "middleclass"
  local Animal = class("Animal")
  function Animal:/*def feed*/feed() end
  local Plant = class("Plant")
  function Plant:feed() end
  local Cat = class("Cat", Animal)
  function Cat:play() self:/*calls feed*/feed() end
  local Kitten = Cat:extend()
  function Kitten:nap() self:/*calls feed*/feed() end
  local Pot = wrap(Plant)
  function Pot:fill() self:/*calls none*/feed() end`));
