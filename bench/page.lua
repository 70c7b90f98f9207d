-- Puts a run's tables, its machine and its chart into the performance page. Each has its place between two comments.
local chart = require "bench.chart"
local contest = require "bench.contest"

local page = {}

local PAGE, CHART = "docs/performance.md", "docs/performance.svg"

local CHARTED = {"frame", "cast", "move", "pair"} -- the tables that have bars

local PROCESSOR = "with `TURNS=%d` on %s (%s, %s cores, load average %s)"
local MACHINE = [[
Measured %s under %s,
with %s, Lua %s, LuaJIT %s, LÖVE %s, Embree %s, Box2D %s, Bullet %s and Chipmunk %s.
]]

local function output(command)
  local stream <close> = assert(io.popen(command .. " 2> /dev/null"))
  local line = stream:read("l")
  return line and line ~= "" and line or "unknown"
end

local function package_version(name)
  return output("dpkg-query -W -f '${Version}' " .. name):match("^[%d.]+") or "unknown"
end

local function describe_processor()
  return PROCESSOR:format(
    contest.turns,
    output("sed -n 's/^model name[^:]*: //p' /proc/cpuinfo"),
    output("uname -m"),
    output("getconf _NPROCESSORS_ONLN"),
    output("cut -d ' ' -f 2 /proc/loadavg")
  )
end

local function describe_machine()
  return MACHINE:format(
    describe_processor(),
    output([[sh -c '. /etc/os-release && echo "$PRETTY_NAME"']]),
    output("${CC:-cc} -v 2>&1 | grep -Eo '(gcc|clang) version [0-9.]+' | sed 's/ version//'"),
    output("lua5.4 -v | cut -d ' ' -f 2"),
    output("luajit -v | cut -d ' ' -f 2"),
    package_version("love"),
    package_version("libembree-dev"),
    package_version("libbox2d-dev"),
    package_version("libbullet-dev"),
    package_version("libchipmunk-dev")
  )
end

local function fill(text, name, content)
  local filled, places = text:gsub("(<!%-%- " .. name .. " %-%->\n).-(<!%-%- end %-%->)", function(opening, closing)
    return opening .. "\n" .. content .. "\n" .. closing
  end)
  assert(places == 1, ("%s must have one place marked <!-- %s -->"):format(PAGE, name))
  return filled
end

--- The machine's description speaks for a whole run. After a partial one it stays as it is, and each new table says
--- where it was measured. The chart is drawn from any run that has all of its tables.
---@param sheets {name: string, sheet: bench.Sheet}[]
---@param is_whole boolean
---@return string markdown, string? svg
function page.compose(sheets, is_whole)
  local file <close> = assert(io.open(PAGE))
  local text, bars, is_measured = file:read("a"), {}, {}
  local caption = is_whole and "" or ("\nMeasured in a separate run, %s.\n"):format(describe_processor())
  for _, entry in ipairs(sheets) do
    text = fill(text, entry.name, entry.sheet:render() .. caption)
    table.move(entry.sheet.bars, 1, #entry.sheet.bars, #bars + 1, bars)
    is_measured[entry.name] = true
  end
  if is_whole then
    return fill(text, "machine", describe_machine()), chart(bars)
  end
  for _, name in ipairs(CHARTED) do
    if not is_measured[name] then
      return text
    end
  end
  return text, chart(bars)
end

local function save(path, text)
  local file = assert(io.open(path, "w"))
  assert(file:write(text))
  assert(file:close())
  print("Wrote " .. path)
end

---@param sheets {name: string, sheet: bench.Sheet}[]
---@param is_whole boolean
function page.write(sheets, is_whole)
  local markdown, svg = page.compose(sheets, is_whole)
  save(PAGE, markdown)
  if svg then
    save(CHART, svg)
  end
end

return page
