// How PHP code is used without a reference.
import { anyOf, BRACED_HOLES, type Conventions, propertySpellings } from "../../bind/conventions.js";
import { TEMPLATE_REGIONS } from "../text/usage.js";
import { magicNamesOf } from "./laravel/spellings.js";

/** PHPUnit runs the methods that these tags name. */
const REGIONS = [/@(?:dataProvider|depends) +(?<string>[\w:\\]+)/g];
const IN_TEMPLATE = [...TEMPLATE_REGIONS, /@php\b(?!\()(?<template>[^]*?(?:@endphp|$))|@\w+ ?\((?<code>.*)/g];
export const isTemplate = (path: string): boolean => path.endsWith(".blade.php");

export const conventions: Conventions = {
  text: (path) => (isTemplate(path) ? "markup" : "code"),
  regions: (path) => (isTemplate(path) ? IN_TEMPLATE : REGIONS),
  isTemplate,
  inlineTemplates: BRACED_HOLES,
  reflection:
    /(?<self>(?:\$this->|static::|self::)(?:\{|\$\w+\()|(?:method_exists\(|\[)\$this,)|(?:->|::)(?:\{|\$\w+\()|\b(?:call_user_func(?:_array)?|method_exists|function_exists|is_callable|class_exists)\(|\bnew \$/g,
  openDispatch: /(?:\$this->|static::|self::)\{?\$\w+\}?\(/g,
  spellings: propertySpellings,
  aliases: magicNamesOf,
  protocol: anyOf("__\\w+ stream_\\w+ getIterator offset(?:Exists|Get|Set|Unset) jsonSerialize"),
  decorator: /#\[\s*([\w\\]+)/g,
  inertDecorators: anyOf("Override Deprecated ReturnTypeWillChange AllowDynamicProperties Pure Attribute"),
  overrideMark: /#\[\\?Override\b/,
  inertBases: anyOf("stdClass Stringable (?:Runtime|Logic|InvalidArgument)?Exception"),
};
