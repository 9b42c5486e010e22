// What is assumed of macros from their names alone, by the code that has the habit. Their definitions are often out of sight.

/** A pattern that matches where any row does. Each row is named for where its names come from. */
function anyOf(rows: Readonly<Record<string, RegExp>>, flags: string = ""): RegExp {
  return new RegExp(
    Object.values(rows)
      .map(({ source }) => source)
      .join("|"),
    flags,
  );
}

/** `static DEFINE_MUTEX(lock)` and its like. */
export const DEFINES_VARIABLE = anyOf({
  common: /DEFINE|DECLARE/,
  linuxAndBsdLists: /^(?!\w*(?:INIT|REMOVE|INSERT))\w+_HEAD$/,
  linux: /ON_?STACK$/,
});

/** They decorate a declaration, though they are not in capitals. */
export const LOWER_CASE_DECORATOR = anyOf({
  common: /^(?:restrict|_+packed)$/,
  linux: /^(?:asmlinkage|noinline\w*|notrace|noinstr|nokprobe_inline)$/,
  windowsAnnotations: /^_(?:In|Out|Inout)_\w*$/,
});

/** Types whose leading underscores would make them pass for decorators. */
export const UNDERSCORED_TYPE = anyOf({
  common: /_t$/,
  linux: /^__(?:(?:[us]|[lb]e|sum)\d+|wsum)$/,
  vectorIntrinsics: /^__m\d+\w?$/,
});

/** Names that are types where a variable could stand too. */
export const LIKELY_TYPE = anyOf({ common: /_t$/, linux: /^[us]\d+$/ });

/** They take a type and then the name of one of its fields, as `container_of` and `list_entry` do. */
export const NAMES_A_FIELD = anyOf(
  { common: /offset|_field|_member/, linux: /container|entry/, windows: /containing/, libuvAndNginxQueues: /_data$/ },
  "i",
);

/** `NAME(…) { … }` is a test or a benchmark. */
export const TEST_MACRO = anyOf({
  common: /(?:^|_)(?:TEST|BENCHMARK)(?:_|$)/,
  catch2AndDoctest: /(?:^|_)SCENARIO(?:_|$)/,
  criterion: /^Test$/,
});

/** They head a section of a class, as `public:` does. */
export const SECTION_LABEL = anyOf({ qt: /^(?:signals|Q_SIGNALS)$/ });

/** In assembly, `NAME(symbol)` starts a function or a datum. These two are parts of larger patterns. */
export const OPENS_ASSEMBLY_SYMBOL = anyOf({
  unixKernelsAndLibcs: /(?:\w+_)?(?:ENTRY|GLOBAL|LEAF|NESTED)(?:_\w+)?/,
  linux: /SYM_(?:TYPED_)?(?:FUNC|CODE|DATA)_START\w*|SYM_FUNC_ALIAS\w*|SYM_DATA(?:_LOCAL)?|SYM_INNER_LABEL\w*/,
});
export const CLOSES_ASSEMBLY_SYMBOL = anyOf({ unixKernelsAndLibcs: /END|ENDPROC/, linux: /SYM_\w+_END\w*/ });
