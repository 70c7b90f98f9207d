-- What luaopen_obb gives a state that can read no files.
-- luacheck: globals dofile loadfile package

local function names(list)
  local found = {}
  for name in pairs(list) do found[#found + 1] = tostring(name) end
  table.sort(found)
  return table.concat(found, " ")
end

local function plays_a_game(new_scenario, host)
  for dimensions = 2, 3 do
    local scenario = new_scenario(dimensions, host)
    local game = scenario.new_game()
    for _, step in ipairs(scenario.steps) do
      step.run(game)
      scenario.check(game)
    end
    assert(table.concat(game.enters):find("1") and table.concat(game.enters) == table.concat(game.exits))
  end
end

local function map_of(layer)
  return {orientation = "orthogonal", width = 1, height = 1, tilewidth = 8, tileheight = 8, tilesets = {},
    layers = {layer}}
end

local function has_the_addons(obb)
  assert(rawget(obb, "tiled") == nil and obb.nothing == nil and obb.fast == nil and obb[1] == nil)
  local object = {shape = "rectangle", x = 10, y = 20, width = 4, height = 2, rotation = 0}
  local shapes = obb.tiled.shapes(map_of {type = "objectgroup", name = "walls", objects = {object}})
  assert(#shapes == 1 and shapes[1]:contains(13, 21) and not shapes[1]:contains(15, 21))
  assert(#select(2, obb.model.fromOBJ("v 0 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\nf 1 2 3 4")) == 6)
  assert(select(2, pcall(obb.draw.shape, shapes[1])):find("needs love.graphics", 1, true))
end

-- The one cell is empty. Only a state with `require` can find zlib.
local function asks_the_state_for_zlib(obb)
  local layer = {type = "tilelayer", name = "floor", width = 1, height = 1, encoding = "base64", compression = "zlib",
    data = "eJxjYGBgAAAABAAB"}
  local ok, message = pcall(obb.tiled.shapes, map_of(layer))
  assert(not ok and message:find("zlib"), message)
  if not package then return end
  package.loaded.zlib = {inflate = function() return function() return "\0\0\0\0", true end end}
  assert(#obb.tiled.shapes(map_of(layer)) == 0)
end

local function keeps_copies_apart(one, other)
  assert(type(getmetatable(one)) ~= "table" and not pcall(setmetatable, one, {}))
  local box = one.OBB(0, 0, 2, 2)
  one.OBB, one.Rect, one.tiled.shapes = nil, nil, nil
  assert(other.World():add(box):collides(other.OBB(2, 0, 2, 2)))
  has_the_addons(other)
end

-- The fast path's methods are written in Lua.
local function is_fast(obb)
  return (pcall(string.dump, obb.OBB(0, 0, 1, 1).collides))
end

local function hides_ffi(obb)
  for _, object in ipairs {obb.OBB(0, 0, 1, 1), obb.Ray(0, 0, 1, 0), obb.World()} do
    for name, method in pairs(debug.getmetatable(object).__index) do
      local environment = getfenv(method)
      assert(environment == _G or next(environment) == nil and not getmetatable(environment), name)
    end
  end
end

return function(libraries, new_scenario, host)
  dofile, loadfile = nil, nil
  if libraries == "all" then
    package.path, package.cpath = "", ""
  else
    assert(not (require or package or io or debug or jit))
  end
  local globals = names(_G)
  local obb = host.open()
  assert(is_fast(obb) == (jit ~= nil))
  if jit then hides_ffi(obb) end
  plays_a_game(new_scenario, host)
  has_the_addons(obb)
  asks_the_state_for_zlib(obb)
  keeps_copies_apart(obb, host.open())
  assert(names(_G) == globals, "obb made a global")
  print(("%s with %s libraries: passed"):format(jit and jit.version or _VERSION, libraries))
end
