-- The fast function of `setMatrix`. It has no loop, so that it compiles in line.
local rawget, select, type = rawget, select, type

local IS_IN_ROWS = {rows = 1, columns = 0}

--- Four entries from the one at `first`. The first result is false unless all are numbers.
---@param matrix table
---@param first integer
---@return number|false, number, number, number
local function read_four(matrix, first)
  local a, b = rawget(matrix, first), rawget(matrix, first + 1)
  local c, d = rawget(matrix, first + 2), rawget(matrix, first + 3)
  return type(a) == "number" and type(b) == "number" and type(c) == "number" and type(d) == "number" and a, b, c, d
end

---@type obb.fast.Maker
return function(method, library)
  local run, slow, selves, getmetatable = method.run, method.slow, method.selves, library.getmetatable
  local call, numbers, list = library.call, library.numbers, library.list

  --- Every entry is read before any is stored, so that no branch comes between the stores and the operation.
  local function attempt(shape, matrix, order)
    local is_in_rows = IS_IN_ROWS[order]
    if not (is_in_rows and selves[getmetatable(shape)] and type(matrix) == "table") then return -1 end
    local a1, a2, a3, a4 = read_four(matrix, 1)
    local b1, b2, b3, b4 = read_four(matrix, 5)
    local c1, c2, c3, c4 = read_four(matrix, 9)
    local d1, d2, d3, d4 = read_four(matrix, 13)
    if not (a1 and b1 and c1 and d1) or rawget(matrix, 17) ~= nil then return -1 end
    list[0], list[1], list[2], list[3], list[4], list[5], list[6], list[7] = a1, a2, a3, a4, b1, b2, b3, b4
    list[8], list[9], list[10], list[11], list[12], list[13], list[14], list[15] = c1, c2, c3, c4, d1, d2, d3, d4
    numbers[0] = is_in_rows
    return (run(shape, nil, call))
  end

  return function(shape, matrix, order, ...)
    if select("#", ...) == 0 and attempt(shape, matrix, order) >= 0 then return shape end
    return slow(shape, matrix, order, ...)
  end
end
