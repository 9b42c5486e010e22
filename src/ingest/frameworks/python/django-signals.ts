// https://docs.djangoproject.com/en/stable/topics/signals/ and https://blinker.readthedocs.io/
// A signal is the key, and its sender the channel: a receiver for one class does not hear its subclasses.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, hasGap, type Value } from "../../bind/values/value.js";
import { isTypeLike } from "../../facts/facts.js";
import { ormDetailsOf, USER_MODEL } from "../../languages/python/orm/details.js";
import { LIBRARY_USER, modelNamed } from "../../languages/python/orm/models.js";
import type { Model } from "../core/data.js";
import { type Framework, members } from "../core/framework.js";
import { idOfCall, idOfDecl } from "../core/places.js";
import type { Given, Wirer } from "../core/wirer.js";
import { declared } from "./code.js";
import { isAbstract, keyOfModel } from "./django-models.js";

interface Signal {
  readonly name: string;
  readonly id: string;
}

const MADE = /^(?:django\..*\.(?:Model)?Signal|blinker\..*[sS]ignal|flask\.signals\.Namespace\.signal)$/;
const BUILT_IN = /^django\..*\.(?:signals\.\w+|user_log\w+)$/;
const SENT_BY_MODELS = { save: ["pre_save", "post_save"], delete: ["pre_delete", "post_delete"], relate: ["m2m_changed"] };
const SENT_BY_AUTH = { login: "user_logged_in", logout: "user_logged_out", authenticate: "user_login_failed" };

const builtIn = (name: string): Signal => ({ name, id: name });
const idOfSender = (sender: Model): string => (typeof sender === "string" ? sender : idOfDecl(sender));

function signalsIn(value: Value | undefined, { values }: Wirer): Signal[] {
  return flatten(value).flatMap((item) => {
    if (item.kind !== "opaque" && item.kind !== "instance") return [];
    const names = item.kind === "opaque" ? item.names : values.library.basesOf(item.decl);
    const { origin } = item;
    if (!origin) return names.filter((name) => BUILT_IN.test(name)).map((name) => builtIn(name.replace(/.*\./, "")));
    if (!names.some((name) => MADE.test(name))) return [];
    const [given] = names.includes("blinker.signal") ? constantsOf(origin.argument(0, "name")) : [];
    const holder = origin.unit.userOf(origin.node);
    return { name: given ?? (typeof holder === "object" ? holder.name : origin.name), id: given ?? idOfCall(origin) };
  });
}

/** Empty where it is not known. */
function sendersIn(value: Value, { unit, values }: Wirer): string[] {
  const { binder } = values;
  const all = flatten(value).map((item): Model | undefined => {
    if (item.kind === "declared") return isTypeLike(item.decl) ? item.decl : undefined;
    // The middle table of a relation goes by the relation's field.
    if (item.kind === "opaque" && item.member === "through") return relationMadeBy(item.receiver);
    const written = item.kind === "text" ? item.text : item.kind === "opaque" ? (item.names[0] ?? "") : "";
    if (/AUTH_USER_MODEL|get_user_model$/.test(written)) return keyOfModel(modelNamed(binder, USER_MODEL, unit.site(0)));
    if (item.kind === "text")
      return hasGap(written) ? undefined : (keyOfModel(modelNamed(binder, written, unit.site(0))) ?? written);
    if (written.endsWith(".User")) return keyOfModel(LIBRARY_USER);
    return item.kind === "opaque" && !item.origin && !item.holder && written ? written : undefined;
  });
  return all.every(Boolean) ? all.map((sender) => idOfSender(sender!)) : [];
}

function relationMadeBy(value: Value | undefined): Decl | undefined {
  const origin = value?.kind === "opaque" ? value.origin : undefined;
  const field = origin?.unit.userOf(origin.node);
  return typeof field === "object" && ormDetailsOf(field).relation ? field : undefined;
}

function add(out: Wirer, signals: readonly Signal[], channels: readonly string[] | undefined, receiver?: Given): void {
  for (const { name, id } of signals)
    out.event({ kind: receiver ? "listens" : "emits", label: `signal ${name}`, keys: [`signal ${id}`], channels }, receiver);
}

function listen(out: Wirer, signals: Value | undefined, sender: Value | undefined, receiver: Given): void {
  if (receiver) add(out, signalsIn(signals, out), sender && sendersIn(sender, out), receiver);
}

/** `sender` is a model, or the field of a relation. */
export function sendModelSignals(out: Wirer, sender: Model, occasion: keyof typeof SENT_BY_MODELS): void {
  if (!out.book.frameworks.includes(signals)) return;
  const isAnyOfSeveral = typeof sender !== "string" && isTypeLike(sender) && isAbstract(out, sender);
  add(out, SENT_BY_MODELS[occasion].map(builtIn), isAnyOfSeveral ? [] : [idOfSender(sender)]);
}

const decorated = ({ annotated }: Wirer): Value | undefined => annotated && declared(annotated);

function connect(call: Call, out: Wirer): void {
  const sender = call.name === "connect_via" ? call.argument(0, "sender") : call.argument(1, "sender");
  listen(out, call.receiver, sender, decorated(out) ?? call.argument(0, "receiver"));
}

export const signals: Framework = {
  name: "signals",
  families: ["python"],
  signs: [
    ...["django.dispatch", "django.db.models.signals", "django.core.signals", "django.contrib.auth.signals", "blinker"],
    ...[...Object.values(SENT_BY_MODELS).flat(), ...Object.values(SENT_BY_AUTH)],
  ],
  runs: ["__call__"],
  rules: [
    {
      on: members(["django.dispatch", "django.dispatch.dispatcher"], "receiver"),
      wire: (call, out) => listen(out, call.argument(0, "signal"), call.argument(undefined, "sender"), decorated(out)),
    },
    { on: /^connect(?:_via)?$/, wire: connect },
    {
      on: /^(?:a?send(?:_robust)?|send_async)$/,
      wire(call, out) {
        const sent = signalsIn(call.receiver, out);
        const sender = sent.length ? call.argument(0, "sender") : undefined;
        add(out, sent, sender ? sendersIn(sender, out) : []);
      },
    },
    ...Object.entries(SENT_BY_AUTH).map(([name, signal]) => ({
      on: members("django.contrib.auth", [name, `a${name}`]),
      wire: (_call: Call, out: Wirer) => add(out, [builtIn(signal)], undefined),
    })),
  ],
};
