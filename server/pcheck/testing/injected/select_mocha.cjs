// Keeps the tests of the files named in the selection.json beside it. Every file still loads, since any may hold hooks.
const path = require("node:path");

// Tests may be compiled before they run, so a file is known by its name up to the first dot.
const stem = (file) => path.basename(file).split(".")[0];
const wanted = new Set(require("./selection.json").map(([file]) => stem(file)));
const isWanted = (each) => !each.file || wanted.has(stem(each.file));

exports.mochaHooks = {
  beforeAll() {
    const root = this.test.parent;
    root.suites = root.suites.filter(isWanted);
    root.tests = root.tests.filter(isWanted);
  },
};
