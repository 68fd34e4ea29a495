import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

import { eventually, SPEC, STATUS, story } from "./driver.js";

function script(file, body) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

// The untrusted workspace has programs of its own by that name, and PATH leads to them.
for (const file of ["pcheck", "bin/pcheck", ".venv/bin/pcheck", "bin/uv"])
  script(file, `touch "${resolve("ran")}"`);
const folders = process.env.PATH.split(delimiter);
const hasPcheck = (folder) => existsSync(join(folder, "pcheck"));
const real = join(folders.find(hasPcheck), "pcheck");
const tools = resolve("../tools");
const path = [".", "bin", resolve("bin"), tools, ...folders.filter((folder) => !hasPcheck(folder))].join(
  delimiter,
);

await story({ file: SPEC, trusted: false, path }, async (code) => {
  await code.notification("not found");
  await code.status("pcheck missing");

  // This uv downloads nothing. It lists the archive that it is given, and installs a program that is broken.
  const installed = join(code.home, ".local/bin/pcheck");
  script(join(tools, "broken"), "echo 'No module named pcheck' >&2; exit 1");
  mkdirSync(dirname(installed), { recursive: true });
  script(
    join(tools, "uv"),
    `until [ -e "${tools}/go-on" ]; do sleep 0.1; done
    for last; do :; done; tar -tf "$last" > "${tools}/listed"; cp "${tools}/broken" "${installed}"`,
  );
  await code.button("Install…");
  await code.see(".monaco-dialog-box", "with uv");
  assert(!existsSync(installed));
  await code.dialog("Install the pcheck program?", "Install");
  await code.see(STATUS, "Installing pcheck");
  writeFileSync(join(tools, "go-on"), "");
  await code.notification("did not start");
  assert.match(readFileSync(join(tools, "listed"), "utf8"), /^pyproject.toml$/m);
  await code.button("Show Log");
  await code.see(".panel .view-line", /No\smodule\snamed\spcheck/);

  const seen = join(code.home, "seen");
  script(
    installed,
    `echo "$PWD key=$ANTHROPIC_API_KEY." > "${seen}"; unset ANTHROPIC_API_KEY; exec "${real}" "$@"`,
  );
  await code.menu("Restart Server");
  await code.status("is not written yet");
  assert(!readFileSync(seen, "utf8").includes(process.cwd()));

  await code.command("pcheck: Set API Key");
  await code.answer("secret storage", "dummy");
  await eventually(() => readFileSync(seen, "utf8").includes("key=dummy."));
  await code.command("pcheck: Clear API Key");
  await eventually(() => readFileSync(seen, "utf8").includes("key=."));
  await code.status("is not written yet");
  assert(!existsSync("ran"));
});
