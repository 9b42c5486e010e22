// How code for the JVM is used without a reference.
import { anyOf, AT_DECORATOR, type Conventions, propertySpellings } from "../../bind/conventions.js";

const MEMBERS = `toString equals hashCode finalize clone close compareTo iterator serialVersionUID serialPersistentFields
  (?:read|write)(?:Object|External) readObjectNoData readResolve writeReplace main`;

const shared: Conventions = {
  reflection: /\.get(?:Declared)?(?:Method|Field)s?\b|\bforName\(|\.find(?:Virtual|Static)\(/g,
  spellings: propertySpellings,
  entryPoints: anyOf("main premain agentmain"),
  decorator: AT_DECORATOR,
  inertDecorators:
    anyOf(`interface Override Deprecated deprecated Suppress SuppressWarnings SafeVarargs FunctionalInterface Nullable
    NonNull Nonnull NotNull CheckReturnValue CanIgnoreReturnValue VisibleForTesting Retention Target Documented Inherited
    Jvm\\w+ Throws throws OptIn Volatile volatile transient inline tailrec nowarn Composable`),
  inertBases: anyOf("Object Any AnyRef AnyVal Serializable Cloneable Comparable (?:Auto)?Closeable"),
};

export const javaConventions: Conventions = { ...shared, protocol: anyOf(MEMBERS), overrideMark: /@Override\b/ };

export const kotlinConventions: Conventions = {
  ...shared,
  protocol:
    anyOf(`${MEMBERS} invoke get set contains next hasNext (?:get|set)Value provideDelegate component\\d+ range(?:To|Until)
    (?:plus|minus|times|div|rem)(?:Assign)? unary(?:Plus|Minus) not inc dec Companion`),
  overrideMark: /\boverride\s/,
  marksEveryOverride: true,
};

export const scalaConventions: Conventions = {
  ...shared,
  protocol: anyOf(`${MEMBERS} apply unapply unapplySeq update map flatMap withFilter foreach (?:apply|select|update)Dynamic\\w*`),
  // The compiler passes an implicit value to whatever asks for its type.
  decorator: /(?:@|\b(?=implicit\s|given\s))([A-Za-z_][\w.]*)/g,
  overrideMark: /\boverride\s/,
};
