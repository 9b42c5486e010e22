// Loaded with --require, in every thread: the system has no watches left, and one request kills the engine.
const fs = process.getBuiltinModule("node:fs");
const { parentPort } = process.getBuiltinModule("node:worker_threads");

fs.watch = () => {
  throw Object.assign(new Error("System limit for number of file watchers reached"), { code: "ENOSPC" });
};
process.getBuiltinModule("node:module").syncBuiltinESMExports();

if (parentPort) {
  const listen = parentPort.on.bind(parentPort);
  parentPort.on = (event, listener) =>
    listen(event, (message) => {
      if (message?.args?.symbol === "fatal") throw new Error("out of luck");
      listener(message);
    });
}
