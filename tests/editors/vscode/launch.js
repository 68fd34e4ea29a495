// Starts the packaged extension in code-server, shown in Chromium. Neither can see the user's home or keys.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const { CODE_SERVER, CHROMIUM, VSIX, PATH, XDG_CONFIG_HOME } = process.env;

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Opens `file`, if there is one. Calls `use` with the page and the home folder, then stops all that it started. */
export async function launch({ file, trusted = true, path = PATH, settings, keybindings = [], screen }, use) {
  const home = mkdtempSync(join(tmpdir(), "vscode-")); // Short, because a socket's path must be.
  mkdirSync(join(home, "data/User"), { recursive: true });
  writeFileSync(join(home, "data/User/settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
  writeFileSync(join(home, "data/User/keybindings.json"), JSON.stringify(keybindings));
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Tester\nemail = tester@example.test\n");
  const env = {
    HOME: home,
    XDG_CONFIG_HOME, // A story's git hook needs the editor's signing key.
    LANG: "C.UTF-8",
    PATH: dirname(CODE_SERVER) + delimiter + path, // Under an older Node it activates no extension.
    EXTENSIONS_GALLERY: "{}",
    VSCODE_CLI: "1", // Else it takes PATH from a login shell.
  };
  const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  const flags = [
    "--bind-addr=127.0.0.1:0",
    "--auth=none",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  if (trusted) flags.push("--disable-workspace-trust");

  let server, browser;
  process.on("exit", () => {
    if (server?.exitCode === null) process.kill(-server.pid, "SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  try {
    execFileSync(CODE_SERVER, [...folders, "--install-extension", VSIX], { env, cwd: home });
    server = spawn(CODE_SERVER, [...folders, ...flags], {
      env,
      cwd: home,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const listening = address(server);
    browser = await chromium.launch({ executablePath: CHROMIUM, args: CHROMIUM_FLAGS, env });
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...screen });
    const host = await listening;
    const opening = file ? [["openFile", `vscode-remote://${host}${join(process.cwd(), file)}`]] : [];
    const payload = JSON.stringify(opening);
    await page.goto(`http://${host}/?${new URLSearchParams({ folder: process.cwd(), payload })}`, {
      timeout: 90_000,
    });
    await use(page, home);
  } finally {
    await browser?.close();
  }
}

function address(server) {
  return new Promise((resolve, reject) => {
    server.on("exit", (code) => reject(new Error(`code-server exited with ${code}`)));
    createInterface(server.stdout).on("line", (line) => {
      const found = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(line);
      if (found) resolve(found[1]);
    });
  });
}
