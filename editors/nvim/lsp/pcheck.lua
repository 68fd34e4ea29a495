local pcheck = require("pcheck")

return {
  cmd = { "pcheck", "lsp" },
  -- Specs and protocols, then the languages whose tests pcheck can run.
  filetypes = {
    "markdown", "yaml",
    "python", "javascript", "javascriptreact", "typescript", "typescriptreact", "go", "rust",
  },
  root_markers = { ".pcheck", ".git" },
  handlers = { ["pcheck/status"] = pcheck.on_status },
  commands = { ["pcheck.reset"] = pcheck.execute },
  on_attach = pcheck.on_attach,
  on_exit = pcheck.on_exit,
}
