import { z } from "zod";
import { renderMap, renderMermaid, type ModuleMap } from "../../retrieve/modules/answer.js";
import { budgetIn, spend } from "../../retrieve/page.js";
import { estimateTokens } from "../../retrieve/tokens.js";
import { flag, integer, nonEmptyText } from "../arguments.js";
import { CEILING_TOKENS } from "../ceiling.js";
import { defineTool } from "../tool.js";

const DEFAULT_BUDGET_TOKENS = 2000;

export const moduleMapTool = defineTool({
  name: "module_map",
  description:
    "The parts of an unfamiliar codebase: modules with their key symbols, dependencies and cycles; entry points, data model and main flows.",
  input: z.object({
    module: nonEmptyText.optional().describe("Zoom into a module or folder"),
    budget_tokens: integer(50).default(DEFAULT_BUDGET_TOKENS),
    mermaid: flag.optional(),
  }),
  async run(view, request): Promise<ModuleMap & { readonly mermaid?: string }> {
    const [{ moduleTreeOf }, { requireModule }, { describeModule }, { describeApplication }, { fitMap }] = await Promise.all([
      import("../../rank/modules.js"),
      import("../../retrieve/modules/find-module.js"),
      import("../../retrieve/modules/module-map.js"),
      import("../../retrieve/modules/application.js"),
      import("../../retrieve/modules/fit.js"),
    ]);
    const tree = await moduleTreeOf(view.graph);
    const module = requireModule(view, tree, request.module ?? ".");
    const whole = { ...describeModule(view.graph, tree, module), application: describeApplication(view.graph, tree, module) };
    const render = request.mermaid ? renderMermaid : renderMap;
    const map = fitMap(whole, budgetIn(request.room, Math.min(request.budget_tokens, CEILING_TOKENS)), render);
    spend(request.room, estimateTokens(render(map)));
    return request.mermaid ? { ...map, mermaid: renderMermaid(map) } : map;
  },
  render: (answer) => answer.mermaid ?? renderMap(answer),
});
