// https://www.django-rest-framework.org/api-guide/routers/ and https://pypi.org/project/drf-nested-routers
import { hierarchyOf } from "../../bind/hierarchy.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, join, optionsOf, text, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike } from "../../facts/facts.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { keyword, madeWith, picked } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { attributeOf, callsAmong, classesOf, functionsOf, isOff, methodsNamed } from "./code.js";
import { addClassRoute } from "./django-views.js";

const NESTED = members("rest_framework_nested.routers", ["NestedSimpleRouter", "NestedDefaultRouter"]);
const ROUTERS = [
  ...members(["rest_framework.routers", "rest_framework_nested.routers"], ["SimpleRouter", "DefaultRouter"]),
  ...NESTED,
];
const MAX_CHAIN = 16;

interface Action {
  readonly action: string;
  readonly method: string;
  readonly isDetail: boolean;
  /** What follows the prefix and the key. */
  readonly step?: Value;
  readonly urlName: string;
  readonly mark?: Call;
}

/** Each with the library's classes that have it. */
const STANDARD: readonly (readonly [action: string, method: string, isDetail: boolean, bases: RegExp])[] = [
  ["list", "get", false, /ModelViewSet$|\.ListModelMixin$|\.List\w*APIView$/],
  ["create", "post", false, /\.ModelViewSet$|\.CreateModelMixin$|CreateAPIView$/],
  ["retrieve", "get", true, /ModelViewSet$|\.RetrieveModelMixin$|\.Retrieve\w*APIView$/],
  ["update", "put", true, /\.ModelViewSet$|\.UpdateModelMixin$|Update\w*APIView$/],
  ["partial_update", "patch", true, /\.ModelViewSet$|\.UpdateModelMixin$|Update\w*APIView$/],
  ["destroy", "delete", true, /\.ModelViewSet$|\.DestroyModelMixin$|DestroyAPIView$/],
];

/** In the order in which the router tries them. */
function actionsOf(type: Decl, values: Values): Action[] {
  const bases = values.library.basesOf(type);
  const standard = STANDARD.filter(
    ([action, , , owner]) => bases.some((base) => owner.test(base)) || methodsNamed(type, [action], values).length,
  ).map(([action, method, isDetail]): Action => ({ action, method, isDetail, urlName: isDetail ? "detail" : "list" }));
  const methods = hierarchyOf(values.binder, type)
    .ancestors.filter(({ decl }) => !decl.unit.isLibrary)
    .flatMap(({ decl }) => values.binder.contents(decl))
    .filter((decl) => isFunctionLike(decl) && decl.annotations.length && methodsNamed(type, [decl.name], values).includes(decl));
  const extra = methods.flatMap((decl) => values.annotationsOf(decl).flatMap((mark) => markedActions(decl, mark)));
  return [...standard, ...extra].toSorted((a, b) => Number(a.isDetail) - Number(b.isDetail));
}

function markedActions(decl: Decl, mark: Call): Action[] {
  const { values, receiver } = mark;
  // `@unlock.mapping.delete` adds a method to the path of another action.
  if (HTTP_METHODS.includes(mark.name) && receiver.kind === "opaque" && receiver.member === "mapping") {
    return functionsOf(receiver.receiver)
      .flatMap((other) => values.annotationsOf(other).flatMap((own) => (own.name === "action" ? markedActions(other, own) : [])))
      .slice(0, 1)
      .map((other) => ({ ...other, action: decl.name, method: mark.name }));
  }
  if (!mark.names.includes("rest_framework.decorators.action")) return [];
  const listed = optionsOf(mark.argument(0, "methods") ?? text("get")).flatMap((one) =>
    one.kind === "list" ? one.items() : [one],
  );
  return listed.map((method) => ({
    action: decl.name,
    method: (constantsOf(method)[0] ?? (method.kind === "opaque" ? method.member : undefined) ?? "any").toLowerCase(),
    isDetail: !isOff(mark.argument(1, "detail")),
    step: mark.argument(2, "url_path") ?? text(decl.name),
    urlName: constantsOf(mark.argument(3, "url_name"))[0] ?? decl.name.replaceAll("_", "-"),
    mark,
  }));
}

/** The model that `Bike.objects.filter(…)` starts at. */
function modelName(queryset: Value): string | undefined {
  let value: Value | undefined = queryset;
  for (let step = 0; step < MAX_CHAIN && value && value.kind !== "declared"; step++)
    value = value.kind === "opaque" ? (value.origin?.receiver ?? value.receiver) : undefined;
  return classesOf(value)[0]?.name.toLowerCase();
}

function register(call: Call, out: Wirer): void {
  const { values } = out;
  const prefix = call.argument(0, "prefix") ?? UNKNOWN_VALUE;
  const hasSlash = !isOff(picked(madeWith(keyword("trailing_slash")), call));
  for (const type of classesOf(call.argument(1, "viewset"))) {
    const setting = (name: string): string[] => constantsOf(attributeOf(type, name, values));
    const basename =
      constantsOf(call.argument(2, "basename", "base_name"))[0] ?? modelName(attributeOf(type, "queryset", values));
    const [key = "pk"] = [...setting("lookup_url_kwarg"), ...setting("lookup_field")];
    const [pattern] = setting("lookup_value_regex");
    const allowed = setting("http_method_names");
    for (const { action, method, isDetail, step, urlName, mark } of actionsOf(type, values)) {
      if (allowed.length && !allowed.includes(method)) continue;
      const steps = [prefix, isDetail ? text(pattern ? `(?P<${key}>${pattern})` : `<${key}>`) : undefined, step].filter(
        (part) => part && !(part.kind === "text" && !part.text),
      );
      const path = join(steps.flatMap((part, index) => (hasSlash || index < steps.length - 1 ? [part!, text("/")] : [part!])));
      const name = basename && `${basename}-${urlName}`;
      addClassRoute(
        call.receiver,
        type,
        { method, path, name, action, options: (option) => mark?.argument(undefined, option) },
        out,
      );
    }
  }
}

/** A nested router repeats the path of one object of its parent, and is included by itself. */
function nestedPrefix(call: Call, depth: number = 0): Value {
  const [outer] = depth < MAX_CHAIN ? callsAmong(call.argument(0, "parent_router"), NESTED) : [];
  const [lookup = "nested"] = constantsOf(call.argument(undefined, "lookup"));
  return join([
    outer ? nestedPrefix(outer, depth + 1) : text(""),
    call.argument(1, "parent_prefix") ?? UNKNOWN_VALUE,
    text(`/<${lookup}_pk>/`),
  ]);
}

export const restFramework: Framework = {
  name: "rest-framework",
  families: ["python"],
  signs: ["rest_framework", "rest_framework_nested"],
  routers: Object.fromEntries(ROUTERS.map((type) => [type, "part"])),
  routing: { takesFirst: true, concatenates: true },
  rules: [
    {
      on: ROUTERS,
      router: { prefix: (call) => (call.names.some((name) => NESTED.includes(name)) ? nestedPrefix(call) : undefined) },
    },
    { on: members(ROUTERS, "register"), wire: register },
    { on: "rest_framework.urlpatterns.format_suffix_patterns", value: (call) => call.argument(0, "urlpatterns") },
  ],
};
