// The magic methods and interfaces that PHP runs by itself, and the syntax that makes it do so.
// https://www.php.net/manual/en/language.oop5.magic.php
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import { Meaning } from "../../facts/facts.js";
import { type ProtocolSites, Shared, type SiteTable } from "../../facts/protocol-sites.js";
import type { Syntax, SyntaxTree } from "../../syntax/tree.js";

const TO_STRING = "__toString";

export const protocols: ProtocolRules = {
  meaning: Meaning.method,
  protocols: {
    iterate: runs("getIterator", { then: "step" }),
    step: runs("rewind", { also: "valid current next" }),
  },
  call: "__invoke",
  missing: {
    get: "__get",
    set: "__set",
    delete: "__unset",
    call: "__call",
    staticCall: "__callStatic",
    except: /^[A-Z][A-Z\d_]*$/,
  },
};

/** By a standard function's name: the protocols that it runs on its first argument. */
const FUNCTIONS: ReadonlyMap<string, readonly string[]> = new Map([
  ["count", ["count"]],
  ["json_encode", ["jsonSerialize"]],
  ["strval", [TO_STRING]],
  ["serialize", ["__serialize"]],
  ["iterator_to_array", ["iterate", "step"]],
]);

export const SITES: SiteTable = {
  encapsed_string: noteTexts,
  heredoc_body: noteTexts,
  echo_statement: noteTexts,
  print_intrinsic: noteTexts,
  binary_expression: (sites, node) => sites.tree.child(node, ".") && noteTexts(sites, node),
  augmented_assignment_expression: (sites, node) => sites.tree.child(node, ".=") && noteTexts(sites, node),
  cast_expression: (sites, node) => sites.tree.text(sites.tree.first(node)) === "string" && noteTexts(sites, node),
  clone_expression: (sites, node) => sites.note("__clone", sites.tree.first(node), node),
  foreach_statement: noteIteration,
  variadic_unpacking: noteIteration,
  member_access_expression: (sites, node) => {
    const access = accessOf(sites.tree, node);
    if (access) sites.note(access, node);
  },
  subscript_expression: (sites, node) => {
    const { tree } = sites;
    const access = accessOf(tree, node);
    const note = (method: string): void => sites.note(method, tree.first(node), tree.child(node, "["));
    const call = tree.type(tree.parent(node)) === "argument" ? tree.parent(tree.parent(tree.parent(node))) : 0;
    if (tree.type(tree.first(call)) === "name" && tree.text(tree.first(call)) === "isset") return note("offsetExists");
    if (!access || access === Shared.update) note("offsetGet");
    if (access) note(access === Shared.delete ? "offsetUnset" : "offsetSet");
  },
  function_call_expression: (sites, node) => {
    const { tree } = sites;
    const [callee, list] = [tree.first(node), tree.field(node, "arguments")];
    if (tree.type(callee) === "parenthesized_expression") sites.note(Shared.call, callee, list);
    else if (tree.type(callee).endsWith("name"))
      for (const protocol of FUNCTIONS.get(tree.text(callee).replace(/^\\/, "")) ?? [])
        sites.noteArgument(protocol, tree.last(tree.first(list)), node);
  },
};

function noteTexts(sites: ProtocolSites, node: Syntax): void {
  for (const part of sites.tree.children(node)) sites.note(TO_STRING, part);
}

function noteIteration(sites: ProtocolSites, node: Syntax): void {
  for (const protocol of ["iterate", "step"]) sites.note(protocol, sites.tree.first(node));
}

/** Undefined where the expression is only read. */
function accessOf(tree: SyntaxTree, node: Syntax): string | undefined {
  const whole = tree.type(tree.parent(node));
  if (whole === "unset_statement") return Shared.delete;
  if (whole === "update_expression") return Shared.update;
  if (!whole.endsWith("assignment_expression") || !tree.isField(node, "left")) return undefined;
  return whole === "augmented_assignment_expression" ? Shared.update : Shared.set;
}
