// Any other name that nothing declares is unresolved, which is how the users of a deleted function are found.
const NAMES: ReadonlySet<string> = new Set(
  `BaseExceptionGroup Ellipsis ExceptionGroup KeyboardInterrupt NotImplemented StopAsyncIteration StopIteration abs aiter
  all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright credits
  delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id
  input int isinstance issubclass iter len license list locals map max memoryview min next object oct open ord pow print
  property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip`.split(/\s+/),
);

export function isBuiltinName(name: string): boolean {
  return NAMES.has(name) || /^__\w+__$|(?:Error|Warning|Exception|Exit)$/.test(name);
}
