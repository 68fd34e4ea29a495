// Notes which lines of some files run. Every Node.js process and worker of a measured run loads this first.
//
// The files on disk stay as they are. A module loader that reads a watched file is given a copy with probes, while a
// linter, a type checker or a test that reads it gets the real text.
"use strict";
const fs = require("fs");
const os = require("os");
const path = require("path");
const vm = require("vm");
const { fileURLToPath } = require("url");

// As in `flags.py`.
const TESTS_STARTED = 0;
const UNWATCHED_PROCESS = 1;
const RAN_UNWATCHED = 0;
const GIVEN_PROBES = 2;
const READ_AS_TEXT = 3;

const SCRIPT = /\.[cm]?[jt]sx?$/;
const TEST_FILE = /(^|[/._-])(tests?|specs?)[/._-]/;
const INSTALLED = /\/(node_modules|\.yarn)\/|\/\.pnp\./;
const BUNDLED_CONFIGURATION = /\.timestamp-[\w-]+\.mjs$/;
const PASSES_READS_ON = /^node:(internal\/)?(fs|util)\b|\/node_modules\/graceful-fs\//;
const TYPESCRIPT = /\/node_modules\/typescript\//;
const TS_JEST = /\/node_modules\/ts-jest\//;
const LOADER =
  /^node:internal\/modules\/|\/node_modules\/(jest-runtime|@jest\/transform|tsx|ts-node|jiti|pirates)\//;
const VITE = /\/node_modules\/(rolldown-)?vite\//;
const RUNS_NOTHING =
  /\/node_modules\/(@?eslint[\w-]*|@typescript-eslint|prettier|typescript|jest-haste-map)\//;
// These run the code in a browser, where no probe can be heard.
const BROWSER_DRIVER = /\/node_modules\/(playwright-core|puppeteer-core|webdriverio|cypress|karma)\//;

// A test may replace any of these later.
const { openSync, readFileSync, writeSync, appendFileSync, realpathSync } = fs;
const { repository, watched } = require("./watched.json");
const starts = new Map(Object.entries(watched));
const watchedNames = new Set([...starts.keys()].map((file) => path.basename(file)));
const temporaryFolder = realpathSync(os.tmpdir());
const flags = openSync(path.join(__dirname, "flags"), "r+");
const loadedList = openSync(path.join(__dirname, "loaded"), "a");
const ONE = Buffer.from([1]);
let isBusy = false;

function setFlag(number) {
  try {
    writeSync(flags, ONE, 0, 1, number);
  } catch {
    // A test has closed the file. It must not fail for that.
  }
}

function withSlashes(file) {
  return String(file).replace(/\\/g, "/");
}

/** The code that asked for a file to be read. */
function reader() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.prepareStackTrace = (_error, calls) => calls;
    Error.stackTraceLimit = 16;
    const callers = new Error().stack
      .filter((call) => call.getFileName() && call.getFileName() !== __filename)
      .map((call) => ({ file: withSlashes(call.getFileName()), name: call.getFunctionName() }))
      .filter(({ file }) => !PASSES_READS_ON.test(file));
    const [nearest = { file: "", name: "" }] = callers;
    // ts-jest reads through the compiler.
    const tsJest = TYPESCRIPT.test(nearest.file) && callers.find(({ file }) => TS_JEST.test(file));
    return tsJest || nearest;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

function noteLoaded(file) {
  if (BUNDLED_CONFIGURATION.test(file)) {
    // What vite's configuration imports is bundled with it, and runs without probes.
    const bundle = readFileSync(file, "utf8");
    for (const [source, start] of starts) {
      if (bundle.includes(`${path.basename(source)}\n`)) setFlag(start + RAN_UNWATCHED);
    }
    return;
  }
  if (!file.startsWith(repository) && !file.startsWith(temporaryFolder)) return;
  // That a test was loaded through here shows that this runner's loader is one that gets probes.
  if (TEST_FILE.test(withSlashes(path.relative(process.cwd(), file)))) setFlag(TESTS_STARTED);
  appendFileSync(loadedList, `${file}\n`);
}

/** The file to read in place of the one that was asked for. */
function fileToRead(asked) {
  const named = asked instanceof URL ? fileURLToPath(asked) : asked;
  if (typeof named !== "string" || !SCRIPT.test(named) || named.startsWith(__dirname)) return asked;
  if (BROWSER_DRIVER.test(withSlashes(named)) && LOADER.test(reader().file)) setFlag(UNWATCHED_PROCESS);
  const mayBeOurs = watchedNames.has(path.basename(named)) || BUNDLED_CONFIGURATION.test(named);
  if (INSTALLED.test(withSlashes(named)) && !mayBeOurs) return asked;

  const file = realpathSync(named);
  if (INSTALLED.test(withSlashes(file)) && !BUNDLED_CONFIGURATION.test(file)) return asked;
  const { file: by, name } = reader();
  // vite also reads files for other ends, such as an import of `?raw` text.
  const isLoading = LOADER.test(by) || (VITE.test(by) && name === "loadAndTransform");
  if (isLoading) noteLoaded(file);
  const start = starts.get(file);
  if (start === undefined) return asked;
  // ts-jest reads every file to check types, and jest later runs that text if the file is imported.
  if (!isLoading && !TS_JEST.test(by)) {
    if (!RUNS_NOTHING.test(by)) setFlag(start + READ_AS_TEXT);
    return asked;
  }
  if (!readFileSync(file).equals(readFileSync(path.join(__dirname, `${start}.plain`)))) {
    setFlag(start + RAN_UNWATCHED);
    return asked;
  }
  if (isLoading) setFlag(start + GIVEN_PROBES);
  return path.join(__dirname, `${start}.probed`);
}

function redirect(owner, name) {
  owner[name] = new Proxy(owner[name], {
    apply(read, self, given) {
      if (!isBusy && given.length) {
        isBusy = true;
        try {
          given[0] = fileToRead(given[0]);
        } catch {
          // The file is missing, which the read itself will report.
        } finally {
          isBusy = false;
        }
      }
      return Reflect.apply(read, self, given);
    },
  });
}

function offerFlags(scope) {
  Object.defineProperty(scope, "__pcheck", { value: setFlag, configurable: true, writable: true });
  return scope;
}

for (const name of ["readFileSync", "readFile", "openSync"]) redirect(fs, name);
redirect(fs.promises, "readFile");
offerFlags(globalThis);
// jest and jsdom run the tests with other globals.
vm.createContext = new Proxy(vm.createContext, {
  apply: (create, self, given) => offerFlags(Reflect.apply(create, self, given)),
});
require("./pcheck_children.cjs")(__filename);
require("module").syncBuiltinESMExports();
