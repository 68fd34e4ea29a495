// A vitest setup file that reports each fast-check run as data. PCHECK_JOB is as for the pytest plugin.
import { appendFileSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach } from "vitest";

const job = JSON.parse(readFileSync(process.env.PCHECK_JOB, "utf8"));
const write = (record) => appendFileSync(job.output, JSON.stringify(record) + "\n");
let id, task, reported;

beforeEach((context) => {
  const title = context.task.name.replace(/ \(with seed=-?\d+\)$/, ""); // As `test.prop` adds.
  id = `${relative(job.root, context.task.file.filepath).replaceAll("\\", "/")}::${title}`;
  task = job.tasks[id];
  reported = false;
  if (!task) context.skip();
  write({ started: id });
});

afterEach((context) => {
  if (!task || reported || context.task.result?.state === "skip") return;
  const error = context.task.result?.errors?.[0]?.message ?? "fast-check did not run; is the property awaited?";
  write({ id, status: "error", error });
});

// pcheck has checked these conditions and written them as JavaScript itself; the spec's text never runs.
function holds(source, values) {
  try {
    return source ? Boolean(new Function(...task.arguments, `return ${source}`)(...values)) : undefined;
  } catch {
    return undefined;
  }
}

const standing = (values) => ({
  outside: holds(task.domain, values) === false,
  excepted: holds(task.unless, values) === true,
});

function frozen(values) {
  try {
    const text = JSON.stringify(values);
    return fc.stringify(JSON.parse(text)) === fc.stringify(values) ? text : null;
  } catch {
    return null;
  }
}

const isExcused = (values) => Object.values(standing(values)).some(Boolean);
const then = (value, next) => (value instanceof Promise ? value.then(next) : next(value));

function failure(details) {
  const values = details.counterexample;
  const error = details.errorInstance;
  const file = id.split("::")[0];
  const frame = String(error?.stack).split("\n").find((line) => line.includes(file));
  return {
    status: "failed",
    error: error instanceof Error ? `${error.name}: ${error.message}` : fc.stringify(error),
    line: Number(/:(\d+):\d+\)?$/.exec(frame ?? "")?.[1]) || null,
    arguments: Object.fromEntries(values.map((value, at) => [task.arguments[at] ?? `#${at}`, fc.stringify(value)])),
    state: frozen(values),
    ...standing(values),
  };
}

fc.configureGlobal({ ...fc.readConfigureGlobal(), seed: job.seed });
fc.installGlobalPlugin(() => {
  const pins = {};
  const waiting = [...(task?.pins ?? [])];
  const report = (record) => {
    reported = true;
    write({ id, pins, ...record });
  };
  return {
    decorateGenerate:
      (generate) =>
      (...given) => {
        try {
          return generate(...given);
        } catch (error) {
          report({ status: "strategy", error: String(error) });
          throw error;
        }
      },
    decorateRun: (run) =>
      function watched(values) {
        const state = waiting.pop();
        if (state !== undefined) {
          return then(run(JSON.parse(state)), (result) => {
            const fault = fc.PreconditionFailure.isFailure(result) ? "refused" : "failed";
            pins[state] = result == null ? "passed" : isExcused(JSON.parse(state)) ? "excused" : fault;
            return watched(values);
          });
        }
        return task?.confined && isExcused(values) ? new fc.PreconditionFailure() : run(values);
      },
    onAllRunsComplete(details) {
      if (!details.failed) report({ status: "passed" });
      else if (details.counterexample) report(failure(details));
      else report({ status: details.interrupted ? "deadline" : "strategy", error: "too few inputs were accepted" });
    },
  };
});
