import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { withoutSecrets } from "#dist/ingest/files/secrets.js";
import { reasonToLeaveOutFile } from "#dist/ingest/files/unreadable.js";

const noise = (seed) => createHash("sha384").update(String(seed)).digest("base64");
const BODY = [...Array.from({ length: 25 }, (_, line) => noise(line)), "c2hvcnQxZW5k"];
const [BEGIN, END] = ["BEGIN", "END"].map((word) => `-----${word} RSA PRIVATE KEY-----`);
const LINES = [BEGIN, ...BODY, END];

test("a private key is taken out however it is written, and the lines around it stay", () => {
  const forms = [
    LINES.join("\n"),
    [BEGIN, "Proc-Type: 4,ENCRYPTED", "DEK-Info: AES-128-CBC,00", "", ...BODY, END].join("\n"),
    [BEGIN, ...BODY].join("\n"),
    `key = "${LINES.join("\\n")}"`,
    `KEY=${LINES.join(" ")}`,
    LINES.map((line) => `  + "${line}\\n"`).join("\n"),
    LINES.map((line) => `  out.append("${line}");`).join("\n"),
    LINES.map((line) => `//${line}`).join("\n"),
    LINES.map((line) => `  # ${line}`).join("\n"),
    LINES.join("\n").replaceAll("RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"),
    ["PuTTY-User-Key-File-3: ssh-rsa", "Private-Lines: 26", ...BODY, "Private-MAC: 00"].join("\n"),
  ];
  for (const form of forms) {
    const text = `before()\n${form}\nafter()\n`;
    const kept = withoutSecrets("a.py", text);
    for (const line of BODY) assert.ok(!kept.includes(line.slice(2, 12)), kept);
    assert.match(kept, /^before\(\)\n[^]*\nafter\(\)\n$/);
    assert.equal(kept.split("\n").length, text.split("\n").length);
  }
});

test("so are keys in other formats", () => {
  const secret = noise(1).replace(/\W/g, "_");
  assert.equal(
    withoutSecrets("a.js", `({ kty: "EC", x: "${secret}", d: "${secret}" })`),
    `({ kty: "EC", x: "${secret}", d: "[redacted]" })`,
  );
  assert.equal(withoutSecrets("a.yaml", `tls.key: ${btoa(LINES.join("\n"))}\n`), "tls.key: [redacted]\n");
});

test("code that handles keys is left as it is", () => {
  const text = `HEAD = "${BEGIN}"\ndef readPkcs8EncodedPrivateKeyFromArmouredText(text):\n  return strip(text, "algorithm")\nTAIL = "${END}"\n`;
  assert.equal(withoutSecrets("a.py", text), text);
});

test("an agent's settings keep the names of their variables, and not the values", () => {
  const text = `{ "servers": { "db": { "command": "serve", // why\n "env": { "URL": "hush", "PIN": 1234 }, "headers": { "A": "hush" }, } } }`;
  for (const file of [
    ".mcp.json",
    "app/.cursor/mcp.json",
    ".claude/settings.local.json",
    ".gemini/settings.json",
    "opencode.jsonc",
  ])
    assert.equal(withoutSecrets(file, text), text.replace(/"hush"|1234/g, '"[redacted]"'), file);
  assert.equal(withoutSecrets("package.json", text), text);
  assert.doesNotMatch(withoutSecrets(".mcp.json", `{ "a": 1 \n 'env': { "URL": 'hush' } }`), /hush/);
});

test("credential files are never opened", () => {
  for (const file of [".flaskenv", "ci/.docker/config.json", "android/keystore.properties", "token.json", ".codex/config.toml"])
    assert.equal(reasonToLeaveOutFile(file), "may hold secrets", file);
  for (const file of ["config.json", "tokens.json", "gradle.properties"])
    assert.equal(reasonToLeaveOutFile(file), undefined, file);
});

test("the secret values of settings that are code are hidden, and their names stay", () => {
  const lines = (hidden) => [
    `SECRET_KEY = "${hidden}"  # as made`,
    `API_TOKEN: str = os.environ.get("API_TOKEN") or '${hidden}'`,
    `MAIL_PASSWORD = env(\n    "MAIL_PASSWORD", default="${hidden}"\n)`,
    `DATABASES = {"PASSWORD": "${hidden}", "HOST": "db"}`,
    `BROKER_URL = "amqp://guest:${hidden}@queue/"`,
    'PASSWORD_HASHERS = ["shop.hashers.Slow"]',
    'DB_PASSWORD = os.environ["DB_PASSWORD"] or ""',
  ];
  assert.equal(withoutSecrets("shop/settings/live.py", lines("HUNTER2").join("\n")), lines("[redacted]").join("\n"));
});
