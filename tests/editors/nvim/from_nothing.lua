local story = require("harness")

story.answer("speckit")
vim.cmd("Pcheck new halve numbers")
story.wait("the new spec opens, and its blanks are marked", function()
  return vim.fn.expand("%:.") == "specs/001-halve-numbers/spec.md" and #story.diagnostics("spec_no_unresolved") > 0
end)

vim.api.nvim_buf_set_lines(0, 0, -1, false, {
  "# Halving",
  "## User Scenarios",
  "Given a bill, when two share it, then each pays half.",
  "## Requirements",
  "- **FR-001**: The calculator MUST halve a number. Rounding is TBD.",
  "## Success Criteria",
  "- **SC-001**: Half of 4 is 2.",
})
story.wait("the findings follow the typing", function()
  local found = story.diagnostics("spec_no_unresolved")
  return #found == 1 and story.underlined(found[1]) == "TBD"
end)
vim.api.nvim_win_set_cursor(0, { 5, 62 })
vim.ui.input = function(_, give)
  give("Finance decides in May.")
end
story.choose("Waive")
story.wait("the waiver sets it aside", function()
  return #story.diagnostics("spec_no_unresolved") == 0
end)
vim.cmd.write()
story.status("001-halve-numbers: plan.md is not written yet")

story.answer("Trust this folder")
vim.cmd("Pcheck trust")
story.wait("the folder is trusted", function()
  return require("pcheck").details().trusted
end)
vim.cmd("Pcheck hook")
story.status("Commits need a proof")

vim.cmd.edit("calc.py")
vim.cmd("%s#return n$#return n / 2# | write")
vim.cmd.edit("tests/test_calc.py")
vim.api.nvim_buf_set_lines(0, -1, -1, false, { "def test_half():", "    assert calc.half(4) == 2" })
assert(vim.system({ "git", "commit", "-am", "Halve numbers" }):wait().code ~= 0)
vim.cmd("Pcheck prove") -- The test is still unsaved, and proving saves it.
story.status("Ready to commit")
assert(vim.system({ "git", "commit", "-am", "Halve numbers" }):wait().code == 0)
story.done()
