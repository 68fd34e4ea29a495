local story = require("harness")

vim.cmd.edit("tests/test_export.py")
vim.cmd.write()
story.wait("the reason for not running is shown", function()
  return #story.diagnostics("tests_pass") == 1
end)
story.status("0007")
local health = story.health()
assert(health:find("not trusted"), health)
assert(vim.fn.filereadable("ran") == 0)

story.answer("Trust this folder")
vim.cmd("Pcheck trust")
story.wait("the folder is trusted", function()
  return require("pcheck").details().trusted
end)
vim.cmd.write()
story.wait("the tests run", function()
  return vim.fn.filereadable("ran") == 1
end)
story.done()
