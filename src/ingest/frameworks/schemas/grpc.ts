// https://grpc.io/docs/languages/, https://connectrpc.com/docs/ and https://docs.nestjs.com/microservices/grpc
import { hierarchyOf, partsOf } from "../../bind/hierarchy.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { FAMILY, methodsBy, methodsIn, plainName, SERVICE_SIGN, type ServiceMethod } from "../../languages/protobuf/methods.js";
import { callsOf } from "../core/calls.js";
import { typesIn } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { isGeneratedFile, keyOf, methodFor, NAMES, namesAt, namesOfArgument, servicesIn } from "./grpc-names.js";
import { CODE_FAMILIES, declAt, firstText, isMethod, lowerFirst, writtenPath } from "./written.js";

const REGISTERS = [/Register(\w+)Server$/, /New(\w+)Handler$/, /add_(\w+)Servicer_to_server$/];
/** These take a descriptor and then the implementation. */
const ADDS = new Set(["addService", "service", "add"]);
const NEST_METHOD = /^@nestjs\/microservices\.Grpc(?:Stream)?(?:Method|Call)$/;

export const grpc: Framework = {
  name: "grpc",
  families: [FAMILY, ...CODE_FAMILIES],
  signs: [SERVICE_SIGN],
  file(unit, out) {
    for (const [method, decl] of unit.language.family === FAMILY ? methodsIn(unit) : [])
      out.declare(keyOf(method), decl, { isGlobal: true });
    if (unit.language.family === FAMILY || isGeneratedFile(unit)) return;
    for (let node = 1; node < unit.nodeCount; node++)
      if (unit.op(node) === Op.member && unit.line(node)) readUse(unit, node, out);
    for (const decl of unit.decls) if (isMethod(decl)) readMethod(decl, out);
    for (const node of callsOf(unit).all) readRegistration(out.values.callAt(unit, node), out);
  },
};

/** .NET's clients have each method again with `Async` at its end. */
function methodsNamed(name: string, { values }: Wirer): ServiceMethod[] {
  const methods = methodsBy(values.binder, "method", name);
  return methods.length || !name.endsWith("Async") ? methods : methodsBy(values.binder, "method", name.replace(/Async$/, ""));
}

/** A method counts when it is passed on too, as to `promisify`. */
function readUse(unit: Unit, node: NodeId, out: Wirer): void {
  const methods = methodsNamed(unit.name(node), out);
  const method = methods.length && methodFor(methods, namesAt(out.values, unit, unit.b(node)), NAMES.client, unit);
  if (method) out.at(out.values.callAt(unit, node), () => out.consume(keyOf(method)));
}

function readMethod(decl: Decl, out: Wirer): void {
  const { values } = out;
  for (const call of values.annotationsOf(decl)) {
    if (!call.name.startsWith("Grpc") || !call.names.some((name) => NEST_METHOD.test(name))) continue;
    const methods = methodsBy(values.binder, "method", firstText(call.argument(1)) ?? decl.name);
    const method = methodFor(methods, [firstText(call.argument(0)) ?? decl.owner.name], NAMES.descriptor, decl.unit);
    if (method) return out.implement(keyOf(method), decl);
  }
  const methods = methodsBy(values.binder, "method", decl.name);
  const method = methods.length && methodFor(methods, basesAround(decl, out), NAMES.server, decl.unit);
  if (method) out.implement(keyOf(method), decl);
}

/** A method may be written apart from its type, in a block that has bases of its own. */
function basesAround({ owner }: Decl, { values }: Wirer): string[] {
  const types = owner.kind === "extension" ? typesIn(values.at(owner.unit, owner.type)) : isTypeLike(owner) ? [owner] : [];
  const ancestors = types
    .flatMap((type) => hierarchyOf(values.binder, type).ancestors)
    .filter(({ decl }) => !decl.unit.isLibrary);
  // The other blocks of a type with traits say nothing of this one.
  const parts =
    owner.kind === "extension" && owner.bases.length ? [] : ancestors.flatMap(({ decl }) => partsOf(values.binder, decl));
  const holder = owner.kind === "object" ? owner.unit.userOf(owner.unit.nodeOf(owner)) : 0;
  return [
    ...[owner, ...parts].flatMap(({ unit, bases }) => bases.flatMap((base) => namesAt(values, unit, base))),
    ...(typeof holder === "number" ? [] : namesAt(values, holder.unit, holder.type)),
  ];
}

function readRegistration(call: Call, out: Wirer): void {
  const { values, unit, name } = call;
  const isAdded = ADDS.has(name) && unit.op(call.node) === Op.call && unit.list(unit.b(call.node)).length === 2;
  if (!isAdded && !servicesIn(name, REGISTERS).length) return;
  const first = isAdded ? writtenPath(unit, unit.list(unit.b(call.node))[0]) : name;
  const patterns = isAdded ? NAMES.descriptor : REGISTERS;
  const methods = servicesIn(first, patterns).flatMap((service) => methodsBy(values.binder, "service", service));
  if (!methods.length) return;
  const own = declAt(values, unit, call.nameNode);
  const names = isAdded ? namesOfArgument(call, 0) : namesAt(values, unit, call.nameNode);
  if (isAdded && own) return;
  const server = call.argument(isAdded || name.startsWith("Register") ? 1 : 0);
  for (const plain of new Set(methods.map((method) => plainName(method.name)))) {
    const namesakes = methods.filter((method) => plainName(method.name) === plain);
    const method = methodFor(namesakes, names, patterns, unit);
    if (!method || !server) continue;
    const members = [method.name, lowerFirst(method.name)].map((member) => values.member(server, member));
    out.at(call, () => out.serve(keyOf(method), members));
  }
}
