-- :Pcheck and its completion.
local pcheck = require("pcheck")

local M = {}

local function ids(...)
  local sections = { ... }
  return function(status)
    local names = {}
    for _, section in ipairs(sections) do
      for _, each in ipairs(status[section] or {}) do
        table.insert(names, each.id)
      end
    end
    return names
  end
end

local function listed(field)
  return function(status)
    return vim.deepcopy(status[field] or {})
  end
end

local function steps(status)
  return type(status.cycle) == "table" and vim.deepcopy(status.cycle.evidence_required) or {}
end

local subcommands = {
  next = { command = "pcheck.next" },
  run = { command = "pcheck.run", detail = "member", complete = ids("gates", "checks") },
  approve = { command = "pcheck.approve", detail = "check", complete = listed("signable") },
  withdraw = { command = "pcheck.withdraw", detail = "check", complete = listed("signable") },
  new = { command = "pcheck.newSpec", detail = "name", prompt = "What is the new spec called?" },
  hook = { command = "pcheck.installHook" },
  trace = { command = "pcheck.traceReport" },
  trust = { command = "pcheck.trust", confirm = true },
  prove = { command = "pcheck.prove", detail = "reason" },
  declare = { command = "pcheck.declare", detail = "protocol", complete = listed("cycles") },
  evidence = { command = "pcheck.runEvidence", detail = "step", complete = steps },
  submit = { command = "pcheck.addEvidence", detail = "step", complete = steps },
  verify = { command = "pcheck.verify" },
  reset = { command = "pcheck.reset", detail = "reason" },
  properties = { command = "pcheck.runProperties" },
  untrust = { command = "pcheck.revokeTrust" },
}

local function menu()
  local status = pcheck.details() or {}
  local actions = status.menu or status.actions or {}
  if #actions == 0 then
    local details = { prompt = subcommands.new.prompt }
    actions = { { title = "Start a new spec…", command = subcommands.new.command, arguments = { details } } }
  end
  local options = {
    prompt = "pcheck",
    format_item = function(action)
      return action.title
    end,
  }
  vim.ui.select(actions, options, function(action)
    if action then
      pcheck.execute(action)
    end
  end)
end

function M.run(words)
  if #words == 0 then
    return menu()
  end
  local subcommand = subcommands[words[1]]
  if not subcommand then
    local known = table.concat(M.complete("", "Pcheck "), ", ")
    return vim.notify(('pcheck: unknown subcommand "%s"; expected %s'):format(words[1], known), vim.log.levels.ERROR)
  end
  local details = { confirm = subcommand.confirm }
  if subcommand.detail and #words > 1 then
    details[subcommand.detail] = table.concat(words, " ", 2)
  else
    details.prompt = subcommand.prompt
  end
  pcheck.execute({ command = subcommand.command, arguments = { details } })
end

function M.complete(typed, line)
  local name = line:match("^%s*%S+%s+(%S+)%s")
  local subcommand = subcommands[name]
  local choices = vim.tbl_keys(name and {} or subcommands)
  if subcommand and subcommand.complete then
    choices = subcommand.complete(pcheck.details() or {})
  end
  table.sort(choices)
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, typed)
  end, choices)
end

return M
