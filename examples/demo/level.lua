-- Makes boxes and rays from CSV files. examples/demo/README.md lists the columns.
local obb = require "obb"
local csv = require "examples.demo.csv"

local level = {}

local function column_set(names, aliases)
  for name in names:gmatch("%S+") do aliases[name] = name end
  return aliases
end

local BOX_COLUMNS = column_set(
  "name x y z width height depth hx hy hz angle radians degrees qx qy qz qw xx xy xz yx yy yz zx zy zz", {
    cx = "x", centerx = "x", centrex = "x", w = "width",
    cy = "y", centery = "y", centrey = "y", h = "height",
    cz = "z", centerz = "z", centrez = "z", d = "depth",
    ["angle(deg)"] = "degrees", ["angle(rad)"] = "radians",
  })
local RAY_COLUMNS = column_set("name ox oy oz dx dy dz length", {})
local TOTALS = {total = true, totals = true, sum = true, ["grand total"] = true}

-- The values of the first `count` of these columns; nil if the file has none of them.
local function vector(row, count, ...)
  local values, missing = {}, nil
  for index, key in ipairs {table.unpack({...}, 1, count)} do
    values[index], missing = row[key], missing or not row[key] and key
  end
  if next(values) == nil then return nil end
  if missing then error(("there is no column '%s'"):format(missing), 0) end
  return values
end

-- A column called only "angle" is in radians, as in obb. More than a full turn there suggests degrees.
local function read_angle(row)
  if row.angle and (row.radians or row.degrees) or row.radians and row.degrees then
    error("give only one of 'angle', 'radians' and 'degrees'", 0)
  end
  if row.angle and math.abs(row.angle) > 6.3 then
    error(("is the angle %g in degrees? Call its column 'degrees' or 'radians'"):format(row.angle), 0)
  end
  return row.angle or row.radians or row.degrees and math.rad(row.degrees)
end

local function make_box(row)
  local count = (row.z or row.depth or row.hz) and 3 or 2
  local fields = {
    center = vector(row, count, "x", "y", "z") or error("there are no columns 'x' and 'y' for the centre", 0),
    size = vector(row, count, "width", "height", "depth"),
    half = vector(row, count, "hx", "hy", "hz"),
    angle = read_angle(row),
    quaternion = vector(row, 4, "qx", "qy", "qz", "qw"),
  }
  if not (fields.size or fields.half) then error("there are no columns 'width' and 'height', or 'hx' and 'hy'", 0) end
  local axes = count == 3 and vector(row, 9, "xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz")
    or count == 2 and vector(row, 4, "xx", "xy", "yx", "yy")
  if axes then
    fields.axes = {}
    for axis = 1, count do fields.axes[axis] = {table.unpack(axes, (axis - 1) * count + 1, axis * count)} end
  end
  return obb.OBB(fields):setUserData(row.name)
end

local function make_ray(row)
  local count = (row.oz or row.dz) and 3 or 2
  local origin, direction = vector(row, count, "ox", "oy", "oz"), vector(row, count, "dx", "dy", "dz")
  return obb.Ray {origin = origin, direction = direction, length = row.length}
end

local function read(path, columns, example_header, make)
  local rows, warnings = csv.read(path, columns, example_header)
  local made = {}
  for index, row in ipairs(rows) do
    row.name = row.name or "box " .. index
    if TOTALS[row.name:lower()] then
      warnings[#warnings + 1] = ("%s: reading the row '%s' as a box"):format(row.place, row.name)
    end
    local ok, result = pcall(make, row)
    if not ok then csv.fail(row.place, "%s", (result:gsub("^.-%.lua:%d+: ", ""))) end
    made[index] = result
  end
  return made, warnings
end

--- Returns the boxes, each with its name as user data, and a list of warnings.
function level.boxes(path) return read(path, BOX_COLUMNS, "name,x,y,width,height,degrees", make_box) end

--- Returns the rays, and a list of warnings.
function level.rays(path) return read(path, RAY_COLUMNS, "ox,oy,dx,dy", make_ray) end

return level
