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
story.status("A new command needs your trust")
story.answer("Trust this folder")
vim.cmd("Pcheck prove")
story.status("Ready to commit")

assert(#vim.lsp.get_clients({ name = "pcheck" }) == 1, "a second server was started")
assert(not story.health():find("not trusted"), "the status of a hidden buffer was believed")
vim.cmd.help("pcheck")
assert(vim.fn.expand("%:t") == "pcheck.txt")
story.done()
