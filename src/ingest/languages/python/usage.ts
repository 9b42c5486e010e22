// How Python code is used without a reference.
import { anyOf, AT_DECORATOR, BRACED_HOLES, type Conventions } from "../../bind/conventions.js";

/** Listing a name in `__all__` exports it, and does not use it. */
const REGIONS = [/^(?<prose>__all__\b[^=\n]*=\s*[[(][^\])]*)/gm];

export const conventions: Conventions = {
  regions: () => REGIONS,
  inlineTemplates: BRACED_HOLES,
  fieldSeparator: "__",
  reflection:
    /\b(?:(?:getattr|hasattr|dir|getmembers)\(\s*(?<self>(?:self|cls)\s*[,)])?|(?:methodcaller|attrgetter|import_string)\(|(?:globals|locals|vars)\(\w*\)|__dict__\b)/g,
  openDispatch: /\bgetattr\((?:self|cls), *[a-z_][\w.]*(?:\(\))?\)\(/g,
  programGuard: /^if (?:.* and )?__name__ == ["']__main__["']/,
  commands: /\/management\/commands\//,
  // https://docs.djangoproject.com/en/stable/ref/settings/
  settings: {
    names: anyOf(`INSTALLED_APPS MIDDLEWARE ROOT_URLCONF TEMPLATES DATABASES DATABASE_ROUTERS CACHES STORAGES LOGGING SECRET_KEY
      ALLOWED_HOSTS APPEND_SLASH TIME_ZONE LANGUAGES LANGUAGE_CODE USE_(?:TZ|I18N) (?:STATIC|MEDIA)_(?:URL|ROOT) TEST_RUNNER
      LOG(?:IN|OUT)_(?:REDIRECT_)?URL AUTH_(?:USER_MODEL|PASSWORD_VALIDATORS) AUTHENTICATION_BACKENDS PASSWORD_HASHERS
      DEFAULT_(?:FROM_EMAIL|AUTO_FIELD) EMAIL_BACKEND (?:SESSION|CSRF|SECURE|DATA_UPLOAD)_\\w+ REST_FRAMEWORK`),
    files: /(?:^|[/_])(?:settings|config)[/_.]/,
  },
  typeTest: /\b(?:(?:isinstance|issubclass)\([^()]*,[\s\w.,(|]*|except[\s\w.,(]+|raises\([\w.]*| is (?:not )?[\w.]*)$/,
  protocol: anyOf("__\\w+__ _(?:missing|generate_next_value|ignore|order|repr_\\w+|ipython_\\w+)_ _fields_"),
  shellHooks: anyOf("_(?:repr|ipython)_\\w+_"),
  entryPoints: anyOf("__\\w+__ pytest_\\w+ pytestmark collect_ignore(?:_glob)? load_tests (?:setUp|tearDown)Module"),
  decorator: AT_DECORATOR,
  inertDecorators: anyOf(`staticmethod classmethod property cached_property abstractmethod abstractproperty overload override
    final wraps cache lru_cache contextmanager asynccontextmanager total_ordering dataclass deprecated no_type_check
    runtime_checkable unique`),
  inertBases: anyOf(`object ABC ABCMeta Generic Protocol NamedTuple TypedDict (?:Int|Str)?(?:Enum|Flag) (?:Base)?Exception
    (?:Value|Type|Key|Lookup|Runtime|Attribute|OS|IO|Index|Import|Assertion|NotImplemented)Error (?:User|Deprecation)?Warning`),
  // https://docs.djangoproject.com/en/stable/ref/models/instances/
  knownBases: [
    {
      name: "Model",
      module: /^django\.db\b/,
      calls:
        anyOf(`_\\w+ a?(?:save|delete|refresh_from_db) save_base (?:full_)?clean clean_fields validate_\\w+ from_db check pk id
        natural_key serializable_value get_(?:absolute_url|deferred_fields|constraints|\\w+_display|(?:next|previous)_\\w+)
        (?:unique|date)_error_message prepare_database_save`),
    },
  ],
  isStructural: true,
};
