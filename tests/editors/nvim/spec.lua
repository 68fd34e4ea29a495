local story = require("harness")

vim.cmd.edit("codev/specs/0007-export.md")
story.wait("the missing plan is reported", function()
  return #story.diagnostics("plan_exists") == 1
end)

vim.api.nvim_buf_set_lines(0, 6, 6, false, { "é😀 TODO pick a format" })
vim.cmd.write()
story.wait("the marker is underlined", function()
  return #story.diagnostics("spec_no_unresolved") == 1
end)
assert(story.underlined(story.diagnostics("spec_no_unresolved")[1]) == "TODO")

story.status("0007: 1 thing to fix in specs/0007-export.md")

vim.api.nvim_buf_set_lines(0, -1, -1, false, { "This line is not saved yet." })
vim.ui.input = function(_, give)
  give("The format does not matter.")
end
vim.api.nvim_win_set_cursor(0, { 7, 0 })
story.choose("Sign off spec_no_unresolved", "Save and continue")
story.wait("the sign-off saves the spec first", function()
  return not vim.bo.modified and #story.diagnostics("spec_no_unresolved") == 0
end)
vim.fn.delete(".pcheck/signoffs", "rf")
vim.cmd("$delete | write")
vim.api.nvim_win_set_cursor(0, { 1, 0 })
story.status("0007: 1 thing to fix in specs/0007-export.md")

story.choose("Next:")
story.wait("the cursor goes to the marker", function()
  return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 7, 7 })
end)

vim.cmd("7delete | write")
story.wait("the finding clears", function()
  return #story.diagnostics("spec_no_unresolved") == 0
end)

story.status("0007: plans/0007-export.md is not written yet")

story.choose("Next: Create")
story.wait("the new plan opens, and does not pass", function()
  return vim.fn.expand("%:.") == "codev/plans/0007-export.md" and #story.diagnostics("plan_has_phases") > 0
end)

vim.cmd.edit("tests/test_export.py")
story.status("0007")
story.choose("Link this test", "An empty account")
story.wait("the link is written", function()
  return vim.fn.getline(1) == "# Validates: An empty account exports only the header."
end)
vim.cmd.write()

vim.cmd.edit("codev/specs/0007-export.md")
vim.lsp.codelens.enable(true, { bufnr = 0 })
local lens = story.lens("Tested, but no result for this code · 1 task · 1 test")
vim.ui.select = function(items, _, pick)
  pick(items[#items])
end
vim.api.nvim_win_set_cursor(0, { lens.range.start.line + 1, 0 })
vim.lsp.codelens.run()
story.wait("the lens goes to the test", function()
  return vim.api.nvim_get_current_line() == "def test_header():"
end)
story.done()
