// When a use in Python is certainly wrong.
import { anyOf } from "../../bind/conventions.js";
import type { SiteRules } from "../../bind/site-rules.js";

export const siteRules: SiteRules = {
  arguments: {
    plainDecorators: anyOf(`staticmethod classmethod abstractmethod override final overload deprecated
    cache lru_cache contextmanager asynccontextmanager atomic`),
  },
  isDynamic: true,
  catchAll: ["__getattr__", "__getattribute__"],
  supplied: /^__\w+__$/,
};
