import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

test("a page uses the classes of the stylesheets that it links, and a template those of any", () =>
  checkBindings(`
  // file: site/css/main.css
  @import "/*imports file:site/css/theme.css*/theme.css";
  .list .card { margin: 0 }
  /*def card*/.card { gap: var(/*uses gap*/--gap) }
  /*def main*/#main { color: #fff }
  // file: site/css/theme.css
  :root { /*def gap*/--gap: 4px }
  // file: other/print.css
  /*def printed*/.card { border: 0 }
  // file: site/app.js
  function /*def start*/start() {}
  // file: site/index.html
  <link rel="stylesheet" href="/*imports file:site/css/main.css*//css/main.css?v=2">
  <script src="/*imports file:site/app.js*/app.js"></script><script src="/*imports external*/https://example.test/a.js"></script>
  <div id="/*uses main*/main" class="/*uses absent*/flex /*uses card exact*/card" onclick="/*calls start*/start()"></div>
  // file: templates/row.html
  {% extends "/*imports file:site/index.html*/site/index.html" %}<link rel="stylesheet" href="{% static "/*imports file:site/css/theme.css*/css/theme.css" %}">
  <p class="{% if big %}/*uses card,printed inferred*/card{% endif %}"></p>`));

test("SCSS has nested names, variables, mixins and partials", () =>
  checkBindings(`
  // file: _tools.scss
  /*def gap*/$gap: 4px; // { not a block
  @mixin /*def pad*/pad($gap) { padding: /*uses absent*/$gap; }
  // file: card.scss
  @use "/*imports file:_tools.scss*/tools";
  .card { /*def title*/&__title { @include tools./*calls pad*/pad(tools./*uses gap*/$gap); } }
  // file: a.html
  <h1 class="/*uses title*/card__title"></h1>`));

test("scripts use classes, ids and CSS modules", () =>
  checkBindings(`
  // file: a.css
  /*def open*/.open {} /*def row*/.row {}
  // file: b.module.css
  /*def big*/.is-big {}
  // file: a.html
  <p id="/*def menu*/menu"></p>
  // file: a.tsx
  import styles from "./b.module.css";
  document.getElementById("/*uses menu*/menu").classList.add("/*uses open*/open");
  document.querySelector("li/*uses row*/.row");
  const item = <li className={state === "/*uses absent*/open" ? "/*uses row*/row" : styles./*uses big*/isBig} title="/*uses absent*/open" />;`));

test("a Vue component is called by its tag, and its template calls its script", () =>
  checkBindings(`
  // file: FareRow.vue
  /*def row*/<template><p /></template>
  // file: Board.vue
  <template>
    </*calls row*/fare-row v-for="fare in /*calls load*/load()" @click="/*uses load*/load" :class="{ /*uses on*/on: a < b }" />
    </*calls row*/FareRow>{{ /*calls load*/load() }}</FareRow>
  </template>
  <script setup lang="ts">
  import FareRow from "./FareRow.vue";
  function /*def load*/load(): number[] { return []; }
  </script>
  <style scoped>/*def on*/.on { color: red }</style>`));

test("a Svelte component likewise", () =>
  checkBindings(`
  // file: Row.svelte
  /*def row*/<p />
  // file: Board.svelte
  <script>
    import Row from "./Row.svelte";
    function /*def load*/load() { return []; }
  </script>
  {#each /*calls load*/load() as fare}
    </*calls row*/Row on:click={() => /*calls load*/load()} class:/*uses on*/on={fare > 1} {fare} />
  {/each}
  <style>/*def on*/.on { color: red }</style>`));

test("the rules for one class are one symbol, led by the rule that is only for it", async () => {
  const symbols = await outlineOf("a.css", ".list .card { a: b }\n\n/* A tile. */\n.card {\n  a: b;\n}\n.card:hover { a: b");
  const { line, endLine, doc, otherLines } = symbols.find(({ name }) => name === ".card");
  assert.deepEqual([symbols.length, line, endLine, doc, otherLines], [2, 4, 6, "A tile.", [1, 7]]);
});
