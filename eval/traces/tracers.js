// How PHP is started under its tracer.
import path from "node:path";

export const PHP_FLAGS = [
  `auto_prepend_file=${path.join(import.meta.dirname, "trace.php")}`,
  "xdebug.mode=trace",
  "xdebug.use_compression=0",
  "xdebug.var_display_max_data=0",
  "xdebug.var_display_max_depth=0",
].flatMap((setting) => ["-d", setting]);
