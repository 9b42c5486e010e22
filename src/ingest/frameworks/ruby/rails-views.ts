// Which templates Rails renders, by name or by convention, and what each is given.
// https://guides.rubyonrails.org/layouts_and_rendering.html, https://guides.rubyonrails.org/action_mailer_basics.html
import { pluralize } from "inflection";
import { folderOf, nameOf } from "../../../base/paths.js";
import { argumentsOf } from "../../bind/arguments.js";
import { enclosingType } from "../../bind/declarations.js";
import { typeOf } from "../../bind/evaluate.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { hierarchyOf, ownInstance } from "../../bind/hierarchy.js";
import { givenType, SELF } from "../../bind/templates/given.js";
import { membersOfUnion, type Type, union, UNKNOWN } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, GAP, PARAMETER_GAP, textsOf, type Value } from "../../bind/values/value.js";
import { classOf } from "../../languages/ruby/classes.js";
import { givenBy } from "../../languages/ruby/collections.js";
import { TEMPLATE } from "../../languages/ruby/extractor.js";
import { isModel } from "../../languages/ruby/rails/records.js";
import { receiverNodeOf, bodiesAround, callTaking } from "../core/bodies.js";
import { type ContextEntry, entriesOf, keywordEntries } from "../core/contexts.js";
import type { Rule } from "../core/framework.js";
import { isChosen, isFlag, wordsOf } from "../core/options.js";
import { onBehalfOf } from "../core/run-for.js";
import { writtenName } from "../core/settings.js";
import { renderFound } from "../core/templates.js";
import type { Wirer } from "../core/wirer.js";
import { blockOf, classLevelCalls, functionIn, isBare, methodOf, plainArguments, subjectTypesOf } from "./blocks.js";
import { underscored } from "./rails-application.js";
import { actionsOf, nestedName } from "./rails-controllers.js";

/** The file of a controller or a mailer says which folder has its views. */
const VIEW_OWNER = /(?:^|\/)(?:controllers\/(.+)_controller|mailers\/(.+))\.rb$/;
/** What a component's library runs to render it. */
const COMPONENT_METHODS = ["view_template", "call", "render_in", "before_render", "render?"];

export const viewRules: readonly Rule[] = [
  { on: /^render(?:_to_string)?$/, wire: wireRender },
  {
    // Turbo's streams and Jbuilder name a partial by the same option.
    on: /^(?:append|prepend|replace|update|before|after|broadcast_\w+|array!|partial!)$/,
    wire(call, out) {
      if (call.name === "partial!" || call.keywords.keys().includes("partial")) wireRender(call, out);
    },
  },
  {
    on: /^mail$/,
    wire(call, out) {
      const [folder = ""] = constantsOf(call.argument(undefined, "template_path"));
      const action = call.unit.ownerOf(call.unit.scope(call.node)).name;
      const names = namesIn(call.argument(undefined, "template_name"));
      const views = new Views(enclosingType(call.unit.site(call.node)), out);
      if (isBare(call))
        for (const name of names.length || !folder ? names : [action]) views.render(joinPath(folder, name), false);
    },
  },
  { on: /^(?:link_to|button_to|form_with|form_for|form_tag)$/, wire: wireOffer },
];

/** The templates that one class, or the template that is being read, can name. */
class Views {
  private readonly root: string | undefined;
  /** Where a name without a folder is looked for, in order. */
  readonly folders: readonly string[];
  private readonly self: ContextEntry;

  constructor(
    owner: Decl | undefined,
    private readonly out: Wirer,
    private readonly formats: readonly string[] = [],
  ) {
    const { binder } = out.values;
    const { path } = out.unit;
    this.root = foldersUpFrom(folderOf(path))
      .map((folder) => joinPath(folder, "app/views"))
      .find((folder) => binder.files.hasFolder(folder));
    const isView = this.root !== undefined && path.startsWith(`${this.root}/`);
    const inherited = (owner ? hierarchyOf(binder, owner).ancestors : []).flatMap(({ decl }) => folderOfViews(decl) ?? []);
    this.folders = isView && !owner ? [folderOf(path.slice(this.root!.length + 1)), "application"] : inherited;
    const given = (): Type => givenType(binder, out.unit.decl(0), SELF) ?? UNKNOWN;
    this.self = [SELF, owner ? () => ownInstance(binder, owner) : given];
  }

  /** In each format, unless it has one that is asked for. */
  find(name: string, isPartial: boolean): Decl[] {
    const { binder } = this.out.values;
    const folders = name.includes("/") ? [folderOf(name.replace(/^\//, ""))] : this.folders;
    const stem = (isPartial ? "_" : "") + nameOf(name);
    if (this.root === undefined || (!/[a-z]/i.test(stem) && !name.includes("/"))) return [];
    const pattern = new RegExp(
      `^${stem.startsWith(GAP) ? "(?!_)" : ""}${stem.replace(/[^\w\0]/g, "\\$&").replace(/\0+/g, "[^.]*")}(?:\\.|$)`,
    );
    for (const folder of folders) {
      const paths = binder.files.inFolder(joinPath(this.root, folder)).filter((path) => pattern.test(nameOf(path)));
      const asked = paths.filter((path) => this.formats.some((format) => nameOf(path).includes(`.${format}.`)));
      if (paths.length) return (asked.length ? asked : paths).flatMap((path) => binder.unit(path)?.decl(0) ?? []);
    }
    return [];
  }

  render(name: string, isPartial: boolean, locals: readonly ContextEntry[] = [], isGuess: boolean = false): Decl[] {
    const known = name.replaceAll(PARAMETER_GAP, GAP);
    const templates = this.find(known, isPartial);
    renderFound(this.out, name, templates, { entries: [this.self, ...locals], isGuess: isGuess || known.includes(GAP) });
    return templates;
  }
}

function folderOfViews({ unit, name }: Decl): string | undefined {
  const [, controller, mailer] = VIEW_OWNER.exec(unit.path) ?? [];
  return controller && name.endsWith("Controller") ? controller : mailer?.startsWith("concerns/") ? undefined : mailer;
}

const namesIn = (value: Value | undefined): string[] =>
  flatten(value).flatMap((one) => (one.kind === "text" ? textsOf(one) : []));

/** By an option, by the `format.html` around the call, or by the name of the template that it stands in. */
function formatsAt(call: Call): string[] {
  const written = constantsOf(call.argument(undefined, "formats"));
  const around = bodiesAround(call).map((body) => callTaking(body, call.values)?.name ?? "");
  const inner = around[around.indexOf("respond_to") - 1];
  return written.length ? written : inner ? [inner] : nameOf(call.unit.path).split(".").slice(1, -1);
}

function wireRender(call: Call, out: Wirer): void {
  const { unit, node, values } = call;
  // Serializers and other template engines have a `render` too.
  if (/^[A-Z](?!\w*Controller$)/.test(writtenName(unit, receiverNodeOf(call)))) return;
  const owner = enclosingType(unit.site(node));
  const views = new Views(owner, out, formatsAt(call));
  const option = (name: string): Value | undefined => call.argument(undefined, name);
  const typeOfOption = (name: string): (() => Type) | undefined => {
    const given = argumentsOf(unit, node).find((argument) => argument.name === name);
    return given && (() => typeOf(values.binder, unit, given.node));
  };
  const isInView = TEMPLATE.test(unit.path) || /(?:^|\/)(?:helpers|components|views)\//.test(unit.path);
  const [first, second] = plainArguments(call);
  const isShort = isInView && first !== undefined;
  const locals = isShort
    ? [...keywordEntries(call), ...entriesOf(second, values, call)]
    : entriesOf(option("locals"), values, call);
  const collection = typeOfOption("collection");
  const object = collection ? (): Type => itemsOf(collection()) : typeOfOption("object");
  const renderPartial = (name: string, own = object, isGuess = false): void => {
    const [local = nameOf(name).replace(/\..*/, "")] = constantsOf(option("as"));
    views.render(name, true, own ? [...locals, [local, own]] : locals, isGuess);
  };
  const isRendering = call.name.startsWith("render") || call.name === "partial!";
  const named = isRendering ? namesIn(first) : [];
  for (const name of [...(isInView ? named : []), ...namesIn(option("partial")), ...namesIn(option("spacer_template"))])
    renderPartial(name);
  for (const name of [...(isInView ? [] : named), ...namesIn(option("action")), ...namesIn(option("template"))])
    views.render(name, false, locals);
  for (const name of isShort ? [] : namesIn(option("layout")))
    if (isInView) views.render(name, true, locals);
    else views.render(`layouts/${name.replace(/^layouts\//, "")}`, false);
  for (const type of isRendering
    ? subjectTypesOf(call).flatMap((one) => membersOfUnion(one.kind === "external" ? itemsOf(one) : one))
    : []) {
    const decl = classOf(type);
    if (!decl) continue;
    const instance: Value = { kind: "instance", decl };
    const path = nestedName(decl).split("::").map(underscored).join("/");
    if (isModel(values.binder, decl)) renderPartial(`${pluralize(path)}/${nameOf(path)}`, () => type, true);
    else {
      out.runs(
        `component ${decl.name}`,
        COMPONENT_METHODS.map((name) => methodOf(instance, name, values)),
      );
      renderFound(out, decl.name, templatesBeside(decl, out));
    }
  }
}

const itemsOf = (type: Type): Type => union(membersOfUnion(type).map((holder) => givenBy(holder, "each")));

/** https://viewcomponent.org/guide/templates.html */
function templatesBeside({ unit, name }: Decl, out: Wirer): Decl[] {
  const { binder } = out.values;
  const stem = underscored(name);
  if (!unit.path.endsWith(`/${stem}.rb`) || !/(?:^|\/)components\//.test(unit.path)) return [];
  const paths = [folderOf(unit.path), unit.path.slice(0, -".rb".length)].flatMap((folder) => binder.files.inFolder(folder));
  return paths.flatMap((path) =>
    nameOf(path).startsWith(`${stem}.`) && /\.(?:erb|haml|slim)$/.test(path) ? (binder.unit(path)?.decl(0) ?? []) : [],
  );
}

/** An action renders the template of its name, in its class's layout. */
export function wireImplicitViews(unit: Unit, out: Wirer): void {
  if (!/(?:^|\/)(?:controllers|mailers|components)\//.test(unit.path)) return;
  const { binder } = out.values;
  for (const type of unit.decls) {
    if (type.kind !== "class" || type.symbol < 0) continue;
    const entries: ContextEntry[] = [[SELF, () => ownInstance(binder, type)]];
    onBehalfOf(out, type, () => renderFound(out, type.name, templatesBeside(type, out), { entries }));
    const folder = folderOfViews(type);
    if (!folder || !unit.path.endsWith(`${underscored(type.name)}.rb`)) continue;
    const views = new Views(type, out);
    const layoutsOf = layoutsFor(type, views, out);
    const renderAction = (name: string): Decl[] => {
      const templates = views.render(name, false, [], true);
      for (const layout of templates.length ? layoutsOf(name) : []) views.render(`layouts/${layout}`, false, [], true);
      return templates;
    };
    const shown = new Set<Decl>();
    for (const action of actionsOf(type))
      onBehalfOf(out, action, () => renderAction(action.name).forEach((template) => shown.add(template)));
    // An action may be inherited, or have no method at all.
    const others = views.find(`${folder}/${GAP}`, false).filter((template) => !shown.has(template));
    onBehalfOf(out, type, () => new Set(others.map(({ unit }) => nameOf(unit.path).replace(/\..*/, ""))).forEach(renderAction));
  }
}

/** The last `layout` that applies, or else the first that is named like the class or one of its bases. */
function layoutsFor(type: Decl, views: Views, out: Wirer): (action: string) => readonly string[] {
  const { values } = out;
  const object: Value = { kind: "instance", decl: type };
  const calls = classLevelCalls(type, values).filter(({ name }) => name === "layout");
  const usual = views.folders.filter((folder) => views.find(`layouts/${folder}`, false).length).slice(0, 1);
  return (action) => {
    const call = calls.findLast((one) =>
      isChosen(action, wordsOf(one.argument(undefined, "only")), wordsOf(one.argument(undefined, "except"))),
    );
    const given = call?.argument(0);
    if (isFlag(given, false)) return [];
    // A symbol names the method that chooses it.
    const chooser = functionIn(given) ?? functionIn(constantsOf(given).map((name) => methodOf(object, name, values))[0]);
    if (chooser?.isMember) out.runs("rails layout", { kind: "declared", decl: chooser });
    if (chooser) values.enter(chooser.unit);
    const names = constantsOf(chooser ? values.at(chooser.unit, chooser.value) : given);
    return names.length ? names : usual;
  };
}

/** https://api.rubyonrails.org/classes/ActionView/Helpers/UrlHelper.html */
function wireOffer(call: Call, out: Wirer): void {
  const { name } = call;
  const takesRecord = name === "form_with" || name === "form_for";
  const url = takesRecord ? call.argument(undefined, "url") : plainArguments(call)[name === "form_tag" || blockOf(call) ? 0 : 1];
  if (!isBare(call) || !flatten(url).some(({ kind }) => kind === "text")) return;
  const records = [
    call.keywords,
    ...["data", "html", "form"].flatMap((key) => call.argument(undefined, key) ?? []),
    ...plainArguments(call),
  ];
  const written = records.flatMap((record) =>
    record.kind === "fields"
      ? record.keys().flatMap((key) => (/^(?:data-)?(?:turbo[_-])?method$/.test(key) ? (record.get(key) ?? []) : []))
      : [],
  );
  // The form of a record that is saved is sent with PATCH.
  const hasRecord = name === "form_for" ? call.argument(0)?.kind !== "text" : call.keywords.keys().includes("model");
  const usual = name === "link_to" ? ["GET"] : takesRecord && hasRecord ? ["POST", "PATCH"] : ["POST"];
  out.request({ method: written.length ? written : usual, url, isOffer: true });
}
