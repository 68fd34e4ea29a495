-- Helpers for stories that run in headless Neovim. A story fails unless it reaches its last line.
local M = {}

vim.lsp.enable("pcheck")

function M.wait(what, condition)
  assert(vim.wait(60000, condition, 20), "never happened: " .. what)
end

function M.diagnostics(code)
  return vim.tbl_filter(function(found)
    return found.code == code
  end, vim.diagnostic.get(0))
end

function M.underlined(found)
  return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
end

--- Picks a code action as a user would, by the start of its title. `answer` starts the entry to pick if it asks.
function M.choose(title, answer)
  local chosen, offered
  vim.ui.select = function(items, _, pick)
    if chosen then
      return pick(vim.iter(items):find(function(item)
        return vim.startswith(item.title, answer)
      end))
    end
    offered = vim.tbl_map(function(item)
      return item.action.title
    end, items)
    for index, each in ipairs(offered) do
      if vim.startswith(each, title) then
        chosen = true
        return pick(items[index])
      end
    end
  end
  vim.lsp.buf.code_action()
  M.wait("code actions", function()
    return offered ~= nil
  end)
  assert(chosen, title .. " is not among " .. vim.inspect(offered))
end

--- Answers the server's next questions, each by the start of an entry.
function M.answer(...)
  local answers = { ... }
  vim.ui.select = function(items, _, pick)
    local answer = table.remove(answers, 1)
    pick(vim.iter(items):find(function(item)
      return vim.startswith(item.title, answer)
    end))
  end
end

--- The lens whose title starts with these words, once the editor has it.
function M.lens(title)
  local found
  M.wait("a lens reads " .. title, function()
    found = vim.iter(vim.lsp.codelens.get({ bufnr = 0 })):find(function(each)
      return vim.startswith(each.lens.command.title, title)
    end)
    return found ~= nil
  end)
  return found.lens
end

function M.status(text)
  local line = "%{%v:lua.require'pcheck'.status()%}"
  M.wait("the status line reads " .. text, function()
    return vim.api.nvim_eval_statusline(line, { maxwidth = 200 }).str:find(text, 1, true)
  end)
end

function M.health()
  local buffer = vim.api.nvim_get_current_buf()
  vim.cmd("checkhealth pcheck")
  local report = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
  vim.cmd.buffer(buffer)
  return report
end

function M.done()
  io.stdout:write("\nstory finished\n")
end

return M
