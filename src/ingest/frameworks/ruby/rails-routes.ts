// Goes through the block of `routes.draw` from the top, as Rails does.
// https://api.rubyonrails.org/classes/ActionDispatch/Routing/Mapper.html
import { underscore } from "inflection";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { Frame } from "../../bind/values/frame.js";
import { constantsOf, flatten, GAP, text, textsOf, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { callsIn, previousCall } from "../core/bodies.js";
import { isChosen, isFlag, textOf, textsByKey } from "../core/options.js";
import type { Wirer } from "../core/wirer.js";
import { Application } from "./rails-application.js";
import { blockOf, classLevelCalls, functionIn, isBare, plainArguments, framesOfBlock, startsWithString } from "./blocks.js";
import { actionAlias, Controller, nestedName } from "./rails-controllers.js";
import * as scopes from "./rails-scope.js";
import { joined, type Level, nameIn, nestedIn, type Options, type Scope, scoped, within } from "./rails-scope.js";

type Conventional = readonly [level: Level, method: string, action: string];

const OF_MEMBERS: readonly Conventional[] = [
  ["new", "get", "new"],
  ["member", "get", "edit"],
  ["member", "get", "show"],
  ["member", "patch", "update"],
  ["member", "put", "update"],
  ["member", "delete", "destroy"],
];
const PLURAL: readonly Conventional[] = [["collection", "get", "index"], ["collection", "post", "create"], ...OF_MEMBERS];
const SINGULAR: readonly Conventional[] = [...OF_MEMBERS, ["collection", "post", "create"]];
const VERB = /^(?:get|post|put|patch|delete|options|match)$/;
const OPTION = /^(?:to|as|via|on|at|controller|action|path|format|constraints|defaults|anchor)$/;
const NO_OPTIONS: Options = { get: () => undefined };
// Concerns and files may draw each other, and loops multiply. Past this many calls the rest is left out.
const MAX_CALLS = 50_000;

/** The block of `routes.draw`, `routes.append` or `routes.prepend`. */
export function drawnBy(call: Call): Decl | undefined {
  return /^(?:draw|append|prepend)$/.test(call.name) && previousCall(call)?.name === "routes" ? blockOf(call) : undefined;
}

/** Adds the routes that stand in the file which is being read. The rest of the block only says where they belong. */
export function drawRoutes(draw: Call, out: Wirer): void {
  const block = drawnBy(draw);
  if (!block) return;
  const owner = previousCall(draw)!.receiver;
  const engine =
    owner.kind === "declared" && out.values.library.basesOf(owner.decl).includes("Rails.Engine") ? owner.decl : undefined;
  const isolation =
    engine &&
    classLevelCalls(engine, out.values)
      .find(({ name }) => name === "isolate_namespace")
      ?.argument(0);
  const module = isolation?.kind === "declared" ? underscore(nestedName(isolation.decl)) : "";
  new Mapper(draw.unit, engine, out).walk(block, { ...scopes.TOP, module });
}

class Mapper {
  private readonly application: Application;
  private readonly concerns = new Map<string, Decl>();
  private readonly controllers = new Map<string, Controller | undefined>();
  private readonly names = new Set<string>();
  private readonly open = new Set<Decl>();
  private readonly isApiOnly: boolean;
  private count: number = 0;

  constructor(
    private readonly unit: Unit,
    private readonly engine: Decl | undefined,
    private readonly out: Wirer,
  ) {
    this.application = new Application(unit, out.values);
    this.isApiOnly = this.application
      .callsOfFile("config/application.rb")
      .some((call) => call.name === "api_only=" && isFlag(call.argument(0), true));
  }

  walk(body: Decl | undefined, scope: Scope, frame?: Frame): void {
    if (!body || this.open.has(body)) return;
    this.open.add(body);
    for (const call of callsIn(body, this.out.values, frame)) if (++this.count < MAX_CALLS) this.read(call, scope);
    this.open.delete(body);
  }

  private read(call: Call, scope: Scope): void {
    const block = blockOf(call);
    const inBlock = (inner: Scope): void => this.walk(block, inner, call.frame);
    // The extractor takes `new` for the making of an object, so it has no name.
    if (block && call.unit.op(call.unit.a(call.node)) === Op.standIn) return inBlock(within(scope, "new"));
    const own = functionIn(call.name === "call" ? call.receiver : call.callee);
    if (own) return this.walk(own, scope, call.enter(own, call.frame, undefined));
    if (!isBare(call)) return block && framesOfBlock(call).forEach((round) => this.walk(block, scope, round));
    const options: Options = { get: (key) => call.argument(undefined, key) ?? scope.defaults?.get(key) };
    const args = plainArguments(call);
    if (VERB.test(call.name)) return this.match(call, args, options, scope);
    switch (call.name) {
      case "root": {
        const inner = scope.level === "resources" ? within(scope, "root") : scope;
        const rooted = withOptions(options, { as: options.get("as") ?? text("root"), to: args[0] ?? options.get("to") });
        return this.add(call, inner, "get", "/", true, rooted);
      }
      case "resources":
      case "resource":
        return args
          .flatMap((name) => flatten(name).flatMap(textsOf))
          .forEach((name) => this.resource(call, name, options, scope));
      case "namespace":
        return textsOf(args[0] ?? text(GAP)).forEach((name) => {
          const path = textOf(options.get("path")) ?? name;
          const as = options.get("as") ?? text(name);
          const named = withOptions(options, {
            as,
            module: options.get("module") ?? text(name),
            shallow_path: options.get("shallow_path") ?? text(path),
            shallow_prefix: options.get("shallow_prefix") ?? as,
          });
          inBlock(scoped(nestedIn(scope), named, path));
        });
      case "scope": {
        const inner = scoped(scope, options, args.length ? joined("/", ...args.map((part) => textOf(part))) : undefined);
        return inBlock({ ...inner, shapes: { ...inner.shapes, ...patternsAmong(call) } });
      }
      case "controller":
        return inBlock({ ...scope, controller: textOf(args[0]) });
      case "constraints":
        return inBlock({ ...scope, shapes: { ...scope.shapes, ...textsByKey(args[0] ?? call.keywords) } });
      case "with_options":
        return inBlock({ ...scope, defaults: options });
      case "shallow":
        return inBlock({ ...scope, isShallow: true });
      case "member":
      case "collection":
      case "nested":
        return inBlock(within(scope, call.name));
      case "concern":
        return void (block && this.concerns.set(textOf(args[0]) ?? "", block));
      case "concerns":
        return this.useConcerns(args, scope, call);
      case "draw":
        return args
          .flatMap(constantsOf)
          .forEach((name) => this.walk(this.application.fileAt(`config/routes/${name}.rb`)?.decl(0), scope));
      case "mount":
        return this.mount(call, args, scope);
      case "direct":
      case "resolve":
      case "redirect":
      case "proc":
      case "lambda":
        return;
      default:
        // A gem's block holds routes as they are.
        return inBlock(scope);
    }
  }

  private resource(call: Call, name: string, options: Options, outer: Scope): void {
    const isSingular = call.name === "resource";
    const around = scoped(nestedIn(outer), withOptions(options, { as: undefined, path: undefined }));
    const title = nameIn(options, "as") || name;
    const memberName = isSingular ? title : this.application.inflected(title, false);
    const scope: Scope = {
      ...around,
      level: isSingular ? "resource" : "resources",
      controller: textOf(options.get("controller")) ?? (isSingular ? this.application.inflected(name, true) : name),
      shapes: { ...around.shapes, ...patternsAmong(call) },
      actions: outer.actions,
      resource: {
        path: textOf(options.get("path")) ?? name,
        param: textOf(options.get("param")) ?? "id",
        memberName,
        collectionName: !isSingular && memberName === title ? `${title}_index` : title,
        isSingular,
        isShallow: around.isShallow ?? false,
      },
    };
    // What the block adds is tried before the conventional routes.
    this.walk(blockOf(call), scope, call.frame);
    this.useConcerns([options.get("concerns")], scope, undefined);
    const { only, except } = around.actions ?? {};
    for (const [level, method, action] of isSingular ? SINGULAR : PLURAL) {
      const isForm = action === "new" || action === "edit";
      if (isChosen(action, only, except) && !(isForm && this.isApiOnly && !only))
        this.add(call, within(scope, level), method, action, false, NO_OPTIONS);
    }
  }

  /** A concern's block is given the options of the call that uses it. */
  private useConcerns(names: readonly (Value | undefined)[], scope: Scope, call: Call | undefined): void {
    for (const block of names.flatMap(constantsOf).flatMap((name) => this.concerns.get(name) ?? [])) {
      const args = new Map(block.parameters.slice(0, 1).map((parameter) => [parameter, () => call?.keywords ?? text("")]));
      this.walk(block, scope, new Frame(args));
    }
  }

  private match(call: Call, args: readonly Value[], given: Options, outer: Scope): void {
    const key = args.length ? undefined : call.keywords.keys().find((one) => !OPTION.test(one));
    const pair = key ? [text(key), given.get(key)] : args[0]?.kind === "list" ? args[0].items() : undefined;
    const isAction = pair?.[1]?.kind === "text" && !pair[1].text.includes("#");
    const options = pair ? withOptions(given, { [isAction ? "action" : "to"]: pair[1] }) : given;
    const on = (textOf(options.get("on")) as Level | undefined) ?? (outer.level === "resource" ? "member" : undefined);
    const inner = on ? within(outer, on) : nestedIn(outer);
    const scope = { ...inner, shapes: { ...inner.shapes, ...textsByKey(options.get("constraints")), ...patternsAmong(call) } };
    const via = call.name === "match" ? constantsOf(options.get("via") ?? scope.via) : [call.name];
    for (const word of (pair ? [pair[0]!] : args).flatMap(textsOf)) {
      for (const method of via.length ? via : ["all"])
        this.add(call, scope, method, word, pair !== undefined || startsWithString(call) || word.includes("/"), options);
    }
  }

  /** `word` is a path if it was a string, and otherwise an action. */
  private add(call: Call, scope: Scope, method: string, word: string, isPath: boolean, options: Options): void {
    const isImplied = scopes.isImplied(scope, word);
    const own = isPath ? word : (textOf(options.get("path")) ?? (isImplied ? "" : (scope.pathNames[word] ?? word)));
    const name = this.nameFor(scope, word, options);
    const order = ++this.count;
    if (call.unit !== this.out.unit) return;
    const to = options.get("to") ?? scope.to;
    const target = to && to.kind !== "text" ? undefined : this.actionFor(scope, word, to?.text, options);
    if (target && !this.controllers.has(target.controller))
      this.controllers.set(target.controller, Controller.at(target.controller, this.unit, this.out.values));
    const controller = target && this.controllers.get(target.controller);
    const proxy = this.engine && underscore(nestedName(this.engine.owner)).replaceAll("/", "_");
    const isRedirect = to?.kind === "opaque" && to.origin?.name === "redirect";
    this.out.at(call, () =>
      this.out.route(this.engine ?? this.out.application(this.application.root), {
        method: text(method),
        path: scopes.shownPath(joined("/", scope.path, own)),
        handler: target ? controller?.action(target.action) : isRedirect ? undefined : to,
        before: target && controller?.callbacksOf(target.action),
        name,
        aliases: [
          ...(target ? [actionAlias(target.controller, target.action)] : []),
          ...(proxy && name ? [`${proxy}.${name}`] : []),
        ],
        shapes: scope.shapes,
        order,
      }),
    );
  }

  /** A name that is taken stays with the route that had it first. */
  private nameFor(scope: Scope, word: string, options: Options): string {
    const isWord = /^[\w/-]+$/.test(word);
    const as = nameIn(options, "as");
    if ((as === "" && options.get("as")!.kind !== "text") || (as === undefined && !isWord && scope.resource)) return "";
    const name = scopes.routeName(scope, as ?? (isWord && !scopes.isImplied(scope, word) ? word : ""));
    if (this.names.has(name) && as === undefined) return "";
    this.names.add(name);
    return name;
  }

  private actionFor(
    scope: Scope,
    word: string,
    to: string | undefined,
    options: Options,
  ): { controller: string; action: string } | undefined {
    const given = textOf(options.get("action")) ?? scope.action;
    const plain = word.replace(/\(\.:format\)$/, "").replaceAll("-", "_");
    // `get "photos/search"` stands for `photos#search`.
    const shorthand = to || given ? undefined : /^\/?(\w+(?:\/\w+)*)\/(\w+)$/.exec(plain)?.slice(1);
    const [controller = textOf(options.get("controller")) ?? scope.controller, action = to ?? given ?? /^\w+$/.exec(plain)?.[0]] =
      to?.includes("#") ? to.split("#").map((part) => part || undefined) : (shorthand ?? []);
    if (!controller || !action) return undefined;
    return { controller: controller.startsWith("/") ? controller.slice(1) : joined("/", scope.module, controller), action };
  }

  /** A gem's engine has no routes here to show. */
  private mount(call: Call, args: readonly Value[], scope: Scope): void {
    const { out } = this;
    const [app, at] = args[0]?.kind === "list" ? args[0].items() : [args[0], call.argument(undefined, "at")];
    if (call.unit !== out.unit || (app?.kind !== "declared" && app?.kind !== "instance")) return;
    const prefix = scopes.shownPath(joined("/", scope.path, textOf(at)));
    const hasRoutes = app.decl.kind === "class" && out.values.library.basesOf(app.decl).length > 0;
    out.at(call, () => {
      const router = this.engine ?? out.application(this.application.root);
      if (hasRoutes) out.mount(app.decl, router, { prefix });
      else out.route(router, { method: "all", path: `${prefix}(/*path)`, handler: app, order: ++this.count });
    });
  }
}

function withOptions(options: Options, changes: Readonly<Record<string, Value | undefined>>): Options {
  return { get: (key) => (Object.hasOwn(changes, key) ? changes[key] : options.get(key)) };
}

/** A constraint may also be an option of the parameter's name, as in `id: /\d+/`. A plain word there is a default. */
function patternsAmong({ keywords }: Call): Record<string, string> {
  return Object.fromEntries(Object.entries(textsByKey(keywords)).filter(([, written]) => /[\\|+*]/.test(written)));
}
