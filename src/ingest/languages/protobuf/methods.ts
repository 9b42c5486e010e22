// The methods of services, published so that code in any language can find them by the names that generators give them.
import type { Binder } from "../../bind/binder.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Draft, FactsBuilder } from "../../facts/builder.js";
import { Flag } from "../../facts/facts.js";

export const FAMILY = "protobuf";
/** What a file with a service writes, as a sign for frameworks. */
export const SERVICE_SIGN = "protobuf.service";

export interface ServiceMethod {
  readonly unit: Unit;
  readonly package: string;
  readonly service: string;
  readonly name: string;
  /** The file's options that say where generated code goes, such as `go_package`. */
  readonly destinations: string;
}

const INDEXES = { method: "<methods>", service: "<services>" } as const;

/** What `GetCart`, `getCart` and `get_cart` share. */
export const plainName = (name: string): string => name.replaceAll("_", "").toLowerCase();

export function publishMethods(facts: FactsBuilder, methods: readonly Draft[], destinations: string): void {
  if (!methods.length) return;
  facts.implied(SERVICE_SIGN, [], methods[0].offset);
  const { namespace = "" } = facts.scopeAt(0);
  for (const [by, index] of Object.entries(INDEXES)) {
    facts.inside(facts.declare("namespace", "", 0), () => {
      facts.joinNamespace(index);
      for (const { name, container } of methods) {
        // The overload is part of the file's surface, so that readers are bound again when any of this changes.
        const overload = JSON.stringify({ package: namespace, service: container!.name, name, destinations });
        facts.declare("constant", plainName(by === "method" ? name : container!.name), 0, { flags: Flag.unlisted, overload });
      }
    });
  }
}

/** The methods with that name, or of the services with that name, in any spelling. */
export function methodsBy(binder: Binder, by: keyof typeof INDEXES, name: string): ServiceMethod[] {
  return binder.globals(FAMILY, INDEXES[by], plainName(name)).map(({ unit, overload }) => ({ unit, ...JSON.parse(overload) }));
}

export function methodsIn(unit: Unit): [ServiceMethod, Decl][] {
  const common = { unit, package: unit.scopes[0].namespace ?? "", destinations: "" };
  return unit.decls
    .filter(({ kind }) => kind === "method")
    .map((decl) => [{ ...common, service: decl.owner.name, name: decl.name }, decl]);
}
