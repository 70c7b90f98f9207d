-- Plays examples/host with its two useful mods and one unruly mod at a time. The game must end as it does without
-- that mod. Usage: lua5.4 spec/hosts/unruly.lua HOST
local shell = require "spec.support.shell"

local host = assert(arg[1])

local function in_hook(event, code)
  return ("world:on(%q, function(a, b) %s end, {priority = 9})"):format(event, code)
end

local SPIN = "while true do end"
local STEPS, MEMORY, ANY_BUDGET = "over its instruction budget", "over its memory budget", "over its %a+ budget"
local MISSING = "a nil value"

-- A sequence of 4 whose border is at 2^40.
local SPARSE = "local t = {1, 1, 1, 1, [5] = 1"
for power = 40, 3, -1 do SPARSE = SPARSE .. (", [%d] = 1"):format(1 << power) end
SPARSE = SPARSE .. "} assert(#t > 1e9) "

-- Each is a mod, and a pattern for why it is unloaded, or false if it may stay.
local cases = {
  {SPIN, STEPS},
  {in_hook("enter", SPIN), STEPS},
  {in_hook("respond", SPIN), STEPS},
  {in_hook("stay", "for _ = 1, 150000 do end"):rep(3, " "), STEPS},
  {in_hook("enter", "while true do pcall(function() " .. SPIN .. " end) end"), STEPS},
  {in_hook("enter", "return pcall(function() " .. SPIN .. " end)"), STEPS},
  {"local function f() while true do pcall(f) end end f()", ANY_BUDGET},
  {"local function f() return 1 + f() end f()", MEMORY},
  {"local x <close> = setmetatable({}, {__close = function() " .. SPIN .. " end}) " .. SPIN, STEPS},
  {"while true do pcall(world.query, world, obb.Circle(0, 0, 999), function() " .. SPIN .. " end) end", STEPS},
  {"while true do print('spam') end", STEPS},

  {"local s = 'x' while true do s = s .. s end", MEMORY},
  {"local s = ('x'):rep(1 << 30)", MEMORY},
  {"local all = {} " .. in_hook("stay", "all[#all + 1] = ('x'):rep(200000)"), MEMORY},
  {"local all = {} while true do all[#all + 1] = obb.Circle(0, 0, 1) end", MEMORY},
  {in_hook("stay", "for i = 1, 3000 do local _ = {i, i, i} end local _ = ('x'):rep(9000)"), false},

  {"local s = ('x'):rep(250000) while true do local _ = s:upper() end", ANY_BUDGET},
  {"local a, b = ('\\0'):rep(250000), ('\\0'):rep(250000) while a <= b do end", ANY_BUDGET},
  {"local t, s = {}, ('\\0'):rep(250000) for i = 1, 8000 do t[i] = s end table.sort(t)", ANY_BUDGET},
  {"local t = {} for i = 1, 5000 do t[2 * i - 1], t[2 * i] = i, i % 2 + 1 end t[#t + 1], t[#t + 2] = 0, 0 " ..
    "while true do pcall(obb.decompose, t) pcall(obb.fit, t) end", ANY_BUDGET},
  {"local t = {} for i = 1, 200 do t[i] = {i, i * i, i * i * i} end while true do pcall(obb.Hull, t) end", ANY_BUDGET},
  {"obb.Hull {setmetatable({}, {__index = function() " .. SPIN .. " end})}", STEPS},
  {"assert((''):rep(1 << 60) == '' and string.rep('', 1 << 60, '') == '')", false},
  {"local _ = ('a'):rep(99):find(('a*'):rep(99) .. 'b')", MISSING},
  {SPARSE .. "table.insert(t, 1, 1)", ANY_BUDGET},
  {SPARSE .. "table.remove(t, 1)", ANY_BUDGET},
  {SPARSE .. "world:getShapes(t)", false},
  {"table.concat(setmetatable({}, {__index = type}), '', 1, 1 << 60)", ANY_BUDGET},

  {"setmetatable({}, {__gc = function() " .. SPIN .. " end})", "cannot use __gc"},
  {"local m = {} setmetatable({}, m) m.__gc = function() " .. SPIN .. " end", false},
  {"coroutine.wrap(function() " .. SPIN .. " end)()", MISSING},
  {"xpcall(error, function() " .. SPIN .. " end)", MISSING},
  {"assert(not (io or os or debug or require or load or loadfile or dofile or getmetatable or collectgarbage))", false},
  {"\27Lua", "binary chunk"},
  {"not Lua", "unexpected symbol"},

  {in_hook("enter", "error('oops')"), "unruly.lua:1: oops"},
  {in_hook("enter", "error(setmetatable({}, {__tostring = function() " .. SPIN .. " end}))"), "raised a table"},
  {in_hook("respond", "return 'sideways'"), "sideways"},
  {in_hook("respond", "return setmetatable({}, {__tostring = function() " .. SPIN .. " end})"), "table"},
  {"world:add(obb.OBB(200, 0, 4, 100)) " .. in_hook("enter", "error('oops')"), "hooks: 1, shapes: 1"},
  {"world:on('enter', function(a) error(a) end, {owner = 'coins'})", "raised a userdata"},

  {"for _, v in ipairs {'coins', 'ghost', 0, 1, 2, 3, 4, world} do assert(world:off(v) == 0) end", false},
  {"for _, s in ipairs(world:getShapes()) do assert(not world:remove(s)) pcall(world.add, world, s) end error('bye')",
    "shapes: 0%): .*bye"},
  {"world:on('error', print)", "cannot hook errors"},
  {"world:clear()", MISSING},
  {in_hook("enter", "world:update()"), MISSING},
  {"while true do world:add(obb.Circle(0, 900, 1)) end", "no room for another shape"},
  {"while true do world:on('stay', type) end", "no room for another hook"},
  {"local t = {} for i = 1, 17 do t[i] = {math.cos(i / 3), math.sin(i / 3)} end world:add(obb.Polygon(t))", "corners"},
  {"assert(not (obb.Compound or obb.Grid or obb.Mesh) and obb.fromTable(obb.Circle(0, 0, 1):toTable()))", false},
  {"local t = obb.OBB(0, 0, 1, 1):toTable() t.format, t.type, t.pivot = 2, 'Grid', nil " ..
    "t.counts, t.cells, t.tiles = {1, 1}, {1}, {} obb.fromTable(t)", "shapes with parts"},
  {"for _, t in ipairs {obb, world, layers, string, table, math} do for k in pairs(t) do t[k] = nil end end", false},
  {"local t = {3, 1} table.insert(t, 2) table.insert(t, 1, 9) table.sort(t) " ..
    "assert(table.remove(t, 1) == 1 and table.remove(t) == 9 and table.concat(t) == '23')", false},
}

local folder = shell.run("mktemp -d"):match("[^\n]+")
shell.run(("cp examples/host/mods/coins.lua examples/host/mods/ghost.lua '%s'"):format(folder))

local function play(source)
  shell.write(folder .. "/an_unruly.lua", source) -- loads first
  local reason, rest = false, {}
  for line in shell.run(("timeout 30 '%s' '%s'"):format(host, folder)):gmatch("[^\n]+") do
    if line:find("^%[game%] unloaded an_unruly") then
      reason = line
    elseif not line:find("^%[an_unruly%]") then
      rest[#rest + 1] = line
    end
  end
  return table.concat(rest, "\n"), reason
end

local undisturbed, failures = play(""), 0
assert(undisturbed:find("coin 3 of 3") and undisturbed:find("at the exit"), undisturbed)
for _, case in ipairs(cases) do
  local source, expected = case[1], case[2]
  local ok, output, reason = pcall(play, source)
  if not (ok and output == undisturbed and (reason == expected or reason and expected and reason:find(expected))) then
    failures = failures + 1
    print(("FAILED: %s\nexpected: %s\nactual: %s\n%s\n"):format(source, expected, reason, output))
  end
end

-- Shapes are shared, so a mod can spoil the game. It still cannot stop it.
assert(play(in_hook("stay", "a:setPosition(1e15, 0)")):find("the player ends at"))

shell.run(("rm -r '%s'"):format(folder))
print(("%d of %d unruly mods were contained"):format(#cases - failures, #cases))
os.exit(failures == 0)
