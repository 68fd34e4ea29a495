vim.api.nvim_create_user_command("Pcheck", function(call)
  require("pcheck.command").run(call.fargs)
end, {
  nargs = "*",
  desc = "What can be done now in the protocol",
  complete = function(typed, line)
    return require("pcheck.command").complete(typed, line)
  end,
})
