// MediatR's requests, notifications and behaviours, and FluentValidation's validators, which go by the type that they are for.
// https://github.com/jbogard/MediatR/wiki, https://docs.fluentvalidation.net/en/latest/aspnet.html
import { typeOfDecl } from "../../bind/declarations.js";
import { typeOf } from "../../bind/evaluate.js";
import { ownInstance } from "../../bind/hierarchy.js";
import type { Type } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { GAP, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { receiverNodeOf } from "../core/bodies.js";
import { isConcrete } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { methodsNamed } from "../core/hooks.js";
import { argumentsOfType, closedToken, nameOfType, plainToken } from "../core/injection.js";
import { onBehalfOf } from "../core/run-for.js";
import { basesNamed, listenForType, sendType, sentBy, supertypesOf } from "../core/typed-events.js";
import type { Wirer } from "../core/wirer.js";
import { typesNamed } from "./names.js";
import { REGISTERS, typesNamedBy } from "./services.js";

const families = ["dotnet"];
const MEDIATORS = ["MediatR", "Mediator"].flatMap((space) => typesNamed(space, "IMediator", "ISender", "IPublisher"));
/** By the library's base: the word of its links. */
const HANDLERS: Readonly<Record<string, string>> = {
  IRequestHandler: "request",
  ICommandHandler: "request",
  IQueryHandler: "request",
  IStreamRequestHandler: "request",
  RequestHandler: "request",
  AsyncRequestHandler: "request",
  IRequestExceptionHandler: "request",
  INotificationHandler: "notification",
  NotificationHandler: "notification",
};
const BEHAVIOURS = ["IPipelineBehavior", "IRequestPreProcessor", "IRequestPostProcessor"];
const ANY_REQUEST = "behaviour *";

/** Of a class that handles several types, the method that takes this one. */
function handlerOf(type: Decl, handled: Type, values: Values): Value[] {
  const all = methodsNamed(type, ["Handle", "Process"], values);
  const takes = ({ parameters: [first] }: Decl): boolean =>
    !!first && closedToken(typeOfDecl(values.binder, first)) === closedToken(handled);
  return (all.length > 1 ? all.filter(takes) : all).map((method) => values.ofDecl(method));
}

function readHandlers(unit: Unit, out: Wirer): void {
  for (const decl of unit.decls) {
    for (const base of decl.bases.length && isConcrete(decl) ? basesNamed(decl, Object.keys(HANDLERS), out.values) : []) {
      const [handled] = argumentsOfType(base);
      if (handled) listenForType(out, HANDLERS[nameOfType(base)], handled, handlerOf(decl, handled, out.values));
    }
  }
}

/** A behaviour runs once it is registered, for the requests that its type or its constraint allows. */
function addBehaviour(call: Call, out: Wirer): void {
  const { values } = out;
  const named = typesNamedBy(call).at(-1);
  if (named?.kind !== "instance" || !named.decl.bases.length || !isConcrete(named.decl)) return;
  for (const base of basesNamed(named.decl, BEHAVIOURS, values)) {
    const [request] = argumentsOfType(base);
    if (!request) continue;
    const index = request.kind === "parameter" ? named.decl.typeParameters.indexOf(request.decl) : -1;
    const given = named.args[index];
    const bound =
      given?.kind === "instance" ? given : request.kind === "parameter" ? typeOfDecl(values.binder, request.decl) : request;
    const [own] = (bound.kind === "intersection" ? bound.members : [bound]).filter(
      (one) => one.kind === "instance" && one.decl.isTarget,
    );
    const keys = [own ? `behaviour ${plainToken(own)}` : ANY_REQUEST];
    out.event({ kind: "listens", label: "behaviour", keys }, handlerOf(named.decl, request, values));
  }
}

function send(call: Call, out: Wirer): void {
  for (const sent of sentBy(call)) {
    sendType(out, "request", sent, false);
    const bases = supertypesOf(sent.type, out.values).map((type) => `behaviour ${plainToken(type)}`);
    if (call.name === "Send")
      out.event({ kind: "emits", label: `request ${nameOfType(sent.type) || GAP}`, keys: [ANY_REQUEST, ...bases] });
    // It is a behaviour of the workspace's that runs a request's validators.
    validate(out, sent.type, false);
  }
}

/** The key ends in a mark, so that a gap can stand there for the doubt. */
const validatorKey = (type: Type, ending: string): string => `validator ${closedToken(type)} ${ending}`;

function validate(out: Wirer, type: Type | undefined, isCertain: boolean): void {
  if (type?.kind === "instance" && type.decl.isTarget && closedToken(type))
    out.event({ kind: "emits", label: `validator ${nameOfType(type)}`, keys: [validatorKey(type, isCertain ? "." : GAP)] });
}

/** A validator's rules are written in its constructor. */
function readValidators(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.decls) {
    const [type] =
      decl.bases.length && isConcrete(decl) ? basesNamed(decl, ["AbstractValidator"], values).flatMap(argumentsOfType) : [];
    if (!type || !closedToken(type)) continue;
    const rules = values.binder.contents(decl).filter(({ kind, isTarget }) => kind === "constructor" && isTarget);
    const code = (rules.length ? rules : [decl]).map((one): Value => ({ kind: "declared", decl: one }));
    out.event({ kind: "listens", label: "validator", keys: [validatorKey(type, ".")] }, code);
  }
}

function readActions(unit: Unit, out: Wirer): void {
  const { binder } = out.values;
  for (const decl of unit.decls) {
    if (decl.kind !== "method" || !out.values.annotationsOf(decl).some(({ name }) => /^Http[A-Z]/.test(name))) continue;
    onBehalfOf(out, decl, () => {
      for (const parameter of decl.parameters) validate(out, typeOfDecl(binder, parameter), true);
    });
  }
}

export const mediators: readonly Framework[] = [
  {
    name: "mediatr",
    families,
    signs: ["IMediator", "ISender", "IPublisher"],
    file: readHandlers,
    rules: [
      { on: members(MEDIATORS, ["Send", "CreateStream"]), wire: send },
      {
        on: members(MEDIATORS, "Publish"),
        wire: (call, out) => sentBy(call).forEach((sent) => sendType(out, "notification", sent, true)),
      },
      { on: /^Add(?:Open)?(?:Behavior|Request(?:Pre|Post)Processor)$/, wire: addBehaviour },
      { on: REGISTERS, wire: addBehaviour },
    ],
  },
  {
    name: "fluent-validation",
    families,
    signs: ["AbstractValidator"],
    file: readValidators,
    rules: [
      {
        on: /^Validate(?:AndThrow)?(?:Async)?$/,
        wire(call, out) {
          const { binder } = out.values;
          const receiver = typeOf(binder, call.unit, receiverNodeOf(call));
          if (nameOfType(receiver) === "IValidator") validate(out, argumentsOfType(receiver)[0], true);
          else if (
            receiver.kind === "instance" &&
            isConcrete(receiver.decl) &&
            basesNamed(receiver.decl, ["AbstractValidator"], out.values).length
          )
            out.consume(`validator ${receiver.decl.name}`, {
              targets: binder.contents(ownInstance(binder, receiver.decl).decl).filter(({ kind }) => kind === "constructor"),
              as: "triggers",
            });
        },
      },
    ],
  },
  {
    name: "fluent-validation-mvc",
    families,
    signs: ["AddFluentValidationAutoValidation", "AddFluentValidation"],
    file: readActions,
  },
];
