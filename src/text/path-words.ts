// What the conventions of languages say about the words in a path. It is here because ranking, which reads it, lies below them.

const BY_CONVENTION = { javascript: ["index"], python: ["__init__"], rust: ["mod", "lib"], common: ["src", "impl"] };

/** Words that layouts put in a path whatever the code there does. */
export const LAYOUT_WORDS: ReadonlySet<string> = new Set(Object.values(BY_CONVENTION).flat());
