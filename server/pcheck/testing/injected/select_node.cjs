// `node --test` starts a process for each file. This ends those whose file is not in the selection.json beside it.
const path = require("node:path");

if (process.env.NODE_TEST_CONTEXT && process.env.PCHECK_SELECTING && process.argv[1]) {
  delete process.env.PCHECK_SELECTING; // A program that a test starts must run as usual.
  // Tests may be compiled before they run, so a file is known by its name up to the first dot.
  const stem = (file) => path.basename(file).split(".")[0];
  if (!require("./selection.json").some(([file]) => stem(file) === stem(process.argv[1]))) {
    process.exit(0);
  }
}
