if _VERSION ~= "Lua 5.4" then return end -- the only Lua that the demo runs on

local expect = require "spec.support.expect"
local level = require "examples.demo.level"

local function with_file(text, use)
  local path = os.tmpname()
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
  local results = table.pack(pcall(use, path))
  os.remove(path)
  if not results[1] then error((results[2]:gsub(path:gsub("%p", "%%%0"), "file")), 0) end
  return table.unpack(results, 2, results.n)
end

local function boxes(text) return with_file(text, level.boxes) end

local function demo(...)
  local lines = {}
  local environment = setmetatable({print = function(line) lines[#lines + 1] = line end}, {__index = _G})
  assert(loadfile("examples/demo/demo.lua", "t", environment))(...)
  return lines
end

local function utf16(text, format)
  return (text:gsub(utf8.charpattern, function(character) return format:pack(utf8.codepoint(character)) end))
end

describe("the demo", function()
  it("prints collisions and ray hits", function()
    local lines = with_file("name,x,y,w,h\nleft,0,0,4,2\nright,3,0,4,6\n", demo)
    assert.same({
      "Collisions",
      "  left and right: depth 1, normal (-1, 0)",
      "Rays",
      "  from (-3, 0) along (1, 0): left at (-2, 0), distance 1, normal (-1, 0)",
      "  from (6, 0) along (-1, 0): right at (5, 0), distance 1, normal (1, 0)",
      "  from (1.5, -4) along (0, 1): right at (1.5, -3), distance 1, normal (0, -1)",
      "  from (1.5, 4) along (0, -1): right at (1.5, 3), distance 1, normal (0, 1)",
      "2D boxes: 2. Colliding pairs: 1. Rays that hit: 4 of 4.",
    }, lines)
  end)

  it("casts the rays of a second file", function()
    local lines = with_file("x,y,z,w,h,d\n5,0,0,2,2,2", function(level_path)
      return with_file("ox,oy,oz,dx,dy,dz,length\n0,0,0,2,0,0,9\n0,0,0,2,0,0,3", function(rays_path)
        return demo(level_path, rays_path)
      end)
    end)
    assert.equal("  from (0, 0, 0) along (1, 0, 0): box 1 at (4, 0, 0), distance 4, normal (-1, 0, 0)", lines[3])
    assert.equal("  from (0, 0, 0) along (1, 0, 0): nothing", lines[4])
  end)
end)

describe("the demo's reader", function()
  local PLAIN = "name,x,y,width,height,degrees\nbéam,1.5,-2,4,2,90\n"

  for form, text in pairs {
    ["plain text"] = PLAIN,
    ["Windows line ends and a byte order mark"] = "\239\187\191" .. PLAIN:gsub("\n", "\r\n"),
    ["old Mac line ends"] = PLAIN:gsub("\n", "\r"),
    ["Latin-1"] = PLAIN:gsub("é", "\233"),
    ["UTF-16 with tabs"] = "\255\254" .. utf16(PLAIN:gsub(",", "\t"), "<I2"),
    ["big-endian UTF-16"] = "\254\255" .. utf16(PLAIN, ">I2"),
    ["semicolons and decimal commas"] = "sep=;\n" .. PLAIN:gsub(",", ";"):gsub("%.", ","),
    ["quotes and spaces"] = '"name", "x", "y", "w", "h", "degrees"\n "béam" , "1,5" , -2 , 4 , 2 , 90',
    ["a title, comments and empty rows"] = "My level,,\n,,\n" .. PLAIN:gsub("\n", ",,\n\n# a note\n"),
    ["a Markdown fence"] = "```csv\n" .. PLAIN .. "```\n",
    ["other names in another order"] = "Angle (deg),H,W,Center_Y,Centre X,Name\n90,2,4,−2,+1.5E0,béam",
    ["half sizes and radians"] = "name,cx,cy,hx,hy,angle\nbéam,1.5,-2,2,1,1.5707963267948966",
    ["axes"] = "name,x,y,w,h,xx,xy,yx,yy\nbéam,1.5,-2,4,2,0,1,-1,0",
  } do
    it("reads " .. form, function()
      local list, warnings = boxes(text)
      assert.same({1, "béam", {}}, {#list, list[1]:getUserData(), warnings})
      expect.near({0.5, -4, 2.5, 0}, {list[1]:getBounds()})
    end)
  end

  it("turns a 3D box by a quaternion or by its axes", function()
    for _, turn in ipairs {
      "qx,qy,qz,qw\n1,2,3,2,4,6,0.5,0.5,0.5,0.5",
      "xx,xy,xz,yx,yy,yz,zx,zy,zz\n1,2,3,2,4,6,0,1,0,0,0,1,1,0,0",
    } do
      expect.near({-2, 1, 1, 4, 3, 5}, {boxes("x,y,z,w,h,d," .. turn)[1]:getBounds()})
    end
  end)

  it("warns of the columns that it ignores", function()
    local _, warnings = boxes "x,y,w,h,rotation,colour\n0,0,1,1,45,red"
    assert.matches(":1: ignoring the columns rotation, colour$", warnings[1])
  end)

  it("warns of a spreadsheet's row of totals", function()
    local _, warnings = boxes "name,x,y,w,h\na,0,0,1,1\nb,5,0,1,1\nTotal,5,0,2,2"
    assert.matches(":4: reading the row 'Total' as a box$", warnings[1])
  end)

  for text, message in pairs {
    [""] = "file: found no row of column names",
    ["0,0,1,1"] = "file: found no row of column names",
    ["x,y,w,h"] = "file: has no rows",
    ["x,y,w\n0,0,1"] = "file:2: there is no column 'height'",
    ["x,cx,y,w,h\n0,0,0,1,1"] = "file:1: the columns 'x' and 'cx' say the same thing",
    ["x,y,w,h\n0,0,1,1\n\n0,0,wide,1"] = "file:4: w is 'wide'",
    ["x,y,w,h\n0,0,1"] = "file:2: h is ''",
    ["x,y,w,h\n0,0,1,5,1"] = "file:2: 5 values under 4 column names",
    ["x;y;w;h\n1,500;0;1;1"] = "file:2: the comma in '1,500' is ambiguous",
    ["x,y,w,h,angle\n0,0,1,1,45"] = "file:2: is the angle 45 in degrees?",
    ["x,y,w,h\n0,0,-1,1"] = "file:2: bad argument",
  } do
    it(("refuses %q"):format(text), function()
      local ok, actual = pcall(boxes, text)
      assert.is_false(ok)
      assert.equal(message, actual:sub(1, #message))
    end)
  end
end)
