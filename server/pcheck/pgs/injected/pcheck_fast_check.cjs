// Reports each test's fast-check runs as data, under any test runner. PCHECK_JOB is as for the pytest plugin.
//
// It wraps `run` and `generate` of fast-check's property classes, which are the same from version 3 to 5.
"use strict";
const { appendFileSync, readFileSync } = require("fs");
const { relative } = require("path");

const job = JSON.parse(readFileSync(process.env.PCHECK_JOB, "utf8"));
const write = (record) => appendFileSync(job.output, JSON.stringify(record) + "\n");
const fileOf = (path) => relative(job.root, path).replace(/\\/g, "/");
// `test.prop` adds the seed to the title.
const idOf = (path, title) => `${fileOf(path)}::${title.replace(/ \(with seed=-?\d+\)$/, "")}`;
const libraries = new Set();
const wrappedClasses = new Set();
// A property that is not awaited goes on running during later tests, and must not count as theirs.
const owners = new WeakMap();
let reached = {};
let test;

globalThis.__pcheckReached = (file, mark) => void (reached[file] ??= new Set()).add(mark);

// pcheck has checked these conditions and written them as JavaScript itself; the spec's text never runs.
function holds(source, values) {
  try {
    return source ? Boolean(new Function(...test.task.arguments, `return ${source}`)(...values)) : undefined;
  } catch {
    return undefined;
  }
}

const standing = (values) => ({
  outside: holds(test.task.domain, values) === false,
  excepted: holds(test.task.unless, values) === true,
});
const isExcused = (values) => Object.values(standing(values)).some(Boolean);
const then = (value, next) => (typeof value?.then === "function" ? value.then(next) : next(value));

function frozen(fc, values) {
  try {
    const text = JSON.stringify(values);
    return fc.stringify(JSON.parse(text)) === fc.stringify(values) ? text : null;
  } catch {
    return null;
  }
}

/** Tries the earlier counterexamples again, and then the input that fast-check chose. */
function watchRun(fc, run, values) {
  const own = test;
  const state = own.waiting.pop();
  if (state !== undefined) {
    const isPinExcused = isExcused(JSON.parse(state));
    return then(run(JSON.parse(state)), (result) => {
      const fault = fc.PreconditionFailure.isFailure(result) ? "refused" : "failed";
      own.pins[state] = result == null ? "passed" : isPinExcused ? "excused" : fault;
      return test === own ? watchRun(fc, run, values) : run(values);
    });
  }
  own.unfinished += 1;
  return then(own.task.confined && isExcused(values) ? new fc.PreconditionFailure() : run(values), (result) => {
    own.unfinished -= 1;
    const isDiscarded = fc.PreconditionFailure.isFailure(result);
    // After a failure the inputs are only attempts to shrink it, and the last that fails is the smallest.
    if (!own.failure) own[isDiscarded ? "discarded" : "examples"] += 1;
    if (result != null && !isDiscarded) own.failure = { fc, values, error: result.error ?? result.errorMessage };
    return result;
  });
}

function wrapClass(fc, methods) {
  const { run, generate } = methods;
  methods.run = function (values, ...rest) {
    const original = (inputs) => run.call(this, inputs, ...rest);
    return test && (owners.get(this) ?? test) === test ? watchRun(fc, original, values) : original(values);
  };
  methods.generate = function (...given) {
    if (test && !owners.get(this)?.unfinishedAtEnd) owners.set(this, test);
    try {
      return generate.apply(this, given);
    } catch (error) {
      if (test) test.generatorError = String(error);
      throw error;
    }
  };
}

const setSeed = (fc) => fc.configureGlobal({ ...fc.readConfigureGlobal(), seed: job.seed });

/** A package has one copy for `import` and another for `require`, and each must be watched. */
function watch(fc) {
  libraries.add(fc);
  const settings = fc.readConfigureGlobal();
  fc.resetConfigureGlobal(); // With asynchronous hooks in them, no plain property can be made.
  for (const make of [fc.property, fc.asyncProperty].filter(Boolean)) {
    const methods = Object.getPrototypeOf(make(fc.nat(), () => true));
    if (!wrappedClasses.has(methods)) wrapClass(fc, methods);
    wrappedClasses.add(methods);
  }
  fc.configureGlobal({ ...settings, seed: job.seed });
}

/** The files of the fast-check that a test file uses. */
function libraryOf(path) {
  const library = job.libraries[fileOf(path)];
  if (parseInt(library?.version) >= 5 && parseInt(process.versions.node) < 22) {
    throw new Error(`fast-check ${library.version} needs Node.js 22.12 or later, and this is ${process.version}`);
  }
  return library;
}

function start(id) {
  const task = job.tasks[id];
  test = { id, task, waiting: [...task.pins], pins: {}, examples: 0, discarded: 0, unfinished: 0 };
  reached = {}; // Tests share their file's helpers.
  libraries.forEach(setSeed); // A test file may have replaced the settings.
  if (task.stops_early) libraries.forEach((fc) => fc.configureGlobal({ ...fc.readConfigureGlobal(), endOnFailure: true }));
  write({ started: id });
}

function failure({ fc, values, error }) {
  const file = test.id.split("::")[0];
  const frame = String(error?.stack).split("\n").find((line) => line.includes(file));
  const names = test.task.arguments;
  return {
    status: "failed",
    error: typeof error?.message === "string" ? `${error.name}: ${error.message}` : fc.stringify(error),
    line: Number(/:(\d+):\d+\)?$/.exec(frame ?? "")?.[1]) || null,
    arguments: Object.fromEntries(values.map((value, at) => [names[at] ?? `#${at}`, fc.stringify(value)])),
    state: frozen(fc, values),
    ...standing(values),
  };
}

function outcome(error) {
  if (test.failure) return failure(test.failure);
  if (test.generatorError) return { status: "strategy", error: test.generatorError };
  if (/too many pre-condition/.test(error)) return { status: "strategy", error: "too few inputs were accepted" };
  if (/^(Test timed out|Exceeded timeout|Property interrupted)|Property timeout/m.test(error)) {
    return { status: "deadline", error };
  }
  if (error !== undefined) return { status: "error", error };
  if (test.examples && !test.unfinished) return { status: "passed" };
  return { status: "error", error: "fast-check did not run; is the property awaited?" };
}

/** `error` is the message with which the test failed, if it did. */
function finish(error, isSkipped) {
  if (!test) return;
  const { id, pins, examples, discarded } = test;
  const marks = test.task.marks.filter((mark) => reached[id.split("::")[0]]?.has(mark));
  const record = isSkipped ? { status: "skipped" } : outcome(error);
  write({ id, pins, examples, discarded, reached: marks, ...record });
  test.unfinishedAtEnd = test.unfinished > 0;
  test = undefined;
}

module.exports = { job, write, fileOf, idOf, libraryOf, watch, start, finish };
