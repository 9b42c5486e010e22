// How Go code is used without a reference.
import { anyOf, type Conventions } from "../../bind/conventions.js";

const REGIONS = [/^\/\/(?:export|go:linkname) (?<code>.*)/gm];

export const conventions: Conventions = {
  regions: () => REGIONS,
  reflection: /\.(?:MethodByName|FieldByName|NumMethod)\(/g,
  // A type fits these interfaces of the standard library without naming them.
  protocol: anyOf(`String GoString Format Error Unwrap Is As Timeout Temporary Len Less Swap Push Pop ServeHTTP RoundTrip Header
    Flush Hijack (?:Read|Write)(?:At|From|To|Byte|Rune|String|Header|Dir|File)? Unread(?:Byte|Rune) Close Seek Open Stat
    (?:Marshal|Unmarshal|Append)(?:JSON|Text|Binary|XML|XMLAttr|YAML|TOML) Gob(?:En|De)code Scan Value Set Get Lock Unlock
    Deadline Done Err Name Size Mode ModTime IsDir Sys Type Info Sum Reset BlockSize Accept Addr Network (?:Local|Remote)Addr
    Set(?:Read|Write)?Deadline LogValue Enabled Handle WithAttrs WithGroup IsZero`),
  entryPoints: anyOf("main init _"),
};
