// What the conventions of languages say about the words in a path. It is here because ranking, which reads it, lies below them.

/** The file that is imported by its folder's name: of JavaScript, of Python, and of a module and a crate in Rust. */
export const FOLDER_ENTRY_STEMS: ReadonlySet<string> = new Set(["index", "__init__", "mod", "lib"]);

/** Words that layouts put in a path whatever the code there does. */
export const LAYOUT_WORDS: ReadonlySet<string> = new Set([...FOLDER_ENTRY_STEMS, "src", "impl"]);
