-- Runs entrants against one another. Each has a process of its own, so that they share no heap and no compiled
-- traces, and they take turns, so that a slow spell of the machine falls on all of them.
local meshes = require "bench.meshes"
local scenes = require "bench.scenes"
local specimens = require "bench.specimens"

local MAX_CRASHES = 20
local CHECKED_CASES = 256

local contest = {}

---@class bench.Host
---@field language string
---@field command string
---@field is_native? boolean it is sent its scene, which a Lua worker makes for itself

---@class bench.Entrant: bench.Job what it adds to the job of its contest
---@field host? bench.Host
---@field turns? integer fewer than the others, for a slow one
---@field rounds? integer how many make one turn; 1 by default

---@class bench.Result
---@field answers number[]
---@field [string] number the least of each figure

local function native(program, language)
  local command = ("%s/bench/%s"):format(os.getenv("BUILD") or "build", program)
  return {language = language, command = command, is_native = true}
end

contest.LUA = {language = "Lua 5.4", command = "scripts/run lua5.4 bench/worker/main.lua"}
contest.LUAJIT = {language = "LuaJIT", command = "scripts/run luajit bench/worker/main.lua"}
contest.LOVE = {language = "LÖVE", command = "scripts/run love bench/worker"}
contest.LOVE_NO_JIT = {language = "LÖVE, JIT off", command = contest.LOVE.command .. " jit=off"}
contest.EMBREE, contest.BULLET = native("embree", "C"), native("bullet", "C++")
contest.BOX2D, contest.BULLET_QUERIES = native("box2d", "C++"), native("bullet-queries", "C++")
contest.EMBREE_MESH, contest.BULLET_MESH = native("embree-mesh", "C"), native("bullet-mesh", "C++")
contest.BULLET_WALK = native("bullet-walk", "C++")
contest.CHIPMUNK = native("chipmunk", "C")

contest.turns = 5

---@type integer? with this, only the answers matter: scenes are cut down to this many boxes, and played once
contest.largest = nil

---@type table<string, true> the optional peers that were not found
contest.absent = {}

---@param count? integer how many couples of shapes a query is to be tried on, unless the usual number
---@return integer? count fewer when only the answers matter
function contest.cases(count)
  return contest.largest and math.min(count or CHECKED_CASES, CHECKED_CASES) or count
end

local function quoted(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

local function command_line(host, job)
  local words = {host.command}
  for key, value in pairs(job) do
    if key ~= "host" then
      words[#words + 1] = quoted(("%s=%s"):format(key, value))
    end
  end
  return table.concat(words, " ")
end

local function write_records(stream, columns, names)
  for i = 1, columns.count do
    for name in names:gmatch("%S+") do
      stream:write(string.pack("d", columns[name] and columns[name][i] or 0))
    end
  end
end

-- These are in the layouts of native/peer.h.
local function write_scene(stream, job, scene, rays)
  stream:write(string.pack("ddd", scene.count, rays.count, job.frames or 0))
  write_records(stream, scene, "x y z w h d qx qy qz qw vx vy vz angle spin")
  write_records(stream, rays, "x y z dx dy dz length")
end

local function write_form(stream, form)
  stream:write(string.pack("dddd", #form.corners, table.unpack(form.radius)))
  for _, corner in ipairs(form.corners) do
    stream:write(string.pack("ddd", table.unpack(corner)))
  end
end

local function write_mesh(stream, mesh)
  stream:write(string.pack("dddd", #mesh.points // 3, mesh.count, mesh.radius, mesh.length))
  for _, coordinate in ipairs(mesh.points) do
    stream:write(string.pack("f", coordinate))
  end
  for _, index in ipairs(mesh.indices) do
    stream:write(string.pack("i", index - 1))
  end
end

local function write_input(stream, job)
  if job.workload == "query" then
    write_scene(stream, job, specimens.scene(job))
    write_form(stream, specimens.form(job.first, job.corners))
    write_form(stream, specimens.form(job.second or job.first, job.corners))
  elseif job.workload:match("^mesh_") then
    local mesh = meshes.of(job)
    write_scene(stream, job, {count = 0}, job.legs and meshes.legs(job, mesh) or meshes.casts(job, mesh))
    write_mesh(stream, mesh)
  else
    local scene = scenes.of(job)
    write_scene(stream, job, scene, scenes.rays(scene, job.rays or 0))
  end
end

-- A pipe from io.popen goes one way, so the replies come back through a named one.
local function start(job)
  local pipe, command = os.tmpname(), command_line(job.host, job)
  assert(os.remove(pipe) and os.execute("mkfifo " .. quoted(pipe)))
  local commands = assert(io.popen(("%s > %s"):format(command, quoted(pipe)), "w"))
  local replies = assert(io.open(pipe))
  os.remove(pipe)
  if job.host.is_native then
    write_input(commands, job)
  end
  return {command = command, commands = commands, replies = replies, job = job, result = {}}
end

local function ask(process, command)
  process.commands:write(command, "\n")
  process.commands:flush()
  for line in process.replies:lines() do
    if line:sub(1, 2) == "> " then
      return line:sub(3)
    end
  end
  -- Debian 12's LuaJIT now and then miscompiles one of slick's loops, and crashes. obb is not in that process.
  process.crashes = (process.crashes or 0) + 1
  if process.job.library ~= "slick" or process.crashes > MAX_CRASHES then
    error("no reply from " .. process.command, 0)
  end
  process.commands:close()
  process.replies:close()
  local again = start(process.job)
  process.commands, process.replies = again.commands, again.replies
  ask(process, "round") -- to warm it up, and so that it has answers
  return ask(process, command)
end

local function play_round(process)
  for name, value in ask(process, "round"):gmatch("(%w+)=(%S+)") do
    process.result[name] = math.min(process.result[name] or math.huge, tonumber(value) --[[@as number]])
  end
end

local function finish(process)
  local answers = {}
  for value in ask(process, "answers"):gmatch("%S+") do
    answers[#answers + 1] = tonumber(value) or error(value .. " among the answers of " .. process.command, 0)
  end
  assert(process.commands:close())
  process.replies:close()
  process.result.answers = answers
  return process.result
end

local function merged(job, entrant)
  local whole = {}
  for _, part in ipairs {job, entrant} do
    for key, value in pairs(part) do
      whole[key] = value
    end
  end
  if contest.largest then
    whole.count, whole.turns, whole.rounds = whole.count and math.min(whole.count, contest.largest), 1, 1
  end
  return whole
end

---@param job bench.Job what all have in common
---@param entrants bench.Entrant[]
---@return bench.Result ... in the entrants' order
function contest.run(job, entrants)
  local processes, results = {}, {}
  for turn = 1, contest.turns do
    for i, entrant in ipairs(entrants) do
      processes[i] = processes[i] or start(merged(job, entrant))
      if turn <= (processes[i].job.turns or turn) then
        for _ = 1, processes[i].job.rounds or 1 do
          play_round(processes[i])
        end
      end
    end
  end
  for i, process in ipairs(processes) do
    results[i] = finish(process)
  end
  return table.unpack(results)
end

return contest
