// Every framework, and the three steps that use them: signs at extraction, rules at binding, and the join after it.
import type { WrittenRule } from "../../config/rules.js";
import type { Wire } from "../bind/references.js";
import type { Framework } from "./core/framework.js";
import { wireFile } from "./core/scan.js";
import { Signs } from "./core/signs.js";
import { markup } from "./markup.js";
import { standard } from "./standard.js";
import { templates } from "./templates.js";
import { frameworksOf } from "./written-rules.js";
import { frameworks as python } from "./python/index.js";
import { frameworks as javascript } from "./javascript/index.js";
import { frameworks as jvm } from "./jvm/index.js";
import { frameworks as dotnet } from "./dotnet/index.js";
import { frameworks as go } from "./go/index.js";
import { frameworks as rust } from "./rust/index.js";
import { frameworks as ruby } from "./ruby/index.js";
import { frameworks as php } from "./php/index.js";
import { frameworks as schemas } from "./schemas/index.js";
import { frameworks as data } from "./data/index.js";
import { frameworks as messaging } from "./messaging/index.js";
import { frameworks as scripts } from "./scripts/index.js";
import { frameworks as settings } from "./settings/index.js";
import { frameworks as testing } from "./testing/index.js";

export const FRAMEWORKS: readonly Framework[] = [
  ...python,
  ...javascript,
  ...jvm,
  ...dotnet,
  ...go,
  ...rust,
  ...ruby,
  ...php,
  ...schemas,
  ...data,
  ...messaging,
  ...scripts,
  ...settings,
  ...testing,
  markup,
  templates,
  standard,
];

export const SIGNS = new Signs(FRAMEWORKS);

const withWritten = new WeakMap<readonly WrittenRule[], readonly Framework[]>();

function frameworksWith(rules: readonly WrittenRule[] | undefined): readonly Framework[] {
  if (!rules?.length) return FRAMEWORKS;
  if (!withWritten.has(rules)) withWritten.set(rules, [...frameworksOf(rules), ...FRAMEWORKS]);
  return withWritten.get(rules)!;
}

export const wire: Wire = (binder, unit, isWanted) => wireFile(binder, unit, frameworksWith(binder.build.rules), isWanted);
