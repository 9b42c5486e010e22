// How Ruby code is used without a reference.
import { anyOf, BRACED_HOLES, type Conventions } from "../../bind/conventions.js";

/** These name a method to say who may call it, and do not call it. */
const REGIONS = [/^[ \t]*(?:private|protected|public|private_class_method|private_constant|module_function) +(?<prose>:.*)/gm];

export const conventions: Conventions = {
  regions: () => REGIONS,
  inlineTemplates: BRACED_HOLES,
  reflection:
    /(?:(?<self>(?<![.\w])|\bself\.)|\.)(?:(?:public_)?send|__send__|try!?|respond_to\?|(?:instance_)?method|const_get)[( ](?=[:"a-z@])|\.(?:safe_)?constantize\b/g,
  openDispatch: /(?:(?<![.\w])|\bself\.)(?:public_)?send\([a-z_@]\w*[,)]/g,
  programGuard: /^if (?:__FILE__ == \$(?:0|PROGRAM_NAME)|\$(?:0|PROGRAM_NAME) == __FILE__)/,
  typeTest: /\b(?:(?:is_a|kind_of|instance_of)\?\(? ?|rescue [\s\w:,]*|when )[\w:]*$/,
  protocol: anyOf(`initialize(?:_copy|_dup|_clone)? method_missing respond_to_missing\\? const_missing inherited included extended
    prepended (?:singleton_)?method_added to_(?:s|str|a|ary|h|hash|i|int|f|r|c|sym|proc|io|path|json) as_json inspect hash eql\\?
    each call coerce succ deconstruct(?:_keys)? marshal_(?:dump|load) _dump _load encode_with init_with table_name_(?:prefix|suffix) use_relative_model_naming\\?`),
  entryPoints: /^rake /,
  overridesPrivately: true,
  openTypes: anyOf("Object Kernel Module Class String Symbol Array Hash Integer Float Numeric Range Time NilClass"),
  inertBases: anyOf(
    "Object BasicObject Comparable Enumerable Singleton Forwardable (?:Standard|Runtime|Argument)Error Exception",
  ),
};
