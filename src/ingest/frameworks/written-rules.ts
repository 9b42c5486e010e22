// Makes frameworks of the rules in graphrag.json.
import type { WrittenRule } from "../../config/rules.js";
import type { Wiring } from "../../graph/wiring.js";
import { LANGUAGES } from "../languages/registry.js";
import type { Framework, Rule } from "./core/framework.js";
import { picked, RECEIVER } from "./core/picks.js";
import { applyRule } from "./core/rows.js";
import { OF_ENVIRONMENT, setting } from "./core/settings.js";
import type { Wirer } from "./core/wirer.js";

const nameOfRule = ({ on }: Pick<WrittenRule, "on">): string => on.join(", ");

/** What each rule is `on`, of those that no call in these files has matched. */
export function unmatchedRules(rules: readonly WrittenRule[], files: readonly Wiring<string>[]): string[] {
  const unmatched = new Set(rules.map(nameOfRule));
  for (const { facts } of files) for (const fact of facts) if (fact.kind === "matches") unmatched.delete(fact.rule);
  return [...unmatched];
}

/** One for each rule, since each says for itself which members it `runs`. */
export function frameworksOf(rules: readonly WrittenRule[]): Framework[] {
  const families = [...new Set(LANGUAGES.flatMap(({ family, hasNoCode }) => (hasNoCode ? [] : family)))];
  const hasRouters = rules.some(({ router }) => router);
  return rules.map(({ runs, reads, ...rows }): Framework => {
    const gives = rows.gives ?? (rows.router && rows.on[0]);
    const matchedIn = new WeakSet<Wirer>();
    const rule: Rule = {
      ...rows,
      ...(gives && { gives }),
      wire(call, out) {
        if (reads) setting(out, picked(reads.variable, call), OF_ENVIRONMENT);
        if (out.isTentative || matchedIn.has(out)) return;
        matchedIn.add(out);
        out.add({ kind: "matches", rule: nameOfRule(rows) });
      },
    };
    const framework: Framework = {
      name: "graphrag.json",
      families,
      namesOwnCode: true,
      runs,
      routers: rows.router && { [gives!]: "app" },
      rules: rule.route || rule.mount || rule.middleware ? [servedFromRoot(rule, hasRouters, () => framework)] : [rule],
    };
    return framework;
  });
}

/**
 * Where no rule says what makes a router, whatever a route is added to serves from the root unless it is mounted. So does a route
 * that is added to nothing.
 */
function servedFromRoot(rule: Rule, hasRouters: boolean, framework: () => Framework): Rule {
  const { route, mount, middleware, ...rest } = rule;
  return {
    ...rest,
    wire(call, out) {
      for (const [name, row] of Object.entries({ route, mount, middleware })) {
        if (!row) continue;
        const holder = picked(row.router ?? RECEIVER, call, out.annotated);
        const ids = holder?.kind === "declared" ? [] : out.idsOf(holder);
        for (const router of ids.length ? ids : [out.application()]) {
          if (!hasRouters && ids.length) out.router(router, { isApp: true });
          applyRule(framework(), { on: rule.on, [name]: { ...row, router } }, call, out);
        }
      }
      rule.wire?.(call, out);
    },
  };
}
