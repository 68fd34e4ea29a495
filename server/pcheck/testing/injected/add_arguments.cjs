// Gives vitest, jest or mocha arguments where a script or a tool starts it, so that no command line can reach it.
// It also keeps pcheck's arguments from the tests, which may parse `process.argv` themselves.
const path = require("node:path");

const REPORTERS_FOR_PEOPLE = /^(spec|dot|min|list|progress|nyan|landing)$/;
const RUNNERS = [
  {
    name: "vitest",
    entry: /\/(\.bin\/vitest|vitest\/vitest\.mjs)$/,
    takesReporter: (words) => !["bench", "list", "init"].includes(words[0]),
    options: (file) => ["--reporter=default", "--reporter=json", `--outputFile.json=${file}`],
  },
  {
    name: "jest",
    entry: /\/(\.bin\/jest|jest(-cli)?\/bin\/jest(\.js)?)$/,
    takesReporter: () => true,
    options: (file) => ["--json", `--outputFile=${file}`],
  },
  {
    name: "mocha",
    entry: /\/(\.bin|mocha\/bin)\/_?mocha(\.js)?$/,
    takesReporter: (words) =>
      words.every((word, index) => {
        if (/^(-O|--reporter-option)/.test(word)) return false;
        const reporter = /^(?:-R|--reporter)(?:=(.*))?$/.exec(word);
        return !reporter || REPORTERS_FOR_PEOPLE.test(reporter[1] ?? words[index + 1]);
      }),
    options: (file) => ["--reporter", path.join(__dirname, "report_mocha.cjs"), "-O", `output=${file}`],
  },
];

// Returns how many arguments at the end of `process.argv` are now pcheck's.
function addChosenArguments(runner) {
  const added = JSON.parse(process.env.PCHECK_ARGUMENTS || "{}");
  if (added.runner !== runner.name) return 0;
  const hasThem = JSON.stringify(process.argv.slice(-added.words.length)) === JSON.stringify(added.words);
  if (added.areInLine && !hasThem) return 0;
  delete process.env.PCHECK_ARGUMENTS;
  if (!added.areInLine) process.argv.push(...added.words);
  return added.words.length;
}

function addReporter(runner) {
  const report = process.env.PCHECK_REPORT;
  if (!report || process.env.PYTEST_CURRENT_TEST || process.env.NODE_TEST_CONTEXT) return 0;
  delete process.env.PCHECK_REPORT; // A runner that one of its tests starts is no part of the suite.
  const words = process.argv.slice(2);
  const hasOwnFile = words.some((word) => /^--output-?file/i.test(word));
  if (hasOwnFile || words.includes("--") || !runner.takesReporter(words)) return 0;
  const options = runner.options(`${report}-${process.pid}`);
  process.argv.push(...options);
  return options.length;
}

const entry = (process.argv[1] ?? "").split(path.sep).join("/");
const runner = RUNNERS.find((each) => each.entry.test(entry));
const count = runner ? addChosenArguments(runner) + addReporter(runner) : 0;
const ownCount = process.argv.length - count;

exports.hideArguments = () => count && process.argv.splice(ownCount);

// jest has read them once its first file has run, and mocha once it loads another. vitest's tests never see them.
if (count && runner.name === "jest") process.nextTick(() => process.mainModule?.loaded && exports.hideArguments());
if (count && runner.name === "mocha") process.argv.push("--require", path.join(__dirname, "hide_arguments.cjs"));
