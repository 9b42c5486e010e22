// How C, C++ and assembly code is used without a reference.
import { anyOf, type Conventions } from "../../bind/conventions.js";

// The syntax tree is of the preprocessed text, so comments and strings are found in the text as written.
const REGIONS = [
  /(?<prose>\/\*[^]*?(?:\*\/|$)|\/\/.*|#[ \t]*(?:include|error|warning)\b.*|'(?:\\.|[^\\'\n])')|(?<string>"(?:\\[^]|[^\\"\n])*"?)/g,
];

export const conventions: Conventions = {
  regions: () => REGIONS,
  keywords:
    `auto bool break case char const continue default define defined do double elif else endif enum extern false float for goto
    if ifdef ifndef inline int long NULL nullptr pragma register return short signed sizeof static struct switch true typedef undef
    union unsigned void volatile while class constexpr explicit namespace noexcept operator override private protected public
    template this typename using virtual`.split(/\s+/),
  reflection: /\b(?:dlsym|GetProcAddress)\(/g,
  protocol:
    anyOf(`~.* operator\\b.* c?r?begin c?r?end swap get data size (?:try_)?lock unlock push_back what await_\\w+ promise_type
    get_return_object (?:initial|final)_suspend return_(?:void|value) yield_value unhandled_exception value_type difference_type
    size_type pointer reference iterator_category (?:const_)?iterator is_transparent (?:de)?allocate`),
  entryPoints: anyOf(
    "w?main w?WinMain DllMain _start LLVMFuzzer\\w+ JNI_On\\w+ Java_\\w+ PyInit_\\w+ luaopen_\\w+ operator\\b.* swap",
  ),
  decorator: /(?:__attribute__\s*\(\(|\[\[gnu::)\s*_*(constructor|destructor|used|section|interrupt)/g,
  overridesPrivately: true,
};
