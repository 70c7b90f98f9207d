-- Puts a foreign userdata where each of obb's objects was, and offers it to obb.

-- Returns the userdata, and the address as a light userdata.
local function haunt(host, make, metatable)
  local address, size = coroutine.wrap(function() return host.locate(make()) end)()
  for _ = 1, 3 do collectgarbage() end
  local held = {}
  for i = 1, 1000 do
    held[i] = host.stranger(size, metatable)
    if host.locate(held[i]) == address then return held[i], address end
  end
  error("the object's memory was not reused, so nothing was tested")
end

local function check_refused(host, obb, ghost)
  local world, circle, ray = obb.World(), obb.Circle(0, 0, 1), obb.Ray(0, 0, 1, 0)
  assert(obb.type(ghost) == nil and host.copy(ghost) == nil)
  for _, call in ipairs {
    {world.add, world, ghost}, {world.raycast, world, ghost}, {world.query, world, circle, {ignore = ghost}},
    {world.getShapes, ghost}, {circle.collides, circle, ghost}, {circle.collides, ghost, circle},
    {circle.raycast, circle, ghost}, {circle.penetration, ghost, ghost}, {circle.getPosition, ghost},
    {ray.getOrigin, ghost}, {host.cast, ghost, 0, 0},
  } do
    local ok, message = pcall(call[1], call[2], call[3], call[4])
    assert(not ok and message:find("expected"), message)
  end
end

return function(host)
  local obb = host.open()
  for _, make in ipairs {
    function() return obb.Circle(0, 0, 1) end, function() return obb.OBB(0, 0, 0, 1, 1, 1) end,
    function() return obb.Ray(0, 0, 1, 0) end, obb.World,
  } do
    for _, metatable in ipairs {false, {}} do
      local ghost, address = haunt(host, make, metatable or nil)
      check_refused(host, obb, ghost)
      check_refused(host, obb, address)
    end
  end
  check_refused(host, obb, host.stranger(0, {}))
  print(("%s refuses strangers: passed"):format(jit and jit.version or _VERSION))
end
