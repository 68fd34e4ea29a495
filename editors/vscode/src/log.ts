/** The log. */

import { env, type LogOutputChannel, window } from "vscode";

/**
 * A plain channel, dressed as the log channel that the language client wants. In a remote window, a real one
 * made during start-up sometimes cannot be shown, and a failed start is when it is needed.
 */
export function createLog(): LogOutputChannel {
  const channel = window.createOutputChannel("pcheck", "log");
  const writer = (level: string) => (message: string | Error) =>
    channel.appendLine(`${new Date().toISOString()} [${level}] ${String(message)}`);
  return {
    ...channel,
    get logLevel() {
      return env.logLevel;
    },
    onDidChangeLogLevel: env.onDidChangeLogLevel,
    trace: writer("trace"),
    debug: writer("debug"),
    info: writer("info"),
    warn: writer("warning"),
    error: writer("error"),
  };
}
