// A jest setup file that skips the other tests, and tells the watcher when each property starts and ends.
"use strict";
const watcher = jest.requireActual("./pcheck_fast_check.cjs");

const path = expect.getState().testPath;
const library = watcher.libraryOf(path);
const stateKey = Object.getOwnPropertySymbols(globalThis).find((key) => key.description === "JEST_STATE_SYMBOL");
const state = () => globalThis[stateKey];

function skipOthers(block) {
  for (const child of block.children) {
    if (child.children) skipOthers(child);
    else if (!watcher.job.tasks[watcher.idOf(path, child.name)]) child.mode = "skip";
  }
}

// A package with no copy for `require` can still be required if the project has jest transform it.
if (library && (library.require || !watcher.job.modules)) {
  watcher.watch(jest.requireActual(library.require ?? library.import));
}

beforeAll(async () => {
  skipOthers(state().rootDescribeBlock);
  if (library && watcher.job.modules) watcher.watch(await import(library.import));
});

beforeEach(() => watcher.start(watcher.idOf(path, state().currentlyRunningTest.name)));

afterEach(() => {
  const [error] = state().currentlyRunningTest.errors.flat();
  watcher.finish(error === undefined ? undefined : String(error?.message ?? error), false);
});
