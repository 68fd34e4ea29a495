local story = require("harness")

vim.cmd.edit("tests/test_calc.py")
story.wait("the server answers", function()
  return require("pcheck").details()
end)
story.choose("Declare TDD_CYCLE")
story.status("Write a test that fails")
story.choose("Trust", "Trust this folder")
story.wait("the folder is trusted", function()
  return require("pcheck").details().trusted
end)

vim.api.nvim_buf_set_lines(0, -1, -1, false, { "def test_half():", "    assert calc.half(4) == 2" })
vim.cmd.write()
story.wait("the failure is on its line", function()
  local found = story.diagnostics("tests")[1]
  return found and story.underlined(found) == "assert calc.half(4) == 2"
end)
story.choose("Run tests as evidence")
story.status("Write the code")

vim.cmd.edit("calc.py")
story.status("Write the code")
vim.cmd("%s#return n$#return n / 2# | write")
story.choose("Next:")
story.status("Ready to commit")

assert(vim.system({ "git", "commit", "-am", "Halve numbers" }):wait().code == 0)
story.wait("the commit closes the cycle", function()
  return require("pcheck").status() == "Commits need a proof"
end)

-- The next change needs no declaring: it is proved, from the code action and then from the command.
vim.cmd("$put ='def double(n): return n' | write")
vim.cmd.edit("tests/test_calc.py")
vim.api.nvim_buf_set_lines(0, -1, -1, false, { "def test_double():", "    assert calc.double(2) == 4" })
vim.cmd.write()
story.choose("Prove the change")
story.wait("the proof fails on the test", function()
  return #story.diagnostics("prove") > 0
end)
vim.cmd.edit("calc.py")
vim.cmd("$s/return n$/return n * 2/ | write")
vim.cmd("Pcheck prove")
story.status("Ready to commit")
story.done()
