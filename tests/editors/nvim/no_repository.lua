local story = require("harness")

story.answer("speckit")
vim.cmd("Pcheck new halve numbers")
story.status("things to fix in spec.md")

story.answer("Trust this folder", "Create Repository")
vim.cmd("Pcheck hook")
story.status("Commits need a proof")

vim.fn.writefile({ "def half(n):", "    return n / 2" }, "calc.py")
vim.fn.writefile({ "import calc", "def test_half():", "    assert calc.half(4) == 2" }, "test_calc.py")
vim.cmd.edit("test_calc.py")
story.wait("the new test command is not trusted yet", function()
  local status = require("pcheck").details()
  return status and not status.trusted
end)
story.answer("Trust this folder")
vim.cmd("Pcheck prove")
story.status("Ready to commit")

assert(#vim.lsp.get_clients({ name = "pcheck" }) == 1, "a second server was started")
vim.cmd.help("pcheck")
assert(vim.fn.expand("%:t") == "pcheck.txt")
story.done()
