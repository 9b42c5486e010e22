export const CPP_SOURCES: readonly string[] = [".cc", ".cpp", ".cxx", ".c++", ".cppm", ".ixx"];
export const CPP_HEADERS: readonly string[] = [".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc"];
export const ASSEMBLY: readonly string[] = [".s", ".asm"];

const HEADERS: ReadonlySet<string> = new Set([".h", ...CPP_HEADERS]);
const SOURCES: ReadonlySet<string> = new Set([".c", ...CPP_SOURCES, ...ASSEMBLY]);

const extensionOf = (path: string): string => path.slice(path.lastIndexOf(".")).toLowerCase();

export function isHeader(path: string): boolean {
  return HEADERS.has(extensionOf(path));
}

/** Whether a file is compiled on its own, so that what it keeps to itself is seen nowhere else. */
export function isSource(path: string): boolean {
  return SOURCES.has(extensionOf(path));
}
