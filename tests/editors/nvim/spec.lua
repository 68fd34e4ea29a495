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

story.status("0007 ✗ spec_ready")

story.choose("Next:")
story.wait("the cursor goes to the marker", function()
  return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 7, 7 })
end)

vim.cmd("7delete | write")
story.wait("the finding clears", function()
  return #story.diagnostics("spec_no_unresolved") == 0
end)

story.status("0007 ✗ plan_ready")

story.choose("Next: Create")
story.wait("the new plan opens, and does not pass", function()
  return vim.fn.expand("%:.") == "codev/plans/0007-export.md" and #story.diagnostics("plan_has_phases") > 0
end)
story.done()
