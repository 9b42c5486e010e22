// The links and forms of pages and templates.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const APP = `
  // file: main.py
  from fastapi import FastAPI
  app = FastAPI()
  @app.get("/notes", name="notes")
  def notes(): pass
  @app.post("/notes", name="notes")
  def add(): pass
  @app.delete("/notes/{code}", name="remove")
  def remove(code): pass
  @app.get("/help", name="help")
  def help(): pass`;

async function requestsIn(pages) {
  const files = Object.entries(pages).map(([name, markup]) => `\n  // file: ${name}\n  ${markup}`);
  return (await linksIn(APP + files.join(""))).requests;
}

test("links, forms and htmx attributes make requests with their own methods", async () => {
  assert.deepEqual(
    await requestsIn({
      "a.html": `<a href="/notes?page={{ page }}">all</a>`,
      "b.html": `<form action="/notes" method="post"><button formaction="/help" formmethod="get"></form>`,
      "c.html": `<button hx-delete="/notes/{{ note.code }}">`,
      "d.html": `<form action="/notes/3" method="post"><input name="_method" value="delete"></form>`,
      "e.svelte": `<a href="/help#{topic}">help</a>`,
      "decoys.html": `<a href="notes"><a href="https://example.com/notes"><a href="{{ next }}"><!-- <a href="/help"> --><p title="/help">`,
    }),
    [
      "E -> http GET /help",
      "a.html -> http GET /notes",
      "b.html -> http GET /help",
      "b.html -> http POST /notes",
      "c.html -> http DELETE /notes/{code} (inferred)",
      "d.html -> http DELETE /notes/{code}",
    ],
  );
});

test("a route that a template calls by name takes the method of the tag around it", async () => {
  assert.deepEqual(
    await requestsIn({
      "a.html": `<form method="post" action="{% url 'notes' %}">`,
      "b.jinja": `<a href="{{ site }}{{ url_for("notes", page=2) }}">`,
      "c.html": `{% url "notes" as target %}<a href="{{ target }}">`,
      "d.twig": `<div data-source="{{ path('remove', {code: 3}) }}">`,
      "e.html": `<a href="{% if lost %}{% url 'help' %}{% else %}{% url 'notes' %}{% endif %}">`,
      "decoys.html": `{# {% url 'help' %} #}{% comment %}{% url 'help' %}{% endcomment %}{{ url_for('static') }}`,
    }),
    [
      "a.html -> http POST /notes",
      "b.jinja -> http GET /notes",
      "c.html -> http GET /notes",
      "d.twig -> http DELETE /notes/{code}",
      "e.html -> http GET /help",
      "e.html -> http GET /notes",
    ],
  );
});
