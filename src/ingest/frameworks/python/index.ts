import type { Framework } from "../core/framework.js";
import { aiohttp } from "./aiohttp.js";
import { pythonClients } from "./clients.js";
import { django } from "./django.js";
import { djangoTemplates } from "./django-templates.js";
import { djangoCommands } from "./django-commands.js";
import { djangoOrm } from "./django-orm.js";
import { djangoSettings, settingsModules } from "./django-settings.js";
import { signals } from "./django-signals.js";
import { dottedPaths } from "./dotted-paths.js";
import { fastapi } from "./fastapi.js";
import { flask } from "./flask.js";
import { jinja } from "./jinja.js";
import { ninja } from "./ninja.js";
import { patches } from "./patches.js";
import { pytest } from "./pytest.js";
import { restFramework } from "./rest-framework.js";
import { mapperEvents, sqlalchemy } from "./sqlalchemy.js";
import { starlette } from "./starlette.js";
import { tasks } from "./tasks.js";
import { pythonTestSetup } from "./test-setup.js";
import { validators } from "./validators.js";

// The workspace's fixtures come before those of the clients' plugins.
export const frameworks: readonly Framework[] = [
  fastapi,
  starlette,
  flask,
  django,
  djangoTemplates,
  jinja,
  djangoOrm,
  settingsModules,
  djangoSettings,
  djangoCommands,
  signals,
  restFramework,
  ninja,
  aiohttp,
  sqlalchemy,
  mapperEvents,
  tasks,
  validators,
  dottedPaths,
  pytest,
  pythonTestSetup,
  patches,
  ...pythonClients,
];
