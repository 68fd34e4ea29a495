// jest's own test runner, with one more setup file. On the command line that would replace the user's setup files.
"use strict";
const { createRequire } = require("module");
const { join } = require("path");
const { job, write, fileOf } = require("./pcheck_fast_check.cjs");

// Each package is found from the one that depends on it, as pnpm requires.
let from = job.runner;
for (const name of ["jest-cli", "jest-config", "jest-circus/runner"]) from = createRequire(from).resolve(name);
const circus = require(from);

module.exports = async (globalConfig, config, environment, runtime, path, ...rest) => {
  const setupFilesAfterEnv = [...config.setupFilesAfterEnv, join(__dirname, "pcheck_jest_setup.cjs")];
  const run = circus.default ?? circus;
  try {
    return await run(globalConfig, { ...config, setupFilesAfterEnv }, environment, runtime, path, ...rest);
  } catch (error) {
    write({ problem: `${fileOf(path)} does not load: ${String(error?.message).trim().split("\n")[0]}` });
    throw error;
  }
};
