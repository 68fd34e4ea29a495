// A reporter for mocha that writes what its `json` reporter does. Before version 9.1, that one cannot write a file.
const { writeFileSync } = require("node:fs");

module.exports = function Reporter(runner, options) {
  const report = { stats: {}, passes: [], failures: [], pending: [] };
  const described = (test, error) => ({
    title: test.title,
    fullTitle: test.fullTitle(),
    file: test.file,
    err: error ? { stack: String(error.stack || error.message || error) } : {},
  });
  runner.on("pass", (test) => report.passes.push(described(test)));
  runner.on("pending", (test) => report.pending.push(described(test)));
  runner.on("fail", (test, error) => report.failures.push(described(test, error)));
  runner.on("end", () => writeFileSync(options.reporterOptions.output, JSON.stringify(report)));
};
