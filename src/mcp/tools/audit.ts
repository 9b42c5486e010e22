// Runs where the graph is, like a tool, but only the command line asks for it: an agent does not audit itself.
import { z } from "zod";
import type { Audit, AuditedChange, UnreadCaller } from "../../audit/audit.js";
import { UsageError } from "../../base/errors.js";
import { nonEmptyText } from "../arguments.js";
import { count, displayName, heading, joinLines, marks, someOf } from "../../retrieve/text.js";
import { defineTool } from "../tool.js";

const CALLERS_SHOWN = 12;

export const auditTool = defineTool({
  name: "audit",
  description: "Which callers of the changed symbols were never looked at.",
  input: z.object({ diff: nonEmptyText.default("HEAD"), since: nonEmptyText.optional() }),
  async run(view, { diff, since }, { signal }): Promise<Audit> {
    const { auditDiff } = await import("../../audit/audit.js");
    return auditDiff(view, diff, since === undefined ? undefined : parseTime(since), signal);
  },
  render: renderAudit,
});

function renderAudit({ changed, unread_callers: unread, unread_tests: unreadTests, log }: Audit): string {
  const called = changed.filter((change) => change.callers + change.test_callers > 0);
  const uncalled = changed.filter((change) => !called.includes(change));
  return joinLines(
    `${count(changed.length, "symbol")} changed; ${count(unread, "caller")} never read, and ${unreadTests} in tests`,
    log.exists
      ? `${count(log.entries, "log entry", "log entries")}${log.since ? ` since ${log.since}` : ""}${log.unreadable ? `; ${count(log.unreadable, "unreadable line")} in ${log.file}` : ""}`
      : `there is no log at ${log.file}, so nothing counts as read; start the server with --audit`,
    called.sort((a, b) => Number(!a.unread.length) - Number(!b.unread.length)).flatMap(changeLines),
    uncalled.length > 0 && `no callers found: ${someOf(uncalled.map(displayName), CALLERS_SHOWN)}`,
  );
}

function changeLines(change: AuditedChange): string[] {
  const { unread, unread_tests: unreadTests } = change;
  const tests = change.test_callers ? `, and ${change.test_callers - unreadTests.length} of ${change.test_callers} in tests` : "";
  const place = (caller: UnreadCaller): string =>
    `  never read: ${heading(caller)}${marks(caller.described && "only its signature")}`;
  return [
    `${heading(change)} (${change.change}): impact ${change.impact_asked ? "asked for" : "never asked for"}; read ${change.callers - unread.length} of ${count(change.callers, "caller")}${tests}`,
    ...unread.slice(0, CALLERS_SHOWN).map(place),
    unread.length > CALLERS_SHOWN ? `  and ${unread.length - CALLERS_SHOWN} more; --json lists them` : "",
  ];
}

/** A date, or an age such as `90m`, `8h` or `2d`. */
function parseTime(written: string): Date {
  const age = /^(\d+)([mhd])$/.exec(written);
  const time = age
    ? new Date(Date.now() - Number(age[1]) * { m: 1, h: 60, d: 1440 }[age[2]]! * 60_000)
    : new Date(/^\d{4}-/.test(written) ? written : NaN);
  if (Number.isNaN(time.getTime()))
    throw new UsageError(`--since "${written}" is not a time. Give a date such as 2026-03-14T09:00, or an age such as 8h.`);
  return time;
}
