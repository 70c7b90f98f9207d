-- One Lua entrant of a contest, under any Lua or as a LÖVE game. Its arguments are its job, as key=value. It replies
-- to each command on its input with one line, marked ">" to tell it from a library's chatter: to `round` with figures
-- as key=value, and to `answers` with the numbers by which its work is checked.

---@class bench.Job
---@field workload? string a module of bench/workloads
---@field library? string a module of bench/libraries; "obb" by default
---@field [string] any

---@alias bench.Figures table<string, number> the less the better

---@class bench.Workload
---@field round fun(): bench.Figures does the same work each time
---@field answers fun(): number[] of the last round

local function read_job()
  local job = {library = "obb"}
  for _, argument in ipairs(arg) do
    local key, value = argument:match("^(%w+)=(.*)$")
    if key then
      job[key] = tonumber(value) or value
    end
  end
  return job
end

local function serve()
  local job = read_job()
  if job.jit == "off" then
    require("jit").off() -- before obb is loaded, which then leaves out its fast path
  end
  local workload = require("bench.workloads." .. job.workload)(job, require("bench.libraries." .. job.library))
  for command in io.lines() do
    local words = {">"}
    if command == "round" then
      for name, value in pairs(workload.round()) do
        words[#words + 1] = ("%s=%g"):format(name, value)
      end
    else
      for _, value in ipairs(workload.answers()) do
        words[#words + 1] = ("%.17g"):format(value)
      end
    end
    io.write(table.concat(words, " "), "\n")
    io.flush()
  end
end

-- LÖVE would print an error on the standard output, where nobody would see it.
local served, message = xpcall(serve, debug.traceback)
if not served then
  io.stderr:write(message, "\n")
end
os.exit(served and 0 or 1)
