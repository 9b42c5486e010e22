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
