local story = require("harness")

vim.cmd.edit(".pcheck/checks.yaml")
story.status("0007: plans/0007-export.md is not written yet")

vim.api.nvim_buf_set_lines(0, -1, -1, false, { "gates:", "  done:", "    all: [spec_re" })
local position = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 4, character = 17 } }
local items = require("pcheck").client():request_sync("textDocument/completion", position, 60000).result
assert(vim.iter(items):any(function(item)
  return item.label == "spec_ready"
end))

assert(vim.deep_equal(vim.fn.getcompletion("Pcheck run pl", "cmdline")[1], "plan_covers_spec"))
assert(vim.deep_equal(vim.fn.getcompletion("Pcheck n", "cmdline"), { "new", "next" }))
assert(vim.deep_equal(vim.fn.getcompletion("Pcheck declare T", "cmdline"), { "TDD_CYCLE" }))
assert(vim.deep_equal(vim.fn.getcompletion("Pcheck approve tests", "cmdline"), {}))
story.done()
