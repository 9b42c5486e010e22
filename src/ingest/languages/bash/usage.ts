// How shell code is used without a reference.
import { anyOf, type Conventions } from "../../bind/conventions.js";

export const conventions: Conventions = {
  hasHyphens: true,
  // A command whose name holds a variable.
  reflection: /^[ \t]*"[\w-]*\$|\b(?:eval|declare -[fF]|type -t) /gm,
  entryPoints: anyOf("command_not_found_handle (?:setup|teardown)(?:_file|_suite)?"),
};
