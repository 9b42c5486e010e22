// Tells which service a client or a server is for, from the names that generators give, whether or not their code is there.
import { posix } from "node:path";
import { sharedFolders } from "../../bind/names.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { plainName, type ServiceMethod } from "../../languages/protobuf/methods.js";
import { declAt, writtenPath } from "./written.js";

/** Each matches the end of a dotted name, and captures the service. */
export const NAMES = {
  client: [
    /(?:^|\.)(?:New)?(\w+)Client$/i,
    /(\w+?)(?:PromiseClient|ClientImpl|Stub)$/,
    /(\w+)Grpc(?:Kt)?\.\w*Stub$/,
    // What @grpc/proto-loader makes, and a service that was named as a text or by its descriptor.
    /(?:(?:loadPackageDefinition|^grpc\.load)\.(?:\w+\.)*|<service>)(\w+)$/,
  ],
  server: [
    /(?:Unimplemented|Unsafe)(\w+)(?:Server|Handler|Service)$/,
    /(\w+)(?:Servicer|Server|Base|Controller|Implementation|Handlers)$/,
    /(\w+)Grpc(?:Kt)?\.(?:\w+ImplBase|AsyncService)$/,
    /_server\.(\w+)$/,
  ],
  descriptor: [/(\w+)$/, /(\w+)(?:Service|Definition|\.service)$/],
} as const;

/** The members and functions that give a client for the same service again. */
const SAME_CLIENT =
  /^(?:[wW]ith[A-Z_]\w*|new|connect|clone|unwrap|expect|map_err|context|lock|prototype|(?:send|accept)_compressed|max_\w+_size)$/;
/** The functions that make a client from a descriptor: Connect's and nice-grpc's. */
const FROM_DESCRIPTOR = /^(?:@connectrpc\/|@bufbuild\/connect|nice-grpc).*\.create(?:Promise|Callback)?Client$/;
const GENERATED_FILE = /(?:[._](?:pb2?|pb2_grpc|tonic)|Grpc|GrpcKt|ClientPb)(?:\.d|\.gw)?\.\w+$|\.connect\.go$/;
/** Other generators name their files as people do. They are told by a name that the file declares or imports. */
const GENERATED_NAMES = ["protobufPackage", "stackIntercept", "MethodKind"];
const MAX_STEPS = 8;

export function isGeneratedFile(unit: Unit): boolean {
  if (GENERATED_FILE.test(unit.path)) return true;
  const definition = `${posix.basename(unit.path).split(".")[0]}Definition`;
  return [...GENERATED_NAMES, definition].some((name) =>
    unit.named(0, name).some(({ kind }) => kind !== "alias" || name !== "protobufPackage"),
  );
}

/** A handwritten `CartClient` is no client of the service `Cart`, though it may hold one. */
function namesOfDecl(values: Values, decl: Decl): string[] {
  values.enter(decl.unit);
  const steps: string[] = [];
  for (let at = decl; at.index; at = at.owner) steps.unshift(at.name);
  const isGenerated =
    isGeneratedFile(decl.unit) || (decl.owner.kind === "namespace" && /_(?:client|server)$/.test(decl.owner.name));
  return isGenerated ? [`${decl.unit.path} .${steps.join(".")}`] : [];
}

/** The dotted names that the thing at a node, its type or its maker goes by. */
export function namesAt(values: Values, unit: Unit, node: NodeId, step: number = 0): string[] {
  if (!node || step > MAX_STEPS) return [];
  values.enter(unit);
  const value = values.at(unit, node);
  const names = namesOfValue(values, value, step);
  if (flatten(value).some(({ kind }) => kind !== "opaque") && !declAt(values, unit, node)?.type) return names;
  // A module that a build or a macro fills in has no members to find, so there only the spelling is left.
  const decl = declAt(values, unit, unit.op(node) === Op.apply ? unit.a(node) : node);
  if (decl) return [...names, ...namesOfDecl(values, decl), ...namesAt(values, decl.unit, decl.type, step + 1)];
  const path = writtenPath(unit, node);
  let root = node;
  while (unit.op(root) === Op.member || unit.op(root) === Op.apply)
    root = unit.op(root) === Op.apply ? unit.a(root) : unit.b(root);
  const first = declAt(values, unit, root);
  if (unit.op(root) !== Op.name || (first && first.kind !== "namespace" && first.kind !== "file")) return names;
  const [alias] = unit.declsWithName(unit.name(root)).filter(({ kind }) => kind === "alias");
  const imported = alias ? writtenPath(unit, alias.value) : "";
  return [...names, path.replace(/^\w+/, (own) => imported || own)];
}

export function namesOfValue(values: Values, held: Value | undefined, step: number = 0): string[] {
  return (step > MAX_STEPS ? [] : flatten(held)).flatMap((value) => {
    if (value.kind === "declared" || value.kind === "instance") {
      const own = namesOfDecl(values, value.decl);
      return value.origin ? [...own, ...namesOfMaker(value.origin, step)] : own;
    }
    if (value.kind !== "opaque") return [];
    const { names, origin, holder } = value;
    const typed = holder ? namesAt(values, holder.unit, holder.type, step + 1) : [];
    return [...names, ...typed, ...(origin ? namesOfMaker(origin, step) : [])];
  });
}

function namesOfMaker(call: Call, step: number): string[] {
  const { values, unit, nameNode } = call;
  const asService = (name: string): string => name.replace(/\w+$/, "<service>$&");
  if (call.name === "getService") return constantsOf(call.argument(0)).map(asService);
  if (call.names.some((name) => FROM_DESCRIPTOR.test(name)))
    return namesOfArgument(call, 0).flatMap((name) => [name, name.replace(/Definition$/, "")].map(asService));
  const isSame = SAME_CLIENT.test(call.name) && unit.op(nameNode) === Op.member;
  return namesAt(values, unit, isSame ? unit.b(nameNode) : nameNode, step + 1);
}

/** For a descriptor, which is an object that generated code or a loader makes. */
export function namesOfArgument(call: Call, position: number): string[] {
  const { values, unit, node } = call;
  const written = unit.list(unit.b(node))[position] ?? 0;
  const decl = declAt(values, unit, written);
  return [...namesAt(values, unit, written), `${decl?.unit.path ?? ""} .${writtenPath(unit, written)}`];
}

export function servicesIn(name: string, patterns: readonly RegExp[]): string[] {
  return patterns.flatMap((pattern) => pattern.exec(name)?.[1] ?? []);
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[a-z\d]+/g));

/** Of services that share a name, as versions do, the one whose file has most in common with the generated name. */
export function methodFor(
  methods: readonly ServiceMethod[],
  names: readonly string[],
  patterns: readonly RegExp[],
  from: Unit,
): ServiceMethod | undefined {
  const scored = methods.flatMap((method) => {
    const fitting = names.filter((name) =>
      servicesIn(name, patterns).some((service) => plainName(service) === plainName(method.service)),
    );
    if (!fitting.length) return [];
    const written = wordsOf(fitting.join(" "));
    const own = [...wordsOf(`${posix.basename(method.unit.path)} ${method.package} ${method.destinations}`)];
    return [{ method, score: 100 * own.filter((word) => written.has(word)).length + sharedFolders(method.unit.path, from.path) }];
  });
  const [best, ...others] = scored.sort((a, b) => b.score - a.score);
  return others.some(({ method, score }) => score === best.score && keyOf(method) !== keyOf(best.method))
    ? undefined
    : best?.method;
}

export const keyOf = (method: ServiceMethod): string =>
  `grpc ${method.package && `${method.package}.`}${method.service}/${method.name}`;
