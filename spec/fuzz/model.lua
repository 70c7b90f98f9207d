-- obb.model on damaged OBJ text, and on faces with awkward corners.
local areas = require "spec.support.areas"
local check = require "spec.fuzz.support.check"
local host = require "spec.fuzz.host"
local input = require "spec.fuzz.support.input"
local model = require "obb.model"
local windings = require "spec.support.windings"

local WORDS = {"v", "f", "vn", "g", "surf", "#", "\\", "\n", "\r", "\r\n", " ", "/", "//", "-", ".", ",", "e", "0", "1",
  "-1", "99", "1e999", "nan", "\0", "\239\187\191"}

local function vertex(x, y, z)
  return ("v %.17g %.17g %.17g\n"):format(x, y, z)
end

local function sound_text()
  local count = input.integer(1, 12)
  local lines = input.list(count, function() return vertex(input.number(), input.number(), input.number()) end)
  local function corner() return input.pick {"", "-"} .. input.integer(1, count) .. input.pick {"", "/1", "//2"} end
  for _ = 1, input.integer(0, 4) do
    lines[#lines + 1] = "f " .. table.concat(input.list(input.integer(3, 9), corner), " ") .. "\n"
  end
  return table.concat(lines)
end

local function damaged(text)
  for _ = 1, input.integer(0, 3) do
    local cut = math.floor(#text * input.byte() / 255)
    local insert = input.one_in(4) and input.text(input.integer(0, 4)) or input.pick(WORDS)
    text = text:sub(1, cut) .. insert .. text:sub(cut + input.integer(1, 4))
  end
  return text
end

local function try_text(text)
  local is_read, points, indices = pcall(model.fromOBJ, text)
  if not is_read then
    local cause = points:match("to 'fromOBJ' %((.*)%)$") or ""
    return check.that(cause:find("^line %d+: ") or cause:find("^the "), "an error names a line", text, points)
  end
  check.that(#points % 3 == 0 and #indices % 3 == 0 and check.is_finite(points), "the lists are whole", text)
  for _, index in ipairs(indices) do
    check.that(index % 1 == 0 and index >= 1 and 3 * index <= #points, "an index names a vertex", text, indices)
  end
end

-- One face on a small grid, in the plane z = x, where its area is √2 times that of its outline.
local function try_face()
  local outline = input.list(2 * input.integer(4, 9), function() return input.integer(0, 4) end)
  local area, has_crossing = windings.area {outline}
  if not area or has_crossing then return end
  local text, face = "", "f"
  for i = 1, #outline / 2 do
    text, face = text .. vertex(outline[2 * i - 1], outline[2 * i], outline[2 * i - 1]), face .. " " .. i
  end
  local total = areas.total_area(model.fromOBJ(text .. face))
  check.that(math.abs(total - area * math.sqrt(2)) < 1e-6, "a face's triangles have its area", outline, total)
end

return function(bytes)
  input.start(bytes)
  try_face()
  local text = damaged(sound_text())
  host.trace()
  try_text(text)
  debug.sethook()
end
