// What Laravel wires beside its routes. The types of facades, queries and the container are the binder's, in languages/php/laravel.
import type { Framework } from "../../core/framework.js";
import { commandRules, wireCommand } from "./commands.js";
import { wireContainer } from "./container.js";
import { eventRules, wireListeners } from "./events.js";
import { jobRules } from "./jobs.js";
import { migrationRules } from "./migrations.js";
import { modelRules, wireModel } from "./models.js";
import { namingRules } from "./named-members.js";
import { policyRules, wirePolicies } from "./policies.js";
import { queryRules, wireQueries } from "./queries.js";
import { settingRules } from "./settings.js";
import { wireValidation } from "./validation.js";
import { viewRules, wireTemplate } from "./views.js";
import { classesIn } from "../classes.js";

export const application: Framework = {
  name: "laravel-application",
  families: ["php"],
  signs: ["Illuminate"],
  runs: ["handle", "__invoke"],
  file(unit, out) {
    for (const type of classesIn(unit)) for (const wire of [wireModel, wireListeners, wirePolicies, wireCommand]) wire(type, out);
    for (const wire of [wireTemplate, wireContainer, wireValidation, wireQueries]) wire(unit, out);
  },
  rules: [
    ...viewRules,
    ...settingRules,
    ...eventRules,
    ...jobRules,
    ...commandRules,
    ...policyRules,
    ...modelRules,
    ...queryRules,
    ...namingRules,
    ...migrationRules,
  ],
};
