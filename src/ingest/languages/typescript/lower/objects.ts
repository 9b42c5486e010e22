// Object literals, and JSX tags, whose attributes are one.
import { Flag, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { lowerMethod } from "./classes.js";
import { exportValueOf } from "./exports.js";
import { lowerExpression } from "./expressions.js";
import { define, type Holder, newObject, placeIn } from "./members.js";
import { alone, type Script } from "./script.js";
import { lowerTypeArguments } from "./types.js";

// The keys of a larger literal are a table of data, and would swamp the file's outline.
const MAX_LISTED_KEYS = 200;

/** Lowers the members into `into`, or into a new object. */
export function lowerObject(script: Script, node: Syntax, into?: Holder): NodeId {
  const { tree, facts } = script;
  if (script.lowered[node]) return script.lowered[node];
  const parts = tree.children(node);
  const target = into ?? newObject(script, node, facts.owner, false);
  const holder = parts.length > MAX_LISTED_KEYS ? { ...target, listsData: false } : target;
  for (const part of parts) lowerProperty(script, part, holder);
  return facts.declared(holder.draft);
}

function lowerProperty(script: Script, part: Syntax, holder: Holder): void {
  const { tree } = script;
  switch (tree.type(part)) {
    case "method_definition":
      return void lowerMethod(script, part, holder);
    case "spread_element":
      return spreadInto(script, part, holder);
    case "shorthand_property_identifier": {
      const name = tree.text(part);
      const known = script.lookUp(name);
      const isData = known !== undefined && script.isLocalVariable(known);
      const value = (script.lowered[part] = isData ? lowerExpression(script, part) : script.nameAt(part));
      const flags = holder.flags | (isData && script.isCalled(name) ? 0 : Flag.unlisted);
      const draft = script.declare(isData ? "field" : "alias", name, part, alone(part, flags), {
        ...placeIn(script, holder),
        value,
        signature: name,
      });
      setDetails(draft, { forwards: isData });
      return exportValueOf(script, holder, part);
    }
    case "pair": {
      const at = tree.field(part, "key");
      const value = tree.field(part, "value");
      const name = script.keyAt(at);
      if (tree.type(at) === "computed_property_name") lowerExpression(script, tree.first(at));
      if (name === "constructor" && holder.draft.kind === "class") lowerExpression(script, value);
      else define(script, { kind: "field", name, at, head: alone(part), whole: part, value, holder });
      return exportValueOf(script, holder, value);
    }
    default:
      lowerExpression(script, part);
  }
}

/** What is spread later wins, so it is searched first. */
function spreadInto(script: Script, spread: Syntax, { draft }: Holder): void {
  const value = lowerExpression(script, script.tree.first(spread));
  if (value) draft.bases = [value, ...draft.bases];
}

/** A component's tag is a call of it. */
export function lowerJsxTag(script: Script, tag: Syntax): void {
  const { tree, facts } = script;
  const name = tree.field(tag, "name");
  const attributes = tree.fields(tag, "attribute");
  const isComponent = tree.type(name) === "identifier" ? !/^[a-z]|-/.test(tree.text(name)) : script.pathAt(name) !== "";
  if (!isComponent) {
    for (const attribute of attributes) lowerExpression(script, attribute);
    return lowerJsxRequest(script, tree.text(name), attributes);
  }
  const component = lowerExpression(script, name);
  const props = newObject(script, tag, facts.owner, false);
  for (const attribute of attributes) {
    const key = tree.first(attribute);
    if (tree.type(key) === "spread_element") spreadInto(script, key, props);
    else {
      const value = lowerExpression(script, tree.next(key));
      facts.declare("field", tree.text(key), tree.start(key), { ...placeIn(script, props), value, flags: Flag.unlisted });
    }
  }
  facts.call(component, [facts.declared(props.draft)], lowerTypeArguments(script, tag));
}

/** A link or a form asks a server for its target. */
function lowerJsxRequest({ tree, facts, lowered }: Script, element: string, attributes: readonly Syntax[]): void {
  if (element !== "a" && element !== "form") return;
  const named = (key: string): Syntax => attributes.find((attribute) => tree.text(tree.first(attribute)) === key) ?? 0;
  const [target, method] = [named(element === "a" ? "href" : "action"), named("method")];
  if (!target) return;
  const verb = method ? lowered[tree.last(method)] : facts.constant(0, "GET");
  facts.implied("component.request", [verb, lowered[tree.last(target)]], tree.start(target));
}
