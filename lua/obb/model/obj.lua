-- Reads the vertices and faces of a Wavefront OBJ file. Every pattern here takes time in proportion to its subject.

local root = (...):match("^(.*)[./]model%.obj$")
local faces = require(root .. ".model.faces")

local obj = {}

local MAX_COORDINATE = 1e15
local NOT_DECIMAL = "[^%d.eE+-]" -- tonumber takes more, and not the same on every Lua

-- A file so far is its `points`, and its faces: their `corners` end to end, and the `sizes` and `lines` of each.
-- The readers of statements return the cause of a failure, or nothing.

local function quote(word)
  return "'" .. word:sub(1, 40):gsub("[^ -~]", "?") .. (#word > 40 and "...'" or "'")
end

-- A weight or a colour may follow the coordinates.
local function read_vertex(file, words)
  local points, count = file.points, 0
  for word in words do
    local number = not word:find(NOT_DECIMAL) and tonumber(word)
    count = count + 1
    if not number then
      return quote(word) .. " is not a number" .. (word:find("^[+-]?%d+,%d+$") and "; use a decimal point" or "")
    elseif count <= 3 then
      number = number + 0.0
      if math.abs(number) > MAX_COORDINATE then
        return quote(word) .. " is beyond ±1e15"
      end
      points[#points + 1] = number
    end
  end
  if count < 3 then
    return ("a vertex needs 3 coordinates, not %d"):format(count)
  end
end

-- Some exporters write a loose edge as a face of two corners.
local function read_face(file, words, line)
  local corners, size, known = file.corners, 0, math.floor(#file.points / 3)
  for word in words do
    local digits, rest = word:match("^([+-]?%d+)(.*)")
    if not digits or rest ~= "" and not rest:find("^/[/%d+-]*$") then
      return quote(word) .. " is not an index"
    end
    local index = tonumber(digits)
    if index == 0 or index < -known then
      return ("there is no vertex %s; they count from 1, or back from -1"):format(quote(digits))
    end
    size = size + 1
    corners[#corners + 1] = index < 0 and known + 1 + index or index
  end
  if size < 2 then
    return ("a face needs 3 corners, not %d"):format(size)
  end
  file.sizes[#file.sizes + 1], file.lines[#file.lines + 1] = size, line
end

local function read_statement(file, statement, line)
  local words = statement:gmatch("%S+")
  local keyword = words()
  if keyword == "v" then
    return read_vertex(file, words)
  elseif keyword == "f" or keyword == "fo" then
    return read_face(file, words, line)
  elseif keyword == "surf" then
    return "a free-form surface has no faces; export it as a polygon mesh"
  elseif keyword and keyword ~= "curv2" and keyword:find("[^a-zA-Z_]") then
    return quote(keyword) .. " is not a statement of OBJ, in ASCII or UTF-8"
  end
end

-- Microsoft's C library prints a NaN as 1.#QNAN, which must not pass for 1 and a comment.
local function without_comment(line)
  local start = line:find("#", 1, true)
  return start and line:sub(start - 1, start - 1) ~= "." and line:sub(1, start - 1) or line
end

-- Returns the line and the cause of a failure, or nothing. A backslash at the end of a line continues it.
local function read_lines(file, text)
  local number, held = 0, {}
  for whole in (text .. "\n\n"):gmatch("([^\r\n]*)\r?\n?") do
    local line = without_comment(whole)
    local backslash = line:find("\\", 1, true) and line:find("\\%s*$")
    number = number + 1
    if backslash then
      held[#held + 1] = line:sub(1, backslash - 1)
    else
      local first = number - #held
      if #held > 0 then
        line, held = table.concat(held, " ") .. " " .. line, {}
      end
      local cause = read_statement(file, line, first)
      if cause then
        return first, cause
      end
    end
  end
end

-- The same. It comes last since a face may name a vertex that follows it.
local function cut_faces(file, indices)
  local count, first = #file.points / 3, 0
  for face, size in ipairs(file.sizes) do
    local corners = {}
    for i = 1, size do
      corners[i] = file.corners[first + i]
      if corners[i] > count then
        return file.lines[face], ("there is no vertex %.14g; the file has %d"):format(corners[i], count)
      end
    end
    first = first + size
    local cause = faces.triangulate(file.points, corners, indices)
    if cause then
      return file.lines[face], cause
    end
  end
end

---@param text any
---@return number[]? points
---@return integer[]|string indices or the cause of a failure
function obj.read(text)
  if type(text) ~= "string" then
    return nil, "string expected, got " .. type(text)
  end
  local file, indices = {points = {}, corners = {}, sizes = {}, lines = {}}, {}
  local line, cause = read_lines(file, (text:gsub("^\239\187\191", "")))
  if not line then
    line, cause = cut_faces(file, indices)
  end
  if #file.points == 0 and not text:find("[\r\n]") and text:lower():find("%.obj$") then
    return nil, "the file's text is expected, not its name"
  elseif line then
    return nil, ("line %d: %s"):format(line, cause)
  elseif #file.points == 0 then
    return nil, "the text has no vertices"
  end
  return file.points, indices
end

return obj
