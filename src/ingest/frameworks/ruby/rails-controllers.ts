// Finds a Rails controller by its path, and the callbacks that run around each of its actions.
// https://guides.rubyonrails.org/action_controller_overview.html
import { mainDeclaration } from "../../bind/declarations.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { constantsOf, hasGap, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { isChosen, wordsOf } from "../core/options.js";
import { onBehalfOf } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { classLevelCalls, functionIn, methodOf, methodsCalledIn } from "./blocks.js";
import { conditionsOf } from "./callbacks.js";

const CALLBACK = /^(?:(skip|prepend|append)_)?(before|around|after)_(?:action|filter)$/;

interface Callback {
  readonly when: string;
  /** Empty for a block or an object. */
  readonly name: string;
  readonly code: readonly Value[];
  runsFor(action: string): boolean;
}

/** The same for a controller's path and for its class, whatever acronyms the application declares. */
export function plainName(written: string): string {
  return written.replaceAll("::", "/").replace(/^\/|_/g, "").toLowerCase();
}

/** The other name of each route that leads to an action. */
export function actionAlias(controller: string, action: string): string {
  return `${plainName(controller)}#${action}`;
}

export class Controller {
  private readonly object: Value;
  private callbacks: readonly Callback[] | undefined = undefined;

  constructor(
    private readonly decl: Decl,
    private readonly values: Values,
  ) {
    this.object = { kind: "instance", decl };
  }

  /** `path` is like `admin/users`. It is found as the autoloader would, by its file. */
  static at(path: string, from: Unit, values: Values): Controller | undefined {
    if (hasGap(path)) return undefined;
    const { binder } = values;
    const file = nearestFileEndingWith(binder, `controllers/${path}_controller.rb`, from.site(0));
    const unit = (file === undefined ? undefined : binder.unit(file)) ?? from;
    values.enter(unit);
    const wanted = plainName(`${path}_controller`);
    const decl = unit.decls.find((one) => one.kind === "class" && plainName(nestedName(one)) === wanted);
    return decl && new Controller(mainDeclaration(binder, decl), values);
  }

  /** Undefined for an action that is only a template, or a library's. */
  action(name: string): Value | undefined {
    return methodOf(this.object, name, this.values);
  }

  /** In order. One with a condition counts, since it may run. */
  callbacksOf(action: string): Value[] {
    this.callbacks ??= this.readCallbacks();
    return this.callbacks.flatMap((callback) => (callback.runsFor(action) ? callback.code : []));
  }

  private readCallbacks(): Callback[] {
    const { values, object } = this;
    let chain: Callback[] = [];
    for (const call of classLevelCalls(this.decl, values)) {
      const [, change, when] = CALLBACK.exec(call.name) ?? [];
      if (!when) continue;
      const [only, except] = ["only", "except"].map((option) => wordsOf(call.argument(undefined, option)));
      const applies = (action: string): boolean => isChosen(action, only, except);
      for (const given of call.positional.flatMap((one) => (one.kind === "list" ? one.items() : [one]))) {
        const [name = ""] = constantsOf(given);
        const isSame = (other: Callback): boolean => name !== "" && other.name === name && other.when === when;
        if (change === "skip") {
          if (call.argument(undefined, "if", "unless")) continue;
          chain = chain.map((old) => (isSame(old) ? { ...old, runsFor: (one) => old.runsFor(one) && !applies(one) } : old));
          continue;
        }
        const block = functionIn(given);
        const method = block ? undefined : name ? methodOf(object, name, values) : methodOf(given, when, values);
        const code = block ? methodsCalledIn(block, object, values) : method ? [method] : [];
        code.push(...conditionsOf(call, object));
        // Naming a callback again replaces it, with its options.
        chain = chain.filter((other) => !isSame(other));
        chain.splice(change === "prepend" ? 0 : chain.length, 0, { when, name, code, runsFor: applies });
      }
    }
    return chain;
  }
}

/** Links the actions of a file's controllers to their callbacks, whose instance variables they read. */
export function wireCallbacks(unit: Unit, out: Wirer): void {
  for (const type of unit.decls) {
    if (type.kind !== "class" || !type.name.endsWith("Controller")) continue;
    const controller = new Controller(mainDeclaration(out.values.binder, type), out.values);
    for (const action of type.name === "ApplicationController" ? [] : actionsOf(type))
      onBehalfOf(out, action, () => out.runs("rails callback", controller.callbacksOf(action.name)));
  }
}

/** Of a controller or a mailer. */
export function actionsOf({ unit, ownScope }: Decl): Decl[] {
  const isAction = (method: Decl): boolean => !method.is(Flag.private | Flag.protected | Flag.static) && /\w$/.test(method.name);
  return unit.declsOfKind(ownScope, "method").filter(isAction);
}

/** With the modules that it is written in, as `Admin::UsersController`. */
export function nestedName(decl: Decl): string {
  return decl.owner.kind === "class" ? `${nestedName(decl.owner)}::${decl.name}` : decl.name;
}
