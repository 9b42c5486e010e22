// What is assumed of the macros and attributes of well-known crates, which are never expanded.

/** The macros and attributes that have a rule of their own, by what they do. */
export const KnownMacro = {
  /** Of cfg-if: its branches are code under `cfg` conditions. */
  conditionalBranches: "cfg_if",
  /** Of lazy_static: a static in it dereferences to its written type. */
  lazyStatic: "lazy_static",
  /** An attribute of pin-project and a macro of pin-project-lite: the type gets `project`. */
  projectsPins: "pin_project",
  /** Of both of those: the field is pinned in the projection. */
  pinsField: "pin",
} as const;

/** The macros whose value is worked out from their arguments, by what it is. */
export const VALUE_MACROS: ReadonlyMap<string, "pinned" | "joined" | "ready"> = new Map([
  // The standard library and Tokio
  ["pin", "pinned"],
  // futures and pin-utils
  ["pin_mut", "pinned"],
  // futures and Tokio
  ["join", "joined"],
  ["ready", "ready"],
]);

/** `select!` and `select_biased!` of futures and Tokio, whose arms await a value and match it. */
export const SELECTS = /^select/;

/** Test libraries agree that `assert_ok!`, `assert_ready_err!` and the like give what the variant holds. */
export const ASSERTS_VARIANT = /^assert(?:_(?:ready|ok|some|err))+$/;

/** The language's own, those that runtimes name after them, and those of the crates of these names. */
export const TEST_ATTRIBUTE = /^(?:\w+_)?(?:test|bench)$|^(?:rstest|test_case|quickcheck|proptest)$/;
