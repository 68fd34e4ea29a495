// A vitest setup file that skips the other tests, and tells the watcher when each property starts and ends.
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterAll, beforeEach, expect } from "vitest";

const require = createRequire(process.env.PCHECK_JOB);
const watcher = require(join(process.env.PCHECK_JOB, "../pcheck_fast_check.cjs"));
const library = watcher.libraryOf(expect.getState().testPath);
if (library) {
  watcher.watch(await import(/* @vite-ignore */ library.import));
  if (library.require) watcher.watch(require(library.require));
}

let running;

function finish() {
  if (!running) return;
  const { state, errors } = running.result ?? {};
  watcher.finish(errors?.[0]?.message, state === "skip");
  running = undefined;
}

// `test.prop` calls the hooks again around every input, so they cannot mark a test's start and end by themselves.
beforeEach((context) => {
  if (context.task === running) return;
  finish();
  const id = watcher.idOf(context.task.file.filepath, context.task.name);
  if (!watcher.job.tasks[id]) context.skip();
  running = context.task;
  watcher.start(id);
  context.onTestFinished?.(finish);
});

afterAll(finish);
