// GraphQL, in files of its own and in the texts of other languages: https://spec.graphql.org/
import type { Language } from "../../bind/language.js";
import { proseConventions } from "../text/usage.js";
import { lowerFile } from "./document.js";

export { lowerTexts } from "./embedded.js";

export const languages: readonly Language[] = [
  {
    name: "graphql",
    family: "graphql",
    extensions: [".graphql", ".graphqls", ".gql"],
    extract: lowerFile,
    policy: {},
    conventions: proseConventions,
  },
];
