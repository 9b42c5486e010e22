import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  // Fixtures and stubs are input for the extractors, not code that runs.
  { ignores: ["dist/", "fixtures/", "src/**/stubs/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommended],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["src/{ingest,graph,retrieve/search}/**/*.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "PropertyDefinition[value=null][readonly!=true]:matches([optional=true], [typeAnnotation.typeAnnotation.types.1.type=TSUndefinedKeyword])",
          message: "Write `= undefined`. A field that is added later changes the object's shape, which slows hot code down.",
        },
      ],
    },
  },
);
