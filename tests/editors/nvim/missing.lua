local story = require("harness")

vim.env.PATH = ""
vim.cmd.edit("codev/specs/0007-export.md")

assert(require("pcheck").status() == "")
assert(story.health():find("pipx install", 1, true))
story.done()
