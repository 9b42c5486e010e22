// Ordinary code that looks like what a rule is for, beside the real thing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dataIn } from "../support/data.js";
import { checkLinks, joined, linksIn } from "../support/wiring.js";

test("middleware runs only for the paths that its pattern takes", async () => {
  const { routes } = await linksIn(`
  // file: a.js
  import express from "express";
  function load() {} function list() {} function one() {}
  const app = express();
  app.route("/items").all(load).get(list);
  app.get("/items/:id", one);
  // file: A.java
  import org.springframework.web.bind.annotation.*;
  import org.springframework.web.servlet.config.annotation.*;
  @RestController class A {
    @GetMapping("/users") void all() {}
    @GetMapping("/users/{id}/cart") void cart() {}
    @GetMapping("/old.do") void old() {}
  }
  class Own { void preHandle() {} }
  class Old { void preHandle() {} }
  class Rest { void preHandle() {} }
  class Setup {
    void add(InterceptorRegistry registry) {
      registry.addInterceptor(new Own()).addPathPatterns("/users/{id}/**");
      registry.addInterceptor(new Old()).addPathPatterns("/**/*.do");
      registry.addInterceptor(new Rest()).excludePathPatterns("/**/*.do");
    }
  }`);
  assert.deepEqual(
    routes.map((route) => route.replace(/\(\)|\.preHandle/g, "")),
    [
      "GET /items -> list [load]",
      "GET /items/:id -> one",
      "GET /old.do -> A.old [Old]",
      "GET /users -> A.all [Rest]",
      "GET /users/{id}/cart -> A.cart [Own, Rest]",
    ],
  );
});

test("other placeholders and Lua's globals are no settings, and a section's prefix is part of a variable", async () => {
  const { linked } = await joined(`
  // file: A.java
  import jakarta.validation.constraints.Size;
  import org.apache.ibatis.annotations.Select;
  import org.springframework.beans.factory.annotation.Value;
  class A { @Size(message = "\${validatedValue} is long") String name; @Value("\${shop.name}") String shop; }
  interface Rows { @Select("select 1 from \${table}") int one(); }
  // file: a.lua
  local function read() return _ENV["print"], os.getenv("HOME") end
  // file: config.go
  package config
  import "github.com/caarlos0/env"
  type Server struct {
    Host string \`env:"HOST"\`
  }
  type Config struct {
    Port int \`env:"PORT"\`
    Database Server \`envPrefix:"DB_"\`
    Cache *Server \`envPrefix:"CACHE_"\`
  }
  func Load() { env.Parse(&Config{}) }`);
  const names = [...linked.values()].flatMap(({ stored }) => stored.map(({ name }) => name));
  assert.deepEqual(names.sort(), ["CACHE_HOST", "DB_HOST", "HOME", "PORT", "shop.name"]);
});

test("a serializer renders no partial", () =>
  checkLinks(
    `
  // file: app/models/post.rb
  class Post < ApplicationRecord; end
  // file: app/views/posts/_post.html.erb
  <p></p>
  // file: app/controllers/posts_controller.rb
  class PostsController < ApplicationController
    def data = render(json: PostBlueprint.render(Post.first))
    def page = ApplicationController.render(Post.first)
  end`,
    "PostsController.page -> template posts/post = app/views/posts/_post.html.erb [renders] (inferred)",
    (link) => link.includes("template"),
  ));

test("a list or a dictionary of models is no session", async () => {
  const { reads, writes } = await dataIn(`
  // file: models.py
  from sqlalchemy import Column, Integer, delete
  from sqlalchemy.orm import DeclarativeBase
  class Base(DeclarativeBase): pass
  class User(Base):
      __tablename__ = "users"
      id = Column(Integer)
  MODELS, LABELS = [], {}
  def enlist(): MODELS.insert(0, User)
  def label(): return LABELS.get(User, None)
  def load(session): return session.get(User, 1)
  def wipe(): return delete(User)`);
  assert.deepEqual({ reads, writes }, { reads: { load: "users" }, writes: { wipe: "users" } });
});
