// How Lua code is used without a reference.
import { anyOf, type Conventions } from "../../bind/conventions.js";

export const conventions: Conventions = {
  reflection: /(?<self>\bself)\[(?!\d)|\w\[(?:["']\w+["'] *\.\.|[\w.]{1,60} *\.\. *["']|\w+\]\()/g,
  openDispatch: /\bself\[\w+\]\(/g,
  protocol: anyOf("__\\w+"),
  entryPoints: anyOf("__\\w+"),
};
