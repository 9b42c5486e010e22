// How Swift code is used without a reference.
import { anyOf, AT_DECORATOR, type Conventions } from "../../bind/conventions.js";

export const conventions: Conventions = {
  reflection: /\b(?:NSSelectorFromString|NSClassFromString|Selector)\(|\bforKey(?:Path)?:/g,
  protocol: anyOf(`deinit subscript callAsFunction dynamicallyCall wrappedValue projectedValue CodingKeys main appendInterpolation
    build(?:Block|Expression|Optional|Either|Array|FinalResult|PartialBlock|LimitedAvailability)`),
  decorator: AT_DECORATOR,
  inertDecorators:
    anyOf(`available discardableResult inlinable inline usableFromInline frozen escaping MainActor Sendable ViewBuilder
    State Binding Published Environment\\w* ObservedObject StateObject propertyWrapper resultBuilder nonobjc`),
  overrideMark: /\boverride\s/,
  inertBases: anyOf("AnyObject Sendable Error String Int"),
};
