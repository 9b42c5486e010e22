// How Dart code is used without a reference.
import { anyOf, AT_DECORATOR, type Conventions } from "../../bind/conventions.js";

export const conventions: Conventions = {
  protocol: anyOf("operator\\b.* toString hashCode noSuchMethod call toJson"),
  entryPoints: anyOf("main"),
  decorator: AT_DECORATOR,
  inertDecorators: anyOf("override deprecated Deprecated protected immutable visibleForTesting mustCallSuper internal sealed"),
  overrideMark: /@override\b/,
  inertBases: anyOf("Object Exception"),
};
