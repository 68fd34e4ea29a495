// A reporter for node:test that writes JUnit XML. Unlike node's own, it gives the file of a test that passes.
const escaped = (text) =>
  String(text ?? "")
    .replace(/\x1b\[[\d;]*m|[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, "")
    .replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

function outcome(type, test, printed) {
  if (test.skip || test.todo) return "<skipped/>";
  if (type === "test:pass") return "";
  const error = test.details.error;
  const cause = error?.cause ?? error;
  return `<failure>${escaped(printed + (cause?.stack ?? cause))}</failure>`;
}

module.exports = async function* report(events) {
  const groups = [];
  const printed = new Map();
  let lastNesting = 0;
  yield "<testsuites>\n";
  for await (const { type, data } of events) {
    if (type === "test:stderr") printed.set(data.file, (printed.get(data.file) ?? "") + data.message);
    if (type === "test:start") groups[data.nesting] = data.name;
    if (type !== "test:pass" && type !== "test:fail") continue;
    // A group is reported after its tests. It counts only if it has failed for a reason of its own.
    const isGroup = data.details.type === "suite" || data.nesting < lastNesting;
    lastNesting = data.nesting;
    if (isGroup && (type === "test:pass" || data.details.error?.failureType === "subtestsFailed")) continue;
    // A file that does not load is reported as a test of that name, and has printed the cause.
    const isFile = data.file?.endsWith(data.name);
    const result = outcome(type, data, isFile ? (printed.get(data.file) ?? printed.get(data.name) ?? "") : "");
    const owner = escaped(groups.slice(0, data.nesting).join("::"));
    yield `<testcase name="${escaped(data.name)}" classname="${owner}" file="${escaped(data.file)}">${result}</testcase>\n`;
  }
  yield "</testsuites>\n";
};
