// Writes a note's file so that it is whole and synced, or else as it was.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { replaceFile } from "../base/replace-file.js";

export const DRAFT_NAME = /^\..*\.\d+\.draft$/;

export function writeWhole(file: string, source: string): void {
  const folder = path.dirname(file);
  const draft = path.join(folder, `.${randomBytes(4).toString("hex")}.${process.pid}.draft`);
  try {
    fs.mkdirSync(folder, { recursive: true });
    const descriptor = fs.openSync(draft, "wx");
    try {
      fs.writeFileSync(descriptor, source);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    replaceFile(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw error;
  }
  syncFolder(folder);
}

/** Makes a rename outlast a power cut. */
export function syncFolder(folder: string): void {
  try {
    const descriptor = fs.openSync(folder, "r");
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  } catch {
    // Windows and some network file systems cannot sync a folder.
  }
}
