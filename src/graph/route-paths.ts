// Reads the paths of routes, in the spelling of any framework, and finds the routes that a URL fits.
import { UNKNOWN_PART } from "./links.js";

/** In a URL: a part that is not known. */
export const URL_GAP = "\u0000";

/** A step of a route's path, between two slashes. */
type Step =
  | { readonly kind: "literal"; readonly text: string }
  /** `shape` is its source as a regular expression of our own, and `fixed` the length of its literal parts. */
  | { readonly kind: "parameter"; readonly shape: string; readonly fixed: number; readonly isTyped: boolean }
  /** Any number of steps: a catch-all, or an unknown part. */
  | { readonly kind: "rest" };

const REST: Step = { kind: "rest" };
const MAX_VARIANTS = 32;
const MAX_SHAPED = 128;
/** Stand for parameters while a path is taken apart, since their patterns may hold slashes. */
const MARK = { any: "\ue001", digits: "\ue002", uuid: "\ue003", rest: "\ue004" } as const;
const ANY_MARK = /([\ue001-\ue004])/;
const SHAPES: Readonly<Record<string, string>> = {
  [MARK.any]: ".+",
  [MARK.digits]: `[-\\d${URL_GAP}]+`,
  [MARK.uuid]: `[-\\da-fA-F${URL_GAP}]+`,
};
const GROUP = String.raw`\((?:[^()]|\([^()]*\))*\)`;
const PARAMETER = new RegExp(
  [
    String.raw`\(\?P?<\w+>(?:[^()]|${GROUP})*\)`,
    String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`,
    String.raw`<[^<>]*>`,
    String.raw`\[\[[^\]]*\]\]|\[[\w.=]+\](?![+*{])`,
    String.raw`(?<![\w\])])[:$][A-Za-z_]\w*(?:\((?![/.])[^()]*\)|\{[^{}]*\})?[?*+]?`,
    String.raw`\((?![/:]|\.:)(?:[^()]|${GROUP})*\)[?*+]?`,
    String.raw`\.[*+]|(?:\[[^\]]*\]|\\[dw])[*+]`,
    String.raw`\*{1,2}\w*`,
  ].join("|"),
  "g",
);

function markOf(parameter: string): string {
  if (parameter === UNKNOWN_PART || /^\*|^\{\*|\.\.\.|^<path:|:path\}|^:\w+[*+]$|[(>:{]\.[*+]|^\.[*+]/.test(parameter))
    return MARK.rest;
  if (/^<int:|:(?:int|long)\b|[(>:{<](?:\\d|\[0-9\])\+[)}>]|^(?:\\d|\[0-9\])\+$/.test(parameter)) return MARK.digits;
  return /^<uuid:|:(?:uuid|guid)\b/.test(parameter) ? MARK.uuid : MARK.any;
}

/** With and without each optional part. */
function variantsOf(path: string): Step[][] {
  let marked = path.replace(/\{(\/[^{}]*)\}/g, "($1)").replace(PARAMETER, (parameter) => {
    const isOptional = parameter !== UNKNOWN_PART && /\?\}?$|^\[\[\w|^\{\w+=/.test(parameter);
    return parameter === "{$}" ? "" : isOptional ? `(${markOf(parameter)})` : markOf(parameter);
  });
  marked = marked.replace(/\/\?/g, "/").replace(/\\(.)/g, "$1");
  let variants = [marked];
  for (const optional = /\(([^()]*)\)/; variants.length < MAX_VARIANTS && variants.some((variant) => optional.test(variant));)
    variants = [...new Set(variants.flatMap((variant) => [variant.replace(optional, "$1"), variant.replace(optional, "")]))];
  return variants.map((variant) => variant.split("/").filter(Boolean).map(stepOf));
}

function stepOf(marked: string): Step {
  if (!ANY_MARK.test(marked)) return { kind: "literal", text: marked };
  if (marked.includes(MARK.rest)) return REST;
  const parts = marked.split(ANY_MARK);
  const shape = parts.map((part) => SHAPES[part] ?? escaped(part)).join("");
  return { kind: "parameter", shape, fixed: marked.length - (parts.length >> 1), isTyped: !marked.includes(MARK.any) };
}

const escaped = (literal: string): string => literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A path as a URL that fits it, with a gap for each parameter. */
export function urlOfPath(path: string): string {
  return `/${outlinesOfPath(path)[0].steps.join("/")}`;
}

/** With and without each optional part: the steps, with a gap for each parameter, and whether one stands for any number. */
export function outlinesOfPath(path: string): { steps: string[]; isOpen: boolean }[] {
  return variantsOf(path).map((steps) => ({
    steps: steps.map((step) => (step.kind === "literal" ? step.text : URL_GAP)),
    isOpen: steps.includes(REST),
  }));
}

/**
 * The paths that say what a router was told apart from the path: that a parameter takes digits, several steps, or one of a few
 * words. Other patterns are not tried, since they are the workspace's and may take any time.
 */
export function withShapes(path: string, shapes: Readonly<Record<string, string>> = {}): string[] {
  let paths = [path];
  for (const [name, written] of Object.entries(shapes)) {
    if (!/^\w+$/.test(name)) continue;
    const shape = written.replace(/^(?:\^|\\A)|(?:\$|\\z)$/g, "").replace(/^\((?:\?:)?([^()]*)\)$/, "$1");
    // A URL's gap is a word too, as it may be any of them.
    const words = /^(?:[\w|-]|\\\.)+$/.test(shape) ? [...shape.split("|"), URL_GAP] : [];
    const forms = /^\.[*+]$/.test(shape) ? ["{*}"] : /^(?:\\d|\[0-9\])\+$/.test(shape) ? ["{:int}"] : words;
    if (!forms.length || paths.length * forms.length > MAX_SHAPED) continue;
    const parameter = new RegExp(`\\{${name}(\\?)?\\}|:${name}\\b`);
    const shaped = (one: string, form: string): string[] =>
      (parameter.exec(one)?.[1] ? [form, ""] : [form]).map((part) => one.replace(parameter, part));
    paths = [...new Set(paths.flatMap((one) => forms.flatMap((form) => shaped(one, form))))];
  }
  return paths;
}

/** What a parameter that takes only some texts adds to `specificity`. */
export const TYPED_GRADE = "2";

export interface Fit<Route> {
  readonly route: Route;
  /** Of two routes that fit, the more specific has the lesser one. */
  readonly specificity: string;
  /** How many of the URL's steps are the route's own literal ones. */
  readonly literals: number;
}

export interface Leniency {
  /** A gap may also be a literal step of the route, or several steps. */
  readonly gapsAreAnything?: boolean;
  /** The URL may be only the end of the route's path. */
  readonly startsAnywhere?: boolean;
}

interface Branch<Route> {
  readonly literals: Map<string, Branch<Route>>;
  readonly parameters: Map<
    string,
    { readonly step: Extract<Step, { kind: "parameter" }>; readonly test: RegExp; readonly branch: Branch<Route> }
  >;
  rest: Branch<Route> | undefined;
  readonly routes: Route[];
}

const newBranch = <Route>(): Branch<Route> => ({ literals: new Map(), parameters: new Map(), rest: undefined, routes: [] });
/** A step longer than this is data, and is not tried against patterns. */
const MAX_STEP_LENGTH = 300;
const MAX_STEPS = 32;

/** Routes as a tree of their steps. A slash at the end does not count. */
export class RouteTree<Route> {
  private readonly root = newBranch<Route>();

  add(path: string, route: Route): void {
    for (const steps of variantsOf(path)) {
      let branch = this.root;
      for (const step of steps) branch = branchFor(branch, step);
      branch.routes.push(route);
    }
  }

  /** `path` has no host and no query. */
  find(path: string, { gapsAreAnything = false, startsAnywhere = false }: Leniency = {}): Fit<Route>[] {
    const steps = path.split("/").filter(Boolean);
    const fits: Fit<Route>[] = [];
    const visited = new Map<Branch<Route>, Set<number>>();
    const walk = (branch: Branch<Route>, at: number, specificity: string, literals: number): void => {
      const seen = visited.get(branch) ?? new Set();
      if (seen.has(at)) return;
      visited.set(branch, seen.add(at));
      const step = steps.at(at);
      if (step === undefined) for (const route of branch.routes) fits.push({ route, specificity, literals });
      else if (step.length <= MAX_STEP_LENGTH) {
        // What follows the last step may be a query.
        const plain = at === steps.length - 1 && step.endsWith(URL_GAP) ? step.slice(0, -1) : step;
        const same = branch.literals.get(step) ?? branch.literals.get(plain) ?? branch.literals.get(plain.toLowerCase());
        if (same) walk(same, at + 1, `${specificity}0`, literals + 1);
        for (const { step: parameter, test, branch: next } of branch.parameters.values()) {
          const grade = parameter.fixed ? 1 : parameter.isTyped ? TYPED_GRADE : 3;
          const isOpen = step.includes(URL_GAP) && (step === URL_GAP ? gapsAreAnything || parameter.fixed <= 1 : false);
          if (test.test(step) || test.test(plain) || isOpen) walk(next, at + 1, specificity + grade, literals);
        }
        if (gapsAreAnything && step.includes(URL_GAP)) {
          const shape = new RegExp(`^${step.split(URL_GAP, 4).map(escaped).join(".*")}`);
          for (const [literal, next] of branch.literals) if (shape.test(literal)) walk(next, at + 1, `${specificity}5`, literals);
          if (step.endsWith(URL_GAP) && at === steps.length - 1)
            for (const next of childrenOf(branch)) if (step === URL_GAP) walk(next, at, `${specificity}5`, literals);
        }
      }
      for (let end = steps.length; branch.rest && end >= at; end--) walk(branch.rest, end, `${specificity}4`, literals);
      if (startsAnywhere && at === 0) for (const next of childrenOf(branch)) walk(next, 0, specificity, 0);
    };
    if (steps.length <= MAX_STEPS) walk(this.root, 0, "", 0);
    return fits;
  }
}

function childrenOf<Route>({ literals, parameters }: Branch<Route>): Branch<Route>[] {
  return [...literals.values(), ...[...parameters.values()].map(({ branch }) => branch)];
}

function branchFor<Route>(branch: Branch<Route>, step: Step): Branch<Route> {
  if (step.kind === "rest") return (branch.rest ??= newBranch());
  if (step.kind === "literal") {
    if (!branch.literals.has(step.text)) branch.literals.set(step.text, newBranch());
    return branch.literals.get(step.text)!;
  }
  if (!branch.parameters.has(step.shape))
    branch.parameters.set(step.shape, { step, test: new RegExp(`^${step.shape}$`), branch: newBranch() });
  return branch.parameters.get(step.shape)!.branch;
}
