// Replaces type parameters, and `Self`, by what they stand for.
import {
  type Bindings,
  callable,
  type Candidate,
  candidate,
  external,
  type Instance,
  instance,
  intersection,
  parameterType,
  staticOf,
  tuple,
  type Type,
  union,
  UNKNOWN,
} from "./types.js";
import type { Decl } from "./unit.js";

// A generic function that calls itself with a wrapped argument makes ever deeper types. Past this depth they are unknown.
const MAX_TYPE_DEPTH = 12;
let reductionDepth = 0;

export function boundTo(bindings: Bindings, parameter: Decl): Type | undefined {
  for (let entry = bindings; entry; entry = entry.rest) if (entry.parameter === parameter) return entry.type;
  return undefined;
}

/** Binds parameters to types by position. Those left over are unknown. */
export function bind(parameters: readonly Decl[], types: readonly Type[], rest?: Bindings): Bindings {
  let bindings = rest;
  for (let i = 0; i < parameters.length; i++) bindings = { parameter: parameters[i], type: types[i] ?? UNKNOWN, rest: bindings };
  return bindings;
}

/** The bindings under which the members of an instance, or of one part of its type, are read. */
export function bindingsOf(type: Instance, part: Decl = type.decl): Bindings {
  return bind(part.typeParameters, type.args, type.outer);
}

export function substitute(type: Type, bindings: Bindings, self?: Type, depth: number = 0): Type {
  if (!bindings && !self) return type;
  if (depth > MAX_TYPE_DEPTH) return UNKNOWN;
  switch (type.kind) {
    case "parameter":
      return boundTo(bindings, type.decl) ?? type;
    case "self":
      return self ?? type;
    case "instance": {
      const args = substituteAll(type.args, bindings, self, depth);
      const outer = substituteOuter(type.decl.outerTypeParameters, type.outer, bindings, self, depth);
      return args === type.args && outer === type.outer ? type : instance(type.decl, args, outer, type.literal);
    }
    case "external": {
      const args = substituteAll(type.args, bindings, self, depth);
      return args === type.args ? type : external(type.name, args);
    }
    case "static":
      return staticOf(substitute(type.of, bindings, self, depth + 1));
    case "callable":
      return callable(type.signatures.map((signature) => substituteSignature(signature, bindings, self, depth)));
    case "union":
    case "intersection":
    case "tuple": {
      const members = substituteAll(type.members, bindings, self, depth);
      if (members === type.members) return type;
      return type.kind === "union" ? union(members) : type.kind === "tuple" ? tuple(members) : intersection(members);
    }
    case "deferred": {
      const operands = substituteAll(type.operands, bindings, self, depth);
      if (operands === type.operands) return type;
      if (reductionDepth > MAX_TYPE_DEPTH) return UNKNOWN;
      reductionDepth++;
      try {
        return type.reduce(operands);
      } finally {
        reductionDepth--;
      }
    }
    default:
      return type;
  }
}

/** Whether a type parameter that passes `test` occurs in the type. Anonymous types count the ones that they can see. */
export function mentions(type: Type, test: (parameter: Decl) => boolean, depth: number = 0): boolean {
  if (depth > MAX_TYPE_DEPTH) return false;
  switch (type.kind) {
    case "parameter":
      return test(type.decl);
    case "instance":
      return anyMentions(type.args, test, depth) || outerMentions(type.decl, type.outer, test, depth);
    case "external":
      return anyMentions(type.args, test, depth);
    case "static":
      return mentions(type.of, test, depth + 1);
    case "callable":
      for (const { decl, bindings } of type.signatures) if (outerMentions(decl, bindings, test, depth)) return true;
      return false;
    case "union":
    case "intersection":
    case "tuple":
      return anyMentions(type.members, test, depth);
    case "deferred":
      return anyMentions(type.operands, test, depth);
    default:
      return false;
  }
}

function anyMentions(types: readonly Type[], test: (parameter: Decl) => boolean, depth: number): boolean {
  for (let i = 0; i < types.length; i++) if (mentions(types[i], test, depth + 1)) return true;
  return false;
}

function outerMentions(decl: Decl, outer: Bindings, test: (parameter: Decl) => boolean, depth: number): boolean {
  const parameters = decl.outerTypeParameters;
  for (let i = 0; i < parameters.length; i++)
    if (mentions(boundTo(outer, parameters[i]) ?? parameterType(parameters[i]), test, depth + 1)) return true;
  return false;
}

function substituteSignature(signature: Candidate, bindings: Bindings, self: Type | undefined, depth: number): Candidate {
  const { decl } = signature;
  let outer = substituteOuter(decl.outerTypeParameters, signature.bindings, bindings, self, depth);
  for (const parameter of outer === signature.bindings ? [] : decl.typeParameters) {
    const type = boundTo(signature.bindings, parameter);
    if (type) outer = { parameter, type: substitute(type, bindings, self, depth + 1), rest: outer };
  }
  return candidate(decl, outer, signature.self ? substitute(signature.self, bindings, self, depth + 1) : self, signature.isBound);
}

function substituteAll(types: readonly Type[], bindings: Bindings, self: Type | undefined, depth: number): readonly Type[] {
  let changed: Type[] | undefined;
  for (let i = 0; i < types.length; i++) {
    const type = substitute(types[i], bindings, self, depth + 1);
    if (type !== types[i]) (changed ??= [...types])[i] = type;
  }
  return changed ?? types;
}

function substituteOuter(
  parameters: readonly Decl[],
  outer: Bindings,
  bindings: Bindings,
  self: Type | undefined,
  depth: number,
): Bindings {
  if (!parameters.length) return outer;
  const before = parameters.map((parameter) => boundTo(outer, parameter) ?? parameterType(parameter));
  const after = substituteAll(before, bindings, self, depth);
  return after === before ? outer : bind(parameters, after);
}
