// Declarations from outside the workspace. They give types to what the workspace's code does, and are never the target of
// a reference.
import type { Project } from "./project.js";

export interface Library {
  /** Whether it is the language's own, so that a rule may know its `String` or its `Iterator` by name. */
  readonly isStandard: boolean;
  /** Whether its types may leave out members and bases, so that not finding one proves nothing. */
  readonly isAbridged: boolean;
  /**
   * What a file records when it reads any of it, such as the `textKey` of the manifest that holds its version. A library
   * without one never changes in the life of an index.
   */
  readonly versionKey?: number;
  /** Whether a project is built against it. Without this, all are. */
  readonly serves?: (project: Project) => boolean;
}

/** The paths of the standard libraries' files start with this, so that none is a path of the workspace. */
export const STUB_PREFIX = "stub:";

/** The language's own library, as our stubs describe it. */
export const STANDARD_LIBRARY: Library = { isStandard: true, isAbridged: true };
