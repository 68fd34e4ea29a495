local M = {}

local function check_program()
  local program = vim.lsp.config.pcheck.cmd[1]
  if vim.fn.executable(program) == 0 then
    return vim.health.error(program .. " is not on PATH", {
      "In a clone of pcheck, run `pipx install .` or `uv tool install .`",
      "Or give its path: vim.lsp.config('pcheck', { cmd = { '/path/to/pcheck', 'lsp' } })",
    })
  end
  local run = vim.system({ program, "--version" }, { text = true }):wait(20000)
  if run.code == 0 then
    vim.health.ok(vim.trim(run.stdout))
  else
    vim.health.error(program .. " --version failed: " .. vim.trim(run.stderr or ""))
  end
end

local function check_client(client)
  vim.health.ok("running in " .. (client.root_dir or "no root"))
  local status = require("pcheck").latest_of(client)
  if status and type(status.error) == "string" then
    vim.health.error(status.error)
  elseif status and not status.trusted then
    vim.health.warn("the folder is not trusted, so no command runs on save", "Run :Pcheck trust")
  end
end

function M.check()
  vim.health.start("pcheck")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("pcheck needs Neovim 0.11 or later")
  end
  check_program()
  local clients = vim.lsp.get_clients({ name = "pcheck" })
  if #clients == 0 then
    vim.health.info('not running; it starts in a spec or test once you call vim.lsp.enable("pcheck")')
  end
  vim.iter(clients):each(check_client)
end

return M
