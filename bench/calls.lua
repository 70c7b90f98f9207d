-- Every query and setter, as the text of a call. `a` and `b` are shapes, and in a world `b` stands free. `{p}` is a
-- point, `{d}` a displacement and `{r}` an angle or a quaternion.
local calls = {}

---@class bench.Call
---@field [1] string
---@field kinds? string those that have it, unless all do
---@field is_corrected? boolean its results are not those of the last release, so the two are not raced

calls.kinds = {
  [2] = {"OBB", "Polygon", "Circle", "Capsule"},
  [3] = {"OBB", "Hull", "Sphere", "Capsule"},
}

---@type bench.Call[]
calls.couples = {
  {"a:collides(b)"},
  {"a:penetration(b)"},
  {"a:contacts(b, out)"},
  {"a:distance(b)"},
  {"a:sweep(b, {d})"},
}

---@type string[] the names of those
calls.queries = {}
for i, call in ipairs(calls.couples) do
  calls.queries[i] = call[1]:match(":(%a+)")
end

---@type bench.Call[]
calls.shapes = {
  {"a:collides(ray)"},
  {"a:raycast(ray)"},
  {"a:contains({p})"},
  {"a:closestPoint({p})"},
  {"a:project({d})"},
  {"a:getBounds()"},
  {"a:getPosition()"},
  {"a:getPoints(out)", kinds = "OBB2 Polygon2 OBB3 Hull3"},
  {"a:getTriangles(out)", kinds = "Hull3"},
  {"a:getEnds()", kinds = "Capsule2 Capsule3"},
  {"a:setPosition({p})"},
  {"a:translate({d})"},
  {"a:setAngle({r})", kinds = "OBB2 Polygon2 Circle2 Capsule2"},
  {"a:setQuaternion({r})", kinds = "OBB3 Hull3 Sphere3 Capsule3"},
  {"a:setEuler({d})", kinds = "OBB3 Hull3 Sphere3 Capsule3"},
  {"a:rotate(s)", kinds = "OBB2 Polygon2 Circle2 Capsule2"},
  {"a:rotate(s, {d})", kinds = "OBB3 Hull3 Sphere3 Capsule3"},
  {"a:setPose({p}, {r})"},
  {"a:setScale(s)"},
  {"a:setOffset({d})"},
  {"a:setSize({p})", kinds = "OBB2 OBB3"},
  {"a:setRadius(s)", kinds = "Circle2 Capsule2 Sphere3 Capsule3"},
  {"a:setLength(s)", kinds = "Capsule2 Capsule3"},
  {"a:setLayers(i)"},
  {"a:setUserData(b)"},
}

---@type bench.Call[]
calls.worlds = {
  {"world:query(a, nil, out)"},
  {"world:query(a, filter, out)"},
  {"world:query(a, keep, out)"},
  {"world:queryPoint({p}, nil, out)"},
  {"world:collides(a)"},
  {"world:overlaps(a)"},
  {"world:collides(ray)"},
  {"world:raycast(ray)"},
  {"world:raycast(ray, filter)"},
  {"world:raycast(ray, keep)"},
  {"world:raycastAll(ray, nil, out)"},
  {"world:sweep(b, {d})"},
  {"world:testMove(b, {d}, nil, hits)"},
  {"world:testMove(a, {d}, nil, hits)", is_corrected = true},
  {"world:remove(world:add(a))"},
}

---@param query string
---@return bench.Call
function calls.couple(query)
  for i, name in ipairs(calls.queries) do
    if name == query then
      return calls.couples[i]
    end
  end
  error("no query is called " .. query)
end

---@param call bench.Call
---@return string the call as the manual writes it
function calls.label(call)
  return "`" .. call[1]:gsub("{(%a)}", "%1…") .. "`"
end

---@param call bench.Call
---@param kind string
---@param dimensions integer
---@return boolean
function calls.applies(call, kind, dimensions)
  return not call.kinds or call.kinds:find(kind .. dimensions, 1, true) ~= nil
end

return calls
