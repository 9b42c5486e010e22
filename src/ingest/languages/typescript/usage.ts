// How JavaScript and TypeScript code is used without a reference.
import { anyOf, AT_DECORATOR, type Conventions } from "../../bind/conventions.js";

export const conventions: Conventions = {
  reflection:
    /(?<self>\bthis)\[(?!\d)|[\w)\]]\[(?:`|["'][\w$]+["'] *\+|[\w$.()]{1,60} *\+ *["']|[\w$]+\](?:\(|\.(?:call|apply|bind)\b))|\bReflect\.get\(/g,
  openDispatch: /\bthis\[[a-z_$][\w$.]*\](?:\(|\.(?:call|apply)\()/g,
  programGuard: /^if \((?:require\.main ===? module|!module\.parent|import\.meta\.main)\)/,
  typeTest: /\binstanceof\s+[\w.]*$/,
  protocol: anyOf(`\\[.*\\] toString toLocaleString valueOf toJSON then next return throw handleEvent
    (?:connected|disconnected|adopted|attributeChanged)Callback observedAttributes`),
  descriptions: /\.d\.[cm]?ts$/,
  entryPoints: anyOf("default"),
  decorator: AT_DECORATOR,
  overrideMark: /\boverride\s/,
  inertBases: anyOf("Object (?:Type|Range|Syntax)?Error"),
  isStructural: true,
};
