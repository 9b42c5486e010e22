// Names that several of .NET's rules need.
import { projectRootOf } from "../../bind/sight.js";
import { members } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";

export const VERBS: readonly string[] = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options"];

export const MVC = "Microsoft.AspNetCore.Mvc";
export const NAMESPACES: readonly string[] = [MVC, "System.Web.Mvc", "System.Web.Http"];

export const attributes = (...names: string[]): string[] =>
  members(
    NAMESPACES,
    names.map((name) => `${name}Attribute`),
  );

/** A type whose name is telling enough by itself, for files whose implicit usings are not known. */
export function typesNamed(namespace: string, ...names: string[]): string[] {
  return [...members(namespace, names), ...names];
}

/** The id of the router of a project's application, which its middleware is added to. */
export const applicationOf = (out: Wirer): string => routerOf(out, "aspnet", true);

/** The id of the router of a project's controllers. It lies in the application unless `MapControllers` says where. */
export function controllersOf(out: Wirer): string {
  const id = routerOf(out, "aspnet controllers", false);
  if (!out.facts.some((fact) => fact.kind === "mount" && fact.child === id))
    out.mount(id, applicationOf(out), { isFallback: true });
  return id;
}

function routerOf(out: Wirer, name: string, isApp: boolean): string {
  const id = `${name} ${projectRootOf(out.values.binder, out.unit)}`;
  if (!out.facts.some((fact) => fact.kind === "router" && fact.router === id)) out.router(id, { isApp });
  return id;
}
