// What Rails' views can call: helpers, the methods that controllers lend them, and a mailer's actions on its class.
// https://guides.rubyonrails.org/action_view_overview.html, https://guides.rubyonrails.org/action_mailer_basics.html
import type { Binder } from "../../../bind/binder.js";
import { ownInstance } from "../../../bind/hierarchy.js";
import { memberOfType } from "../../../bind/members.js";
import type { Query } from "../../../bind/names.js";
import { type Found, isSettled, type Type } from "../../../bind/types.js";
import type { Decl } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { classOf, inherits } from "../classes.js";

export function isMailer(binder: Binder, type: Decl): boolean {
  return inherits(binder, type, /^(?:ActionMailer::Base|ApplicationMailer|Devise::Mailer)$/);
}

/** Asked for a method that the receiver does not declare. */
export function viewMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const type = receiver.kind === "static" ? classOf(receiver.of) : undefined;
  const action = type && isMailer(binder, type) ? memberOfType(binder, ownInstance(binder, type), query) : undefined;
  return isSettled(action) && !action.candidates[0].decl.is(Flag.private) ? action : undefined;
}
