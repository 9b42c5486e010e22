// The filters of controllers and pages.
// https://learn.microsoft.com/aspnet/core/mvc/controllers/filters
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import type { Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isAnyOf, typesIn } from "../core/classes.js";
import { runnersOf } from "../core/runners.js";
import { attributes } from "./names.js";

export const FILTER_METHODS: readonly string[] = [
  ...["Action", "Resource", "Result", "PageHandler"].flatMap((stage) => [
    `On${stage}Executing`,
    `On${stage}Executed`,
    `On${stage}ExecutionAsync`,
  ]),
  ...["OnAuthorization", "OnAuthorizationAsync", "OnException", "OnExceptionAsync"],
];
const CARRIERS = attributes("ServiceFilter", "TypeFilter");

/** The methods that a class has as its own filter, and those of the workspace's filters among some attributes. */
export function filtersOf(type: Decl, annotations: readonly Call[], values: Values): Value[] {
  const filters = annotations.flatMap((call) =>
    typesIn(isAnyOf(call, CARRIERS) ? (call.typeArguments[0] ?? call.argument(0)) : call.callee),
  );
  return [type, ...filters]
    .flatMap((filter) => runnersOf(values.ofDecl(filter), FILTER_METHODS, values).inner)
    .flatMap((runner) => (runner.kind === "method" ? [values.ofDecl(runner)] : []));
}
