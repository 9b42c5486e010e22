import type { Framework } from "../core/framework.js";
import { testClasses } from "./classes.js";
import { goTest } from "./go.js";
import { phpunit } from "./phpunit.js";
import { rspec } from "./rspec.js";
import { scriptMocks } from "./script-mocks.js";
import { scriptSetup } from "./script-setup.js";

export const frameworks: readonly Framework[] = [...testClasses, goTest, phpunit, rspec, scriptMocks, scriptSetup];
