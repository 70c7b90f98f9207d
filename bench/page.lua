-- Puts a run's tables, its machine and its chart into the performance page. Each has its place between two comments.
local chart = require "bench.chart"
local contest = require "bench.contest"

local page = {}

local PAGE, CHART = "docs/performance.md", "docs/performance.svg"

local MACHINE = [[
Measured with `TURNS=%d` on %s (%s, %s cores, load average %s) under %s,
with %s, Lua %s, LuaJIT %s, LÖVE %s, Embree %s, Bullet %s and Chipmunk %s.
]]

local function output(command)
  local stream <close> = assert(io.popen(command .. " 2> /dev/null"))
  local line = stream:read("l")
  return line and line ~= "" and line or "unknown"
end

local function package_version(name)
  return output("dpkg-query -W -f '${Version}' " .. name):match("^[%d.]+") or "unknown"
end

local function describe_machine()
  return MACHINE:format(
    contest.turns,
    output("sed -n 's/^model name[^:]*: //p' /proc/cpuinfo"),
    output("uname -m"),
    output("getconf _NPROCESSORS_ONLN"),
    output("cut -d ' ' -f 2 /proc/loadavg"),
    output([[sh -c '. /etc/os-release && echo "$PRETTY_NAME"']]),
    output("${CC:-cc} -v 2>&1 | grep -Eo '(gcc|clang) version [0-9.]+' | sed 's/ version//'"),
    output("lua5.4 -v | cut -d ' ' -f 2"),
    output("luajit -v | cut -d ' ' -f 2"),
    package_version("love"),
    package_version("libembree-dev"),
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

---@param sheets {name: string, sheet: bench.Sheet}[]
---@return string markdown, string svg
function page.compose(sheets)
  local file <close> = assert(io.open(PAGE))
  local text, bars = fill(file:read("a"), "machine", describe_machine()), {}
  for _, entry in ipairs(sheets) do
    text = fill(text, entry.name, entry.sheet:render())
    table.move(entry.sheet.bars, 1, #entry.sheet.bars, #bars + 1, bars)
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
function page.write(sheets)
  local markdown, svg = page.compose(sheets)
  save(PAGE, markdown)
  save(CHART, svg)
end

return page
