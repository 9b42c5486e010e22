// The routes of one Django view, and what Django and REST framework call in a class on the way to its handler.
// https://docs.djangoproject.com/en/stable/ref/class-based-views/ and https://www.django-rest-framework.org/api-guide/generic-views/
import type { Decl } from "../../bind/unit.js";
import { constantsOf, flatten, list, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isTypeLike } from "../../facts/facts.js";
import type { Given, Router, Wirer } from "../core/wirer.js";
import { attributeOf, classViewIn, declared, decoratorsOf, functionsOf, methodsNamed, verbsOf } from "./code.js";

const words = (all: string): string[] => all.split(/\s+/);

/** By the end of a library class's name: the methods that it serves, with REST framework's action for each. */
const SERVED: readonly (readonly [base: RegExp, method: string, action?: string])[] = [
  [/\.List\w*APIView$/, "get", "list"],
  [/\.Retrieve\w*APIView$/, "get", "retrieve"],
  [/\.\w*CreateAPIView$/, "post", "create"],
  [/\.\w*Update\w*APIView$/, "put", "update"],
  [/\.\w*Update\w*APIView$/, "patch", "partial_update"],
  [/\.\w*DestroyAPIView$/, "delete", "destroy"],
  [/^django\..*\.(?:Template|List|Detail|\w*Archive\w*|Form|Create|Update|Delete|Login|Password\w+)View$/, "get"],
  [/^django\..*\.(?:Form|Create|Update|Delete|Login|Password(?:Change|Reset|ResetConfirm))View$/, "post"],
  [/^django\..*\.DeleteView$/, "delete"],
];
const SERVES_NOTHING = /\.(?:View|APIView|GenericAPIView|\w*Mixin)$|^(?:abc|typing)\./;

const HOOKS = words(`setup dispatch initial test_func has_permission handle_no_permission get_permissions get_authenticators
  get_throttles check_permissions check_object_permissions finalize_response handle_exception get_queryset filter_queryset
  paginate_queryset get_object get_serializer get_serializer_class get_serializer_context get_context_data get_template_names
  render_to_response get_form get_form_class get_form_kwargs get_initial get_redirect_url`);
const HOOKS_BY_METHOD: Readonly<Record<string, readonly string[]>> = {
  post: words("form_valid form_invalid get_success_url"),
  delete: ["get_success_url"],
};
const HOOKS_BY_ACTION: Readonly<Record<string, readonly string[]>> = {
  create: ["perform_create"],
  update: ["perform_update"],
  partial_update: ["update", "perform_update"],
  destroy: ["perform_destroy"],
};
const POLICIES = words("authentication_classes permission_classes throttle_classes filter_backends");
const POLICY_METHODS = words(
  "authenticate authenticate_credentials has_permission has_object_permission allow_request filter_queryset",
);

export function policyMethods(policies: Value | undefined, values: Values): Value[] {
  return flatten(policies)
    .flatMap((policy) =>
      policy.kind === "declared" && isTypeLike(policy.decl) ? methodsNamed(policy.decl, POLICY_METHODS, values) : [],
    )
    .map(declared);
}

interface ClassRoute {
  readonly method: string;
  readonly path: Given;
  readonly name: Given;
  /** The name of the method that serves it, where that is not the HTTP method's. */
  readonly action?: string;
  /** The class's attributes that are set for this route alone. */
  readonly options?: (name: string) => Value | undefined;
  readonly wrappers?: readonly Value[];
}

/** The class is a handler too, since its attributes say what the inherited methods do. */
export function addClassRoute(
  router: Router,
  type: Decl,
  { method, path, name, action, options, wrappers }: ClassRoute,
  out: Wirer,
): void {
  const { values } = out;
  const own = methodsNamed(type, [action ?? method], values);
  const hooks = methodsNamed(
    type,
    [
      ...HOOKS,
      ...(method === "any" ? HOOKS_BY_METHOD.post : (HOOKS_BY_METHOD[method] ?? [])),
      ...(Object.hasOwn(HOOKS_BY_ACTION, action ?? "") ? HOOKS_BY_ACTION[action!] : []),
    ],
    values,
  );
  const policies = list(POLICIES.map((policy) => options?.(policy) ?? attributeOf(type, policy, values)));
  out.route(router, {
    method,
    path,
    name,
    handler: [...own, type].map(declared),
    before: [wrappers, decoratorsOf([type, ...hooks, ...own], values), policyMethods(policies, values), hooks.map(declared)],
  });
}

export function addView(router: Router, path: Given, view: Value | undefined, name: Given, out: Wirer): void {
  const { values } = out;
  const made = classViewIn(view);
  if (!made) {
    const functions = functionsOf(view);
    const marks = functions
      .flatMap((decl) => values.annotationsOf(decl))
      .filter(({ names }) => names[0]?.startsWith("rest_framework."));
    const method = marks.filter((mark) => mark.name === "api_view").map((mark) => mark.argument(0, "http_method_names") ?? "GET");
    const policies = marks.filter((mark) => POLICIES.includes(mark.name)).map((mark) => policyMethods(mark.argument(0), values));
    return out.route(router, { method, path, handler: view, before: [decoratorsOf(functions, values), policies], name });
  }
  const { type, call, wrappers } = made;
  const add = (method: string, action?: string): void =>
    addClassRoute(router, type, { method, path, name, action, wrappers, options: (key) => call.argument(undefined, key) }, out);
  const actions = call.argument(0, "actions");
  if (actions?.kind === "fields") return actions.keys().forEach((method) => add(method, constantsOf(actions.get(method))[0]));
  const bases = values.library.basesOf(type);
  const served = new Map<string, string | undefined>();
  for (const [base, method, action] of SERVED) if (bases.some((one) => base.test(one))) served.set(method, action);
  for (const verb of verbsOf(type, values)) served.set(verb.name, undefined);
  const allowed = constantsOf(attributeOf(type, "http_method_names", values));
  for (const [method, action] of served) if (!allowed.length || allowed.includes(method)) add(method, action);
  const isKnown = (one: string): boolean => SERVES_NOTHING.test(one) || SERVED.some(([base]) => base.test(one));
  if (!served.size || !bases.every(isKnown)) add("any");
}
