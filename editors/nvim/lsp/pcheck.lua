local pcheck = require("pcheck")

-- A relative entry on PATH, such as `node_modules/.bin`, would let an untrusted folder supply the program.
local function program()
  local folders = vim.split(vim.env.PATH or "", vim.fn.has("win32") == 1 and ";" or ":")
  local absolute = vim.tbl_filter(function(folder)
    return vim.fn.isabsolutepath(folder) == 1
  end, folders)
  if #absolute == #folders then
    return "pcheck"
  end
  for _, folder in ipairs(absolute) do
    local found = vim.fn.exepath(vim.fs.joinpath(folder, "pcheck"))
    if found ~= "" then
      return found
    end
  end
  return vim.fs.joinpath(vim.uv.os_homedir(), ".local", "bin", "pcheck")
end

return {
  cmd = { program(), "lsp" },
  -- Specs and protocols, then the languages whose tests pcheck can run.
  filetypes = {
    "markdown", "yaml",
    "python", "javascript", "javascriptreact", "typescript", "typescriptreact", "go", "rust",
  },
  root_markers = { ".pcheck", ".git" },
  root_dir = function(buffer, use)
    use(pcheck.root_of(vim.api.nvim_buf_get_name(buffer)))
  end,
  init_options = { calm = true },
  handlers = {
    ["pcheck/status"] = pcheck.on_status,
    ["window/showDocument"] = pcheck.on_show_document,
    ["window/showMessageRequest"] = pcheck.on_question,
  },
  -- These may need a line of text, which a server has no way to ask for.
  commands = {
    ["pcheck.approve"] = pcheck.execute,
    ["pcheck.newSpec"] = pcheck.execute,
    ["pcheck.prove"] = pcheck.execute,
    ["pcheck.reset"] = pcheck.execute,
    ["pcheck.waive"] = pcheck.execute,
  },
  on_attach = pcheck.on_attach,
  on_exit = pcheck.on_exit,
}
