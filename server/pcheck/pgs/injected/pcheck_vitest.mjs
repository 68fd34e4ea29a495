// Runs vitest with the user's own configuration, and with one more setup file in each of its projects.
import { fileURLToPath } from "node:url";
import { createVitest } from "vitest/node";
import watcher from "./pcheck_fast_check.cjs";

const setup = fileURLToPath(new URL("pcheck_vitest_setup.mjs", import.meta.url));
Object.assign(process.env, { TEST: "true", VITEST: "true", NODE_ENV: process.env.NODE_ENV ?? "test" });
const options = { run: true, watch: false, bail: 0, retry: 0, coverage: { enabled: false } };
const vitest = await createVitest("test", { ...options, config: watcher.job.config ?? undefined });
try {
  for (const project of vitest.projects) {
    project.config.setupFiles = [...project.config.setupFiles, setup];
    project.config.maxConcurrency = 1; // A run of fast-check is put down to the test that started last.
    (project.vite ?? project.server).config.server.fs.strict = false;
  }
  await vitest.start(process.argv.slice(2));
  for (const file of vitest.state.getFiles()) {
    const [error] = file.result?.errors ?? [];
    if (error) watcher.write({ problem: `${watcher.fileOf(file.filepath)} does not load: ${error.message}` });
  }
} finally {
  await vitest.close();
}
process.exit();
