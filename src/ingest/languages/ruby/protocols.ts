// The methods that Ruby runs without their being named, and the syntax that makes it do so.
import { type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import { Meaning } from "../../facts/facts.js";
import type { ProtocolSites, SiteTable } from "../../facts/protocol-sites.js";
import type { Syntax } from "../../syntax/tree.js";

export const protocols: ProtocolRules = {
  meaning: Meaning.method,
  protocols: {
    "!=": runs("!= =="),
    "!~": runs("!~ =~"),
    // Comparable makes these of `<=>`.
    ...Object.fromEntries(["<", "<=", ">", ">="].map((sign) => [sign, runs(`${sign} <=>`)])),
    "===": runs("=== =="),
  },
  derivation: "inherited",
  missing: {
    get: "method_missing",
    staticCall: "method_missing",
    except:
      /^(?:@.*|[A-Z].*|__\w+__|instance_\w+\??|\w*methods?|singleton_\w+|(?:eql|equal|blank|present)\?|extend|itself|yield_self|enum_for|display|print|printf|pp|fail|exit|abort|caller)$/,
  },
};

const NOT_METHODS: ReadonlySet<string> = new Set(["&&", "||", "and", "or", "defined?"]);
const UNARY: Readonly<Record<string, string>> = { "-": "-@", "+": "+@", "~": "~", "!": "!", not: "!" };
/** Enumerable makes these of `each`. */
const ENUMERATING: ReadonlySet<string> = new Set(
  `all? any? collect count detect each_cons each_slice each_with_index each_with_object entries filter filter_map find find_all
  find_index first flat_map grep group_by include? inject map max max_by min min_by none? partition reduce reject select sort
  sort_by sum take tally to_a to_h to_set uniq zip`.split(/\s+/),
);

export const SITES: SiteTable = {
  binary: (sites, node) => NOT_METHODS.has(sites.tree.type(sites.tree.field(node, "operator"))) || sites.noteOperator(node),
  unary: (sites, node) => {
    const method = UNARY[sites.tree.type(sites.tree.firstToken(node))];
    if (method) sites.note(method, sites.tree.first(node), node);
  },
  operator_assignment: (sites, node) => {
    const { tree } = sites;
    const target = tree.first(node);
    const sign = tree.text(tree.field(node, "operator")).slice(0, -1);
    if (tree.type(target) === "call") sites.note(tree.text(tree.last(target)), tree.first(target), tree.last(target));
    else if (!NOT_METHODS.has(sign)) sites.noteOperator(node, sign);
  },
  element_reference: (sites, node) => {
    const { tree } = sites;
    const whole = tree.type(tree.parent(node));
    const isTarget = tree.isField(node, "left") && whole.endsWith("assignment");
    const isSet = isTarget || whole === "left_assignment_list";
    if (!isSet || whole === "operator_assignment") sites.note("[]", tree.first(node), tree.child(node, "["));
    if (isSet) sites.note("[]=", tree.first(node), tree.child(node, "["));
  },
  interpolation: (sites, node) => sites.note("to_s", sites.tree.last(node)),
  in: (sites, node) => sites.note("each", sites.tree.first(node)),
  block_argument: (sites, node) => sites.note("to_proc", sites.tree.first(node)),
  splat_argument: (sites, node) => sites.note("to_a", sites.tree.first(node)),
  hash_splat_argument: (sites, node) => sites.note("to_hash", sites.tree.first(node)),
  pattern: (sites, node) => sites.note("===", sites.tree.first(node)),
  call: noteCall,
};

function noteCall(sites: ProtocolSites, node: Syntax): void {
  const { tree } = sites;
  const [receiver, word, list] = ["receiver", "method", "arguments"].map((field) => tree.field(node, field));
  const name = tree.text(word);
  if (!word) sites.note("call", receiver, list);
  else if (receiver && ENUMERATING.has(name)) sites.noteArgument("each", receiver, node, word);
  else if (!receiver && name === "puts") for (const value of tree.children(list)) sites.noteArgument("to_s", value, node);
}
