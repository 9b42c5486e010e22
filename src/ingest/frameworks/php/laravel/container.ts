// Describes Laravel's container to the core, from the bindings that the extractor noted. https://laravel.com/docs/container
import { typeOfDecl } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { instanceOf, membersOfUnion } from "../../../bind/types.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import type { Values } from "../../../bind/values/values.js";
import { Op } from "../../../facts/facts.js";
import { detailsOf } from "../../../languages/php/details.js";
import { boundBy, classNamed, isContainer, keyOf } from "../../../languages/php/laravel/container.js";
import { BOUND_CLASS, CONTAINER } from "../../../languages/php/laravel/notes.js";
import { receiverNodeOf } from "../../core/bodies.js";
import { isConcrete } from "../../core/classes.js";
import { type Container, provide, type Provided, readInjections, resultOfFactory, wantedType } from "../../core/injection.js";
import { isCall } from "../../core/origins.js";
import { idOfDecl } from "../../core/places.js";
import type { Wirer } from "../../core/wirer.js";

const container: Container = {
  lookups: ["app", "resolve", "make", "makeWith"],
  wantedAt(point, { binder }) {
    if (isCall(point) ? !asksContainer(point) : point.kind !== "parameter" || !point.type || point.annotations.length)
      return undefined;
    const type = isCall(point) ? typeOf(binder, point.unit, point.node) : typeOfDecl(binder, point);
    if (type.kind !== "instance" || !type.decl.isTarget) return undefined;
    return binder.globals(point.unit.language.family, CONTAINER, keyOf(type.decl)).length ? wantedType(type) : undefined;
  },
};

export function wireContainer(unit: Unit, out: Wirer): void {
  const { values } = out;
  if (!bindsContracts(unit, values)) return;
  for (const binding of unit.scopesOf(CONTAINER).flatMap((scope) => unit.declsIn(scope))) {
    const wanted = classNamed(values.binder, binding.name, binding.site);
    if (!wanted) continue;
    const { isUncertain } = detailsOf(binding);
    const all = providedBy(binding, wanted, values);
    for (const provided of all) provide(out, [idOfDecl(wanted)], { ...provided, isConditional: isUncertain || all.length > 1 });
  }
  readInjections(unit, out, container);
}

/** Whether any binding is for an interface or an abstract class of the workspace. Without one, no call can be narrowed. */
function bindsContracts(unit: Unit, { binder }: Values): boolean {
  return binder.memo(unit.site(0), "php binds contracts", false, () =>
    binder.globals(unit.language.family, CONTAINER, BOUND_CLASS).some((note) => {
      const type = instanceOf(typeOfDecl(binder, note));
      return type.kind === "instance" && type.decl.isTarget && !isConcrete(type.decl);
    }),
  );
}

function asksContainer(call: Call): boolean {
  const receiver = receiverNodeOf(call);
  return receiver ? isContainer(call.values.binder, call.unit, receiver) : call.name === "app" || call.name === "resolve";
}

/** A closure that does not certainly give one class may also give one that is not known. */
function providedBy(binding: Decl, wanted: Decl, values: Values): Provided[] {
  const { unit, value } = binding;
  const types = membersOfUnion(boundBy(values.binder, binding)).flatMap((type) => (type.kind === "instance" ? [type.decl] : []));
  const known = types.map((type) => (isConcrete(type) || type === wanted ? { type } : { alias: [idOfDecl(type)] }));
  const given = unit.op(value) === Op.cast ? unit.b(value) : 0;
  if (!given) return known.length ? known : [{}];
  const made = unit.op(given) === Op.declared ? resultOfFactory(unit.decl(unit.a(given)), everyLookup, values) : {};
  if (made.type) return [made];
  return made.alias || unit.op(given) === Op.new ? known : [...known, {}];
}

/** In a closure, a class that nothing binds is asked for too. */
const everyLookup: Container = {
  lookups: container.lookups,
  wantedAt: (point, { binder }) =>
    isCall(point) && asksContainer(point) ? wantedType(typeOf(binder, point.unit, point.node)) : undefined,
};
