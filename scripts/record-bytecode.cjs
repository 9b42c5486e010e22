// Loaded with --require, in every thread: when the bundle that RECORDED_BUNDLE names ends, writes the bytecode of what ran.
const fs = process.getBuiltinModule("node:fs");
const vm = process.getBuiltinModule("node:vm");

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    if (options?.filename?.endsWith(`${process.env.RECORDED_BUNDLE}.cjs`))
      process.on("exit", () => fs.writeFileSync(options.filename.replace(/cjs$/, "bytecode"), this.createCachedData()));
  }
};
