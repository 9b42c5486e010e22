// Requests for a route or a schema's member, and queries of a table or a column, that the diff has removed or renamed.
import { clip } from "../../text.js";
import { type BrokenSource, type Finding, LONGEST_TEXT } from "./finding.js";

const LINES_AFTER = 4;
const EXPECTS_NO_ROUTE = /\b(?:404|405|410|not_?found|RoutingError|NoReverseMatch)\b|NotFound/i;
const PARAMETER = /\{[^}]*\}|<[^>]*>|\[[^\]]*\]|:\w+/g;

export const lostRoutes: BrokenSource = (_view, { lostRequests }) =>
  lostRequests.flatMap(({ file, line, lines, was, now, lostName }): Finding[] => {
    if (was.kind === "renders") return [];
    // A route may keep its clients under a new name for a parameter, and one that is called by name moves with them.
    if (now?.to && !isWider(now.label, was.label)) return [];
    const isExpected =
      was.kind === "requests" && lines.slice(line - 1, line + LINES_AFTER).some((text) => EXPECTS_NO_ROUTE.test(text));
    const doubt = now ? "another route serves it" : isExpected ? "it is meant to fail" : undefined;
    const text = clip(lines[line - 1].trim(), LONGEST_TEXT);
    return [
      {
        file,
        line,
        text,
        reason: lostName
          ? `${was.label} is no longer named "${lostName}"`
          : `${was.label} is gone${now?.to ? `; it now reaches ${now.label}` : ""}`,
        ...(doubt && { doubt }),
        isSpare: was.kind !== "requests",
      },
    ];
  });

/** Whether a route has a parameter where the other had none, as when a request falls through to a catch-all. */
function isWider(label: string, than: string): boolean {
  return label.split(PARAMETER).length > than.split(PARAMETER).length || (label.includes("*") && !than.includes("*"));
}
