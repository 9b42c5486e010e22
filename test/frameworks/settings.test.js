// Environment variables and keys of configuration, with their readers.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { withoutSecrets } from "#dist/ingest/files/secrets.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { joined } from "../support/wiring.js";
import { openHere } from "../support/workspaces.js";

/** By each setting's name: its declaring files after `@`, and its readers, with `=` after a writer and `?` after a guess. */
async function settingsIn(marked) {
  const { linked, localId } = await joined(marked);
  const found = {};
  const note = (name, word) => (found[name] = [...new Set([...(found[name] ?? []), word])]);
  for (const [file, { stored, links }] of linked) {
    for (const { name } of stored.filter(({ kind, hasText }) => kind === "setting" && hasText))
      note(name, `@${path.basename(file)}`);
    for (const { kind, from, label, confidence } of links.filter((link) => /^(?:env|setting) /.test(link.label))) {
      const reader = (typeof from === "string" ? from : localId(file, from) || path.basename(file)).replace(/[([].*/, "");
      if (kind !== "declares")
        note(label.replace(/^\w+ /, ""), `${reader}${kind === "writes" ? "=" : ""}${confidence === "exact" ? "" : "?"}`);
    }
  }
  return Object.fromEntries(Object.entries(found).map(([name, words]) => [name, words.sort().join(" ")]));
}

test("a variable has its readers in every language, and look-alikes are none", async () => {
  const found = await settingsIn(`
  // file: a.ts
  import { KIT } from "$env/static/private";
  import { z } from "zod";
  export function member() { return process.env.TIDE?.trim(); }
  export function entry() { return process.env["TIDE"]; }
  export function apart() { const { TIDE, WIND = "x" } = process.env; }
  export function alias() { const all = process.env; return all.WIND; }
  export function vite() { return import.meta.env.VITE_URL; }
  export function set() { process.env.WIND = "n"; }
  export function need(name: string) { return process.env[name]!; }
  export function decoy(ship: { env: { TIDE: string } }) { return ship.env.TIDE + process.env.hasOwnProperty("x"); }
  export const parsed = z.object({ DEPTH: z.string() }).parse(process.env);
  // file: b.ts
  import { need } from "./a";
  export const wrapped = () => need("WIND") + "env";
  // file: a.py
  import os, environ
  from os import environ as variables
  from pydantic import Field
  from pydantic_settings import BaseSettings, SettingsConfigDict
  env = environ.Env()
  def py_get(): return os.getenv("TIDE"), os.environ.get("WIND")
  def py_entry(): return os.environ["TIDE"]
  def py_in(): return "WIND" in os.environ
  def py_set(): os.environ["WIND"] = "n"
  def py_library(): return env("TIDE"), env.bool("WIND")
  def env_flag(name): return os.environ[name] == "1"
  CALM = env_flag("CALM")
  def py_decoy(env): return env["TIDE"], env.get("TIDE")
  class Sea(BaseSettings):
      model_config = SettingsConfigDict(env_prefix="sea_")
      salt_level: int = 1
      other: str = Field(alias="TIDE")
  // file: a.go
  package a
  import ("os"; "github.com/caarlos0/env/v11")
  type Options struct {
    Tide string \`env:"TIDE"\`
  }
  func getEnv(key string) string { return os.Getenv(key) }
  func goGet() { getEnv("TIDE"); env.Parse(nil) }
  // file: a.rb
  def rb_entry = ENV["TIDE"]
  def rb_fetch = ENV.fetch("WIND") { 1 }
  // file: a.php
  <?php function php_get() { return getenv('TIDE') . $_ENV['WIND']; }
  // file: A.java
  class J { String get() { return System.getenv("TIDE") + System.getenv().get("WIND"); } }
  // file: a.kt
  fun ktGet() = System.getenv("TIDE")
  // file: A.scala
  object Sc { def get = sys.env("TIDE") }
  // file: A.cs
  using System; class N { string Get() => Environment.GetEnvironmentVariable("TIDE"); }
  // file: a.rs
  use std::env;
  fn rs_get() { env::var("TIDE"); env!("WIND"); }
  // file: a.c
  void c_get(void) { getenv("TIDE"); }
  // file: a.swift
  func swGet() { let a = ProcessInfo.processInfo.environment["TIDE"] }
  // file: a.dart
  import 'dart:io';
  dartGet() => Platform.environment['TIDE'];
  // file: a.lua
  function lua_get() return os.getenv("TIDE") end
  // file: a.sh
  WIND=1
  sh_get() { echo "$TIDE $WIND $HOME"; }
  // file: schema.prisma
  datasource db {
    url = env("TIDE")
  }
  // file: .env.example
  export TIDE=1
  # SPARE=2
  // file: compose.yaml
  services:
    web:
      image: "a:\${TAG:-1}"
      environment:
        - TIDE
    db:
      environment: { MOON: 1 }
  // file: Dockerfile
  ENV MOON="a B=c" \\
    SUN=1`);
  assert.deepEqual(found, {
    TIDE: `@.env.example @compose.yaml J.get N.Get Options.Tide Sc.get Sea.other apart c_get dartGet entry goGet ktGet lua_get member php_get py_entry py_get py_library rb_entry rs_get schema.prisma sh_get swGet`,
    WIND: "J.get alias apart php_get py_get py_in py_library py_set= rb_fetch rs_get set= wrapped",
    KIT: "a.ts",
    VITE_URL: "vite",
    DEPTH: "parsed",
    CALM: "CALM",
    SEA_SALT_LEVEL: "Sea.salt_level",
    SPARE: "@.env.example",
    TAG: "services",
    MOON: "@Dockerfile @compose.yaml",
    SUN: "@Dockerfile",
  });
});

test("Spring's and ASP.NET's keys are read by name, by section and by the fields of options", async () => {
  const found = await settingsIn(`
  // file: a/src/main/resources/application.yml
  sea:
    max-depth: 3
    port: { name: a }
    url: \${SEA_URL:none}
  // file: a/src/main/resources/application-dev.properties
  sea.maxDepth=4
  // file: b/src/main/resources/application.properties
  sea.url=other
  // file: a/src/main/java/Sea.java
  import org.springframework.beans.factory.annotation.Value;
  import org.springframework.boot.context.properties.ConfigurationProperties;
  import org.springframework.core.env.Environment;
  @ConfigurationProperties(prefix = "sea") class Sea { int maxDepth; Port port; static int count; }
  class Port { String name; }
  class Boat { @Value("\${sea.url}/\${sea.path:x}") String url; void load(Environment env) { env.getProperty("sea.max_depth"); } }
  // file: n/appsettings.json
  { "ConnectionStrings": { "Main": "a" }, "Mail": { "Host": "h", "Port": 1 }, "Hosts": ["a"] }
  // file: n/Mail.cs
  public class Mail { public string Host { get; set; } }
  // file: n/Start.cs
  using Microsoft.Extensions.Configuration;
  class Start {
    void Index(IConfiguration config) { var a = config["mail:port"]; var b = config["Hosts:0"]; }
    void Steps(IConfiguration config) { config.GetSection("Mail").GetValue<int>("Port"); }
    void Connect(IConfiguration config) { config.GetConnectionString("Main"); }
    void Options(IServiceCollection services, IConfiguration config) { services.Configure<Mail>(config.GetSection("Mail")); }
    void Decoy(System.Collections.Generic.Dictionary<string, string> config) { var a = config["Mail:Port"]; }
  }
  // file: compose.yml
  services: { n: { environment: { Mail__Port: 2 } } }`);
  assert.deepEqual(found, {
    "sea.max-depth": "@application.yml Boat.load Sea.maxDepth",
    "sea.maxDepth": "@application-dev.properties",
    "sea.port.name": "@application.yml Port.name",
    "sea.url": "@application.properties @application.yml Boat.url",
    "sea.path": "Boat.url",
    SEA_URL: "Boat.url? sea.url",
    "ConnectionStrings:Main": "@appsettings.json Start.Connect",
    "Mail:Host": "@appsettings.json Mail.Host Start.Options?",
    "Mail:Port": "@appsettings.json Start.Index Start.Options? Start.Steps",
    Mail__Port: "@compose.yml Start.Index? Start.Options? Start.Steps?",
    Hosts: "@appsettings.json Start.Index?",
  });
});

test("Nest, node-config, Viper and Rails read their own keys", async () => {
  assert.deepEqual(
    await settingsIn(`
    // file: config/default.json
    { "db": { "host": "a" } }
    // file: config/custom-environment-variables.json
    { "db": { "host": "DB_HOST" } }
    // file: config/other.json
    { "db": { "host": "a" } }
    // file: a.ts
    import config from "config";
    import { ConfigService, registerAs } from "@nestjs/config";
    export default registerAs("app", () => ({ port: process.env.PORT, name: process.env.NAME }));
    export function plain() { return config.get("db.host"); }
    export function nest(service: ConfigService) { return service.get("app.port") + service.getOrThrow("DB_HOST"); }`),
    {
      "db.host": "@custom-environment-variables.json @default.json plain",
      DB_HOST: "db.host nest",
      "app.port": "nest",
      PORT: "app.port",
      NAME: "app.name",
    },
  );
  assert.deepEqual(
    await settingsIn(`
    // file: config.toml
    [db]
    host = "a"
    // file: .github/config.yml
    other: 1
    // file: a.go
    package a
    import "github.com/spf13/viper"
    func get() { v := viper.New(); v.GetString("db.host"); viper.SetDefault("db.port", 1) }`),
    { "db.host": "@config.toml get", "db.port": "get=" },
  );
  assert.deepEqual(
    await settingsIn(`
    // file: config/mail.yml
    shared:
      host: <%= ENV["MAIL_HOST"] %>
      port: 1
    // file: config/cable.yml
    test:
      adapter: a
    // file: a.rb
    def host = Rails.application.config_for(:mail)[:host].to_s
    def port = Rails.configuration.mail.port
    def bucket = Rails.application.credentials.dig(:aws, :bucket)
    def set = Rails.application.config.x.limit = 3
    def get = Rails.configuration.x.limit.present? && Rails.configuration.time_zone`),
    {
      "mail.host": "@mail.yml host",
      "mail.port": "@mail.yml port",
      MAIL_HOST: "mail.host",
      "credentials.aws.bucket": "bucket",
      "x.limit": "get set=",
    },
  );
});

test("secret values are taken out, and all else stays", () => {
  for (const [file, text] of [
    [".env.example", "DB_PASSWORD=«a b» # c\nexport API_KEY='«x»'\nTOKEN=\nMAX_TOKENS=9\nURL=pg://me:«pw»@h/db\n# APP_KEY=«k»"],
    [
      "compose.yml",
      '- A_SECRET=«x»\n- "B_TOKEN=«y»"\nC_PASS: ${C}\nD_PWD: ${D_PWD:-«z»}\nsecrets:\n  db:\n    file: a\nbypass: a',
    ],
    ["Dockerfile", "ENV A_SECRET=«x» B=1\nENV API_KEY «y»\nARG NPM_TOKEN\nENV C=1 \\\n  D_TOKEN=«z» \\\n  E=2"],
    ["application.yml", "jwt:\n  secret: |\n    «a»\n  routing-key: k\n  token: /oauth/token\n  api-keys:\n  - «b»\n  next: 1"],
    ["application.properties", "a.password=«it's»\nb.url=jdbc:x?user=a&password=«p»\nc.clientSecret = «s»"],
    ["appsettings.json", '{ "Db": "Server=a;Password=«p»;Pooling=1", "Jwt": { "Key": "«k»", "Keys": ["«a»", "«b»"] } }'],
    ["a.ts", 'process.env.JWT_SECRET ?? "«s»"; f(TOKEN, "name"); process.env.SORT_KEY || "id"'],
    ["a.py", 'os.environ.get("API_KEY", "«k»"), pair("API_KEY", "label")'],
    ["A.java", '@Value("${jwt.secret:«s»}") String a; @Value("${port:80}") int b;'],
    ["config/mail.php", "['password' => env('MAIL_PASSWORD', '«p»'), 'secret' => '«s»', 'host' => 'h']"],
    ["config/a.php", "['key' => env('AWS_KEY'),\n 'region' => 'a']"],
    ["compose.yml", "A_SECRET: ${A_SECRET:-}\nvolumes:\n- ~/secrets:/run/Secrets1"],
    ["config/locales/en.yml", "password: Password"],
  ])
    assert.equal(withoutSecrets(file, text.replace(/[«»]/g, "")), text.replace(/«.*?»/g, "[redacted]"));
});

const FILES = {
  ".env": "ONLY_REAL=seaweed",
  ".env.example": "DB_PASSWORD=seaweed\n",
  "a.ts": "export const DB_PASSWORD = process.env.DB_PASSWORD;\nexport function open() { return process.env.DB_URL; }",
  "b.ts": 'import { DB_PASSWORD } from "./a";\nexport function connect() {\n  return DB_PASSWORD + process.env.DB_URL;\n}',
  "n/appsettings.json": '{ "Mail": { "Host": "h" } }',
  "n/Mail.cs": "public class Mail { public string Host { get; set; } }",
  "n/Start.cs": 'class Start { void Go(IConfiguration config) { config.GetSection("Mail").Get<Mail>(); } }',
};

test("a setting's readers are one call, and no answer has its value", async (t) => {
  const client = openHere({ workspace: scratch(FILES), dataDir: scratch(), watch: false });
  t.after(() => client.close());
  const readers = await client.call("find_references", { symbol: "DB_PASSWORD" });
  assert.match(readers, /2 reads[^]*connect/);
  assert.match(await client.call("find_references", { symbol: "DB_URL" }), /2 reads, all shown/);
  const described = await client.call("get_symbol", { symbol: "DB_PASSWORD", source: true });
  assert.match(described, /\.env\.example[^]*used by: 2 reads/);
  const hits = await client.call("search_code", { query: "DB_PASSWORD ONLY_REAL" });
  assert.doesNotMatch(readers + described + hits, /seaweed|\.env(?!\.)/);
});

test("an update equals a fresh index as declarations and readers come and go", async (t) => {
  const root = scratch(FILES);
  const settings = resolveSettings({ workspace: root, dataDir: scratch() });
  const indexer = new Indexer(settings, Store.inMemory());
  t.after(() => indexer.close());
  await indexer.update("all");
  for (const [file, text] of [
    ["a.ts", "export const DB_PASSWORD = 1;"],
    [".env.example", "\nDB_URL=a"],
    ["n/Mail.cs", "\npublic class Mail { public int Port { get; set; } public string Host { get; set; } }"],
    ["n/appsettings.json", '{\n"Mail": { "Port": 1 } }'],
    ["n/Start.cs", "class Start {}"],
  ]) {
    writeFiles(root, { [file]: text });
    await indexer.update([path.join(root, file)]);
    assert.deepEqual(await differencesFromFresh(indexer, settings, { withTables: false }), [], file);
  }
});
