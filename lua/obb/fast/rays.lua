-- The fast function of `raycastEach`. src/lua/world/rays.h says what its operation takes and gives.
local next, rawget, rawset, select, type = next, rawget, rawset, select, type

---@param library obb.fast.Library
---@param dimensions integer
---@return table? metatable
local function ray_metatable(library, dimensions)
  for _, method in next, library.methods do
    if method.name == "setTo" and method.dimensions == dimensions then return method.usual_self end
  end
end

---@type obb.fast.Maker
return function(method, library, helpers)
  local run, slow, selves, getmetatable = method.run, method.slow, method.selves, library.getmetatable
  local call, numbers, list, addresses = library.call, library.numbers, library.list, library.addresses
  local anchors, read_filter, trim = library.anchors, helpers.read_filter, helpers.trim
  local AT_ONCE, ANCHOR_SHAPES = library.constants.RAYS_AT_ONCE, library.constants.ANCHOR_SHAPES
  local RAY = ray_metatable(library, method.dimensions)
  -- Keeps the rays alive while their addresses are stored, in case a finalizer changes their list.
  local held = {} -- luacheck: ignore 241

  --- The length of a list of rays and nothing else; or nil, also if `next` does not give them in order.
  --- It is no `for` loop, since some builds of LuaJIT 2.1 can spin for ever in a compiled one over `next`.
  local function count_rays(rays)
    local count, key, ray = 0, next(rays)
    while key == count + 1 and getmetatable(ray) == RAY do count, key, ray = count + 1, next(rays, key) end
    return key == nil and count or nil
  end

  local function cast_some(world, rays, filter, done, count)
    local clock, listed = call.clock, 0
    for i = 1, count do
      local ray = rawget(rays, done + i)
      if getmetatable(ray) ~= RAY then break end
      held[i], addresses[i - 1], listed = ray, ray, i
    end
    local outcome = -1
    if listed == count and (filter == nil or read_filter(filter)) then
      if filter == nil then call.filter = 0 end
      numbers[0], numbers[1] = count, clock
      outcome = run(world, nil, call)
    end
    for i = 1, listed do held[i] = false end
    return outcome > 0 and clock + 1
  end

  --- A finalizer may overwrite the list meanwhile, with anything.
  local function fill(by_slot, shapes, distances, done, count)
    for i = 1, count do
      local shape = by_slot[list[2 * i - 2] + 1] or false
      rawset(shapes, done + i, shape)
      rawset(distances, done + i, shape and list[2 * i - 1])
    end
  end

  local function attempt(world, rays, filter, shapes, distances)
    local anchor = selves[getmetatable(world)] and anchors[world]
    if not anchor or type(rays) ~= "table" or type(filter) == "function" then return end
    if shapes == nil then shapes = {} end
    if distances == nil then distances = {} end
    if type(shapes) ~= "table" or type(distances) ~= "table" then return end
    if shapes == distances or shapes == rays or distances == rays or shapes == filter or distances == filter then
      return
    end
    local total = count_rays(rays)
    if not total or total == 0 then return end
    for done = 0, total - 1, AT_ONCE do
      local count = total - done < AT_ONCE and total - done or AT_ONCE
      local clock = cast_some(world, rays, filter, done, count)
      if not clock then return end
      fill(anchor[ANCHOR_SHAPES], shapes, distances, done, count)
      if call.clock ~= clock then return end
    end
    trim(shapes, total)
    trim(distances, total)
    return shapes, distances
  end

  return function(world, rays, filter, shapes, distances, ...)
    if select("#", ...) == 0 then
      local found, how_far = attempt(world, rays, filter, shapes, distances)
      if found then return found, how_far end
    end
    return slow(world, rays, filter, shapes, distances, ...)
  end
end
