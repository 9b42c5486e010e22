import type { Framework } from "../core/framework.js";
import { aiohttp } from "./aiohttp.js";
import { pythonClients } from "./clients.js";
import { django } from "./django.js";
import { djangoTemplates } from "./django-templates.js";
import { fastapi } from "./fastapi.js";
import { flask } from "./flask.js";
import { jinja } from "./jinja.js";
import { ninja } from "./ninja.js";
import { patches } from "./patches.js";
import { pytest } from "./pytest.js";
import { restFramework } from "./rest-framework.js";
import { starlette } from "./starlette.js";
import { pythonTestSetup } from "./test-setup.js";

// The workspace's fixtures come before those of the clients' plugins.
export const frameworks: readonly Framework[] = [
  fastapi,
  starlette,
  flask,
  django,
  djangoTemplates,
  jinja,
  restFramework,
  ninja,
  aiohttp,
  pytest,
  pythonTestSetup,
  patches,
  ...pythonClients,
];
