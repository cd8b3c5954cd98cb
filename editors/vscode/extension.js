const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start() {
  const command = workspace.getConfiguration("automa").get("path") || "automa";
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "automa" }));
  client = new LanguageClient("automa", "Automa", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    window.showErrorMessage(`Cannot run "${command} lsp". Set automa.path to the command's full path.`);
  }
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

function activate(context) {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("automa.path")) deactivate().finally(start);
    }),
  );
  return start();
}

module.exports = { activate, deactivate };
