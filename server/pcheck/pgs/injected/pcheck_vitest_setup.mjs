// A vitest setup file that skips the other tests, and tells the watcher when each property starts and ends.
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, beforeEach, expect } from "vitest";

const require = createRequire(process.env.PCHECK_JOB);
const watcher = require(join(process.env.PCHECK_JOB, "../pcheck_fast_check.cjs"));
const library = watcher.libraryOf(expect.getState().testPath);
if (library) {
  watcher.watch(await import(/* @vite-ignore */ library.import));
  if (library.require) watcher.watch(require(library.require));
}

beforeEach((context) => {
  const id = watcher.idOf(context.task.file.filepath, context.task.name);
  if (watcher.job.tasks[id]) watcher.start(id);
  else context.skip();
});

afterEach(({ task }) => watcher.finish(task.result?.errors?.[0]?.message, task.result?.state === "skip"));
