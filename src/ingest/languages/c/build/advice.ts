// Without a build's own settings, include paths and macros are guessed from the files.
import type { WorkspaceFiles } from "../../../bind/language.js";
import { findDatabase } from "./compile-commands.js";

export function adviceOnBuild(files: WorkspaceFiles): string | undefined {
  const paths = [...files.paths()];
  if (findDatabase(files, paths) || paths.some((path) => /\.vcxproj$/i.test(path))) return undefined;
  return "There is no compile_commands.json, so the include paths and macros of C and C++ are guessed. CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and Bear does for Make.";
}
