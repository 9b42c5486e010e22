// Loaded with --require, in every thread: listing a folder named `slow` holds the thread up, and is reported on stderr.
const fs = process.getBuiltinModule("node:fs");
const { readdirSync } = fs;

fs.readdirSync = (folder, ...options) => {
  if (String(folder).endsWith("slow")) {
    fs.writeSync(2, "walked\n");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  }
  return readdirSync(folder, ...options);
};
