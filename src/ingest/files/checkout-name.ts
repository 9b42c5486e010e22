// The name that a workspace goes by in its own imports, such as a Python package at its top.
import path from "node:path";
import { sharedGitFolderOf } from "./ignore-rules.js";

/** The name of its folder or, for a linked worktree, of the main checkout's. A bare repository's name loses its `.git`. */
export function checkoutNameOf(root: string): string {
  const shared = sharedGitFolderOf(root);
  if (shared === undefined) return path.basename(root);
  const isInCheckout = path.basename(shared).startsWith(".");
  return isInCheckout ? path.basename(path.dirname(shared)) : path.basename(shared, ".git");
}
