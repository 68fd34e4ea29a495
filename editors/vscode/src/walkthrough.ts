/** Opens the walkthrough. Its steps are in package.json, and their pages in media/walkthrough. */

import { commands, type ExtensionContext, window } from "vscode";

/** VS Code loads walkthroughs when the first is asked for, and in a new profile shows its own meanwhile. */
export async function openWalkthrough({ extension }: ExtensionContext): Promise<void> {
  const open = () => commands.executeCommand("workbench.action.openWalkthrough", `${extension.id}#start`);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 300));
  await open();
  await pause();
  const tab = window.tabGroups.activeTabGroup.activeTab;
  if (tab && tab.input === undefined && !tab.label.includes("pcheck")) {
    await window.tabGroups.close(tab);
    await open();
  }
}
