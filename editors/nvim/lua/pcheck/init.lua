-- The server decides everything. This keeps its latest status for each buffer, and passes commands on.
local M = {}

local statuses = {}
local latest_by_client = {}

local function redraw()
  vim.api.nvim_exec_autocmds("User", { pattern = "PcheckStatus", modeline = false })
  vim.cmd.redrawstatus()
end

local function title_of(choice)
  return choice.title
end

local function uri_of(buffer)
  return vim.uri_from_bufnr(buffer or 0)
end

--- The latest `pcheck/status` notification about a buffer, or nil.
function M.details(buffer)
  return statuses[uri_of(buffer)]
end

--- The status that a server sent last. That of a hidden buffer may be old.
function M.latest_of(client)
  return latest_by_client[client.id]
end

--- Text for 'statusline' or lualine. Empty where no protocol applies.
function M.status(buffer)
  local status = M.details(buffer)
  if not status then
    return ""
  end
  -- A project's id is the user's text, and `%` would be a statusline item.
  return (status.label:gsub("%%", "%%%%")) .. (status.busy and status.label ~= "" and " …" or "")
end

function M.client(buffer)
  return vim.lsp.get_clients({ name = "pcheck", bufnr = buffer or 0 })[1]
end

--- Before there is a repository, the working folder is the root, so that one server serves it before and after.
function M.root_of(path)
  local working_folder = vim.fn.getcwd()
  local marked = vim.fs.root(path, vim.lsp.config.pcheck.root_markers)
  return marked or (vim.fs.relpath(working_folder, path) and working_folder or nil)
end

--- For a buffer that pcheck is not attached to, such as the empty one that Neovim starts with.
local function client_for_working_folder()
  local config = vim.lsp.config.pcheck
  local root = M.root_of(vim.fn.getcwd())
  local id = vim.lsp.start(vim.tbl_extend("force", config, { root_dir = root }), { attach = false })
  local client = id and vim.lsp.get_client_by_id(id)
  local is_ready = client and vim.wait(10000, function()
    return client.initialized
  end)
  return is_ready and client or nil, vim.uri_from_fname(root)
end

--- These work on the files on disk, so they save first, as they do in VS Code.
local SAVE_FIRST = { "pcheck.prove", "pcheck.runEvidence", "pcheck.addEvidence", "pcheck.verify", "pcheck.runProperties" }

local function save_buffers_of(client)
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufmodified = true })) do
    if buffer.name ~= "" and client.root_dir and vim.fs.relpath(client.root_dir, buffer.name) then
      vim.api.nvim_buf_call(buffer.bufnr, function()
        vim.cmd("silent! update") -- If that fails, the server says which file is unsaved.
      end)
    end
  end
end

--- Runs a server command, first asking for the line of text that it wants, if any.
function M.execute(command)
  local client, uri = M.client(), uri_of()
  if not client then
    client, uri = client_for_working_folder()
  end
  if not client then
    return vim.notify("pcheck could not be started; see :checkhealth pcheck", vim.log.levels.WARN)
  end
  local details = vim.tbl_extend("keep", (command.arguments or {})[1] or {}, { uri = uri, interactive = true })
  local function send(reason)
    details.reason = reason
    if vim.list_contains(SAVE_FIRST, command.command) then
      save_buffers_of(client)
    end
    client:request("workspace/executeCommand", { command = command.command, arguments = { details } })
  end
  if not details.prompt or details.reason then
    return send(details.reason)
  end
  local function ask()
    vim.ui.input({ prompt = details.prompt .. " " }, function(reason)
      if reason then
        send(reason)
      end
    end)
  end
  if not (command.command == "pcheck.approve" and vim.bo.modified) then
    return ask()
  end
  -- Asking this first spares the user a reason that the server would refuse.
  local choices = { { title = "Save and continue" }, { title = "Cancel" } }
  vim.ui.select(choices, { prompt = "A sign-off is of the saved files", format_item = title_of }, function(choice)
    if choice == choices[1] then
      save_buffers_of(client)
      ask()
    end
  end)
end

function M.on_status(_, status, context)
  if type(status.uri) == "string" then
    statuses[status.uri], latest_by_client[context.client_id] = status, status
    redraw()
  end
end

--- Neovim's own handler fails in an empty buffer, where it finds no word to put on the tag stack.
function M.on_show_document(error, params, context)
  if params.takeFocus and not params.external and vim.api.nvim_get_current_line():match("^%s*$") then
    local encoding = vim.lsp.get_client_by_id(context.client_id).offset_encoding
    vim.cmd.edit(vim.fn.fnameescape(vim.uri_to_fname(params.uri)))
    local location = { uri = params.uri, range = params.selection }
    return { success = vim.lsp.util.show_document(location, encoding, { focus = false, reuse_win = true }) }
  end
  return vim.lsp.handlers["window/showDocument"](error, params, context)
end

--- Neovim's own handler puts a colon after the question mark.
function M.on_question(error, params, context)
  local asking = coroutine.running()
  if not (asking and next(params.actions or {})) then
    return vim.lsp.handlers["window/showMessageRequest"](error, params, context)
  end
  local options = { kind = "lsp_message", prompt = params.message, format_item = title_of }
  vim.ui.select(params.actions, options, function(choice)
    vim.schedule(function()
      coroutine.resume(asking, choice or vim.NIL)
    end)
  end)
  return coroutine.yield()
end

function M.on_attach(client, buffer)
  local group = vim.api.nvim_create_augroup("pcheck." .. buffer, {})
  vim.api.nvim_create_autocmd("BufEnter", {
    group = group,
    buffer = buffer,
    callback = function()
      if not client:is_stopped() then
        client:notify("pcheck/focus", { uri = uri_of(buffer) })
      end
    end,
  })
end

function M.on_exit()
  statuses, latest_by_client = {}, {}
  vim.schedule(redraw)
end

return M
