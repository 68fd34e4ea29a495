/** One connection to one `pcheck lsp` process. */

import { delimiter } from "node:path";
import { type LogOutputChannel, Uri, workspace } from "vscode";
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  ShowMessageNotification,
  ShowMessageRequest,
} from "vscode-languageclient/node";

import { API_KEY } from "./apiKey";
import { choose } from "./dialogs";
import { searchPath } from "./program";
import { showReport } from "./report";
import type { Requests } from "./requests";

export interface Launch {
  program: string;
  /** Never the workspace, whose files a relative path in the environment would then reach. */
  cwd: string;
  apiKey: string | undefined;
  log: LogOutputChannel;
  requests: Requests;
  onClosed: () => void;
}

export function settings(): { protocol: string; offline: boolean } {
  const section = workspace.getConfiguration("pcheck");
  return { protocol: section.get("protocol", ""), offline: section.get("offline", false) };
}

export class Client extends LanguageClient {
  constructor({ program, cwd, apiKey, log, requests, onClosed }: Launch) {
    const env = {
      ...process.env,
      ...(workspace.isTrusted ? {} : { PATH: searchPath().join(delimiter) }),
      ...(apiKey ? { [API_KEY]: apiKey } : {}),
    };
    super(
      "pcheck",
      "pcheck",
      { command: program, args: ["lsp"], options: { cwd, env } },
      {
        documentSelector: [{ scheme: "file" }],
        initializationOptions: { trusted: workspace.isTrusted, canStoreKey: true, calm: true, ...settings() },
        initializationFailedHandler: () => false,
        outputChannel: log,
        middleware: {
          executeCommand: (command, args, send) => requests.send(command, args[0], send),
          window: {
            showDocument: async (params, token, show) => {
              const uri = Uri.parse(params.uri);
              if (params.external && uri.scheme === "file")
                return { success: await showReport(uri, requests.lastReported) };
              return show(params, token);
            },
          },
        },
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            onClosed();
            return { action: CloseAction.DoNotRestart, handled: true };
          },
        },
      },
    );
    this.onNotification(ShowMessageNotification.type, (message) => requests.hear(message));
    this.onRequest(ShowMessageRequest.type, choose);
  }

  /** Only to the log: the library would raise several notifications for one failure, none with a remedy. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
