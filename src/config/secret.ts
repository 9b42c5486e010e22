// Tokens that only this user can know. All come from one random secret, so none has to be stored or can lead to another.
import { createHmac, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { userFolder } from "./folders.js";

const SECRET_BYTES = 32;

/** The same for a `purpose` each time. Throws when the secret can be neither read nor made. */
export function userToken(purpose: string): string {
  const file = path.join(userFolder("data"), "secret");
  if (!fs.existsSync(file)) makeSecret(file);
  const secret = fs.readFileSync(file);
  if (secret.length < SECRET_BYTES) throw new Error(`${file} is damaged; delete it`);
  return createHmac("sha256", secret).update(purpose).digest("hex").slice(0, 48);
}

function makeSecret(file: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomBytes(8).toString("hex")}`;
  try {
    fs.writeFileSync(draft, randomBytes(SECRET_BYTES), { mode: 0o600, flush: true });
    fs.linkSync(draft, file);
  } catch (error) {
    // If another process was first, its secret stands.
    if (!fs.existsSync(file)) throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
