// One small program in each language, with the same names: a function `levy`, and a class `Till` with a method `ring`.
// `«a»` marks text that a test writes to give `levy` or `ring` one more parameter.

export const SAMPLES = {
  typescript: {
    "tax.ts": `import { Component } from "react";
export function levy(net: number«, rate: number») { return net * 2; }
export class Till { ring(price: number«, note: string») { return levy(price) + 1; } }
export class Panel extends Component {
  fold() { return 1; }
  close() { return this.fold(); }
}`,
    "barrel.ts": `export * from "./tax";`,
    "pay.ts": `import { levy as charge, Till } from "./barrel";
export function pay() { return charge(3); }
export function sell() { return new Till().ring(4); }`,
  },
  javascript: {
    "tax.js": `export function levy(net) { return net * 2; }
export class Till { ring(price) { return levy(price) + 1; } }`,
    "pay.js": `import * as tax from "./tax.js";
export function pay() { return tax.levy(3); }
export function sell() { return new tax.Till().ring(4); }`,
  },
  python: {
    "tax.py": `from django.db import models
def levy(net«, rate»):
    return net * 2
class Till:
    def ring(self, price«, *, note»):
        return levy(price) + 1
class Lamp(models.Model):
    def flip(self):
        return 1
    def blink(self):
        return self.flip()`,
    "pay.py": `from .tax import levy as charge, Till, Lamp
def pay():
    return charge(3)
def sell():
    return Till().ring(4)
def light(lamp: Lamp):
    return lamp.flip()`,
    "__init__.py": "",
  },
  go: {
    "go.mod": "module example.com/shop",
    "tax/tax.go": `package tax
func Levy(net int«, rate int») int { return net * 2 }
type Till struct{ total int }
func (t *Till) Ring(price int«, note string») int { return Levy(price) + t.total }`,
    "pay.go": `package shop
import "example.com/shop/tax"
func Pay() int { return tax.Levy(3) }
func Sell(t *tax.Till) int { return t.Ring(4) }`,
  },
  rust: {
    "Cargo.toml": `[package]\nname = "shop"`,
    "src/tax.rs": `pub fn levy(net: i32«, rate: i32») -> i32 { net * 2 }
pub struct Till { total: i32 }
impl Till { pub fn ring(&self, price: i32«, note: u8») -> i32 { levy(price) + self.total } }`,
    "src/lib.rs": `mod tax;
use crate::tax::{levy, Till};
pub fn pay() -> i32 { levy(3) }
pub fn sell(till: &Till) -> i32 { till.ring(4) }`,
  },
  java: {
    "tax/Till.java": `package jshop.tax;
public class Till {
  public static int levy(int net«, int rate») { return net * 2; }
  public int ring(int price«, String note») { return levy(price) + 1; }
}`,
    "Pay.java": `package jshop;
import jshop.tax.Till;
class Pay {
  int pay() { return Till.levy(3); }
  int sell() { return new Till().ring(4); }
}`,
  },
  kotlin: {
    "Tax.kt": `package kshop.tax
fun levy(net: Int«, rate: Int»): Int { return net * 2 }
class Till {
  fun ring(price: Int«, note: String»): Int { return levy(price) + 1 }
}`,
    "Pay.kt": `package kshop
import kshop.tax.levy
import kshop.tax.Till
fun pay(): Int { return levy(3) }
fun sell(): Int { return Till().ring(4) }`,
  },
  scala: {
    "Tax.scala": `package sshop
object Tax { def levy(net: Int«, rate: Int»): Int = net * 2 }
class Till { def ring(price: Int«, note: String»): Int = Tax.levy(price) + 1 }`,
    "Pay.scala": `package sshop
object Pay {
  def pay(): Int = Tax.levy(3)
  def sell(): Int = new Till().ring(4)
}`,
  },
  csharp: {
    "Till.cs": `namespace Shop;
public class Till {
  public static int Levy(int net«, int rate») { return net * 2; }
  public int Ring(int price«, string note») { return Levy(price) + 1; }
}`,
    "Pay.cs": `using System;
namespace Shop;
class Payments {
  int Pay() { return Till.Levy(3); }
  int Sell() { return new Till().Ring(4); }
}`,
  },
  // C and C++ see each other's names.
  c: {
    "tax.h": `static inline int Levy(int net«, int rate») { return net * 2; }
static inline int Ring(int price«, char *note») { return Levy(price) + 1; }`,
    "pay.c": `#include "tax.h"
int pay(void) { return Levy(3); }
int sell(void) { return Ring(4); }`,
  },
  cpp: {
    "tax.hpp": `namespace shop {
inline int levy(int net«, int rate») { return net * 2; }
class Till { public: int ring(int price«, char note») { return levy(price) + 1; } };
}`,
    "pay.cpp": `#include "tax.hpp"
int charge() { return shop::levy(3); }
int vend(shop::Till& till) { return till.ring(4); }`,
  },
  swift: {
    "Tax.swift": `func levy(_ net: Int«, rate: Int») -> Int { return net * 2 }
class Till {
  func ring(price: Int«, note: String») -> Int { return levy(price) + 1 }
}`,
    "Pay.swift": `func pay() -> Int { return levy(3) }
func sell() -> Int { return Till().ring(price: 4) }`,
  },
  dart: {
    "tax.dart": `int levy(int net«, int rate») { return net * 2; }
class Till {
  int ring(int price«, {required String note}») { return levy(price) + 1; }
}`,
    "pay.dart": `import 'tax.dart';
int pay() { return levy(3); }
int sell() { return Till().ring(4); }`,
  },
  php: {
    "tax.php": `<?php
namespace Shop\\Tax;
function levy($net«, $rate») { return $net * 2; }
class Till { public function ring($price«, $note») { return levy($price) + 1; } }`,
    "pay.php": `<?php
use Shop\\Tax\\Till;
use function Shop\\Tax\\levy;
function pay() { return levy(3); }
function sell() { return (new Till())->ring(4); }`,
  },
  ruby: {
    "tax.rb": `class Till
  def self.levy(net«, rate»)
    net * 2
  end
  def ring(price«, note:»)
    Till.levy(price) + 1
  end
end`,
    "pay.rb": `require_relative "tax"
def pay
  Till.levy(3)
end
def sell
  Till.new.ring(4)
end`,
  },
  lua: {
    "tax.lua": `local M = {}
function M.levy(net) return net * 2 end
function M.ring(price) return M.levy(price) + 1 end
return M`,
    "pay.lua": `local tax = require("lua.tax")
function pay() return tax.levy(3) end
function sell() return tax.ring(4) end`,
  },
  bash: {
    "tax.sh": `levy() { echo "$1"; }
ring() { levy "$1"; echo rung; }`,
    "pay.sh": `source ./tax.sh
pay() { levy 3; }
sell() { ring 4; }`,
  },
};
