// Gives the test runner, in place of a test file, its copy with probes. The file on disk stays as it is.
"use strict";
const fs = require("fs");

const { probed } = JSON.parse(fs.readFileSync(process.env.PCHECK_JOB, "utf8"));
const copies = new Map(Object.entries(probed));

for (const [owner, name] of [
  [fs, "readFileSync"],
  [fs.promises, "readFile"],
]) {
  const read = owner[name];
  owner[name] = (file, ...rest) => read.call(owner, copies.get(file) ?? file, ...rest);
}
require("module").syncBuiltinESMExports();
