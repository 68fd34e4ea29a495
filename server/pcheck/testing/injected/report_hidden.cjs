// Asks vitest, jest or mocha for a report where a script or a tool starts it, so that no argument can reach it.
const path = require("node:path");

const REPORTERS_FOR_PEOPLE = /^(spec|dot|min|list|progress|nyan|landing)$/;
const RUNNERS = [
  {
    entry: /\/(\.bin\/vitest|vitest\/vitest\.mjs)$/,
    takesReporter: (words) => !["bench", "list", "init"].includes(words[0]),
    options: (file) => ["--reporter=default", "--reporter=json", `--outputFile.json=${file}`],
  },
  {
    entry: /\/(\.bin\/jest|jest(-cli)?\/bin\/jest(\.js)?)$/,
    takesReporter: () => true,
    options: (file) => ["--json", `--outputFile=${file}`],
  },
  {
    entry: /\/(\.bin|mocha\/bin)\/_?mocha(\.js)?$/,
    takesReporter: (words) =>
      words.every((word, index) => {
        if (/^(-O|--reporter-option)/.test(word)) return false;
        const reporter = /^(?:-R|--reporter)(?:=(.*))?$/.exec(word);
        return !reporter || REPORTERS_FOR_PEOPLE.test(reporter[1] ?? words[index + 1]);
      }),
    options: (file) => ["--reporter", "json", "--reporter-option", `output=${file}`],
  },
];

const report = process.env.PCHECK_REPORT;
const [, entry = "", ...words] = process.argv;
const runner = RUNNERS.find((each) => each.entry.test(entry.split(path.sep).join("/")));
const isStartedByTest = process.env.PYTEST_CURRENT_TEST || process.env.NODE_TEST_CONTEXT;

if (report && runner && !isStartedByTest) {
  delete process.env.PCHECK_REPORT; // A runner that one of its tests starts is no part of the suite.
  const hasOwnFile = words.some((word) => /^--output-?file/i.test(word));
  if (!hasOwnFile && !words.includes("--") && runner.takesReporter(words)) {
    process.argv.push(...runner.options(`${report}-${process.pid}`));
  }
}
