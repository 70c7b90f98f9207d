-- The benchmark's command line, which scripts/make/bench.mk describes: run.lua print|page|check [only=] [turns=]
-- [level=] [release=]
local Sheet = require "bench.sheet"
local contest = require "bench.contest"
local page = require "bench.page"

local TABLES = {
  "pair", "box2d", "gain", "frame", "cast", "move", "crowd", "scale", "arrival", "memory", "fit", "tiled", "couples",
  "shapes", "worlds", "callbacks", "release",
}
local MISSING = {level = "no LEVEL is given", release = "the release is not in this checkout's history"}
local CHECKED_COUNT = 10000 -- no scene is larger when only the answers are wanted

---@class bench.Section
---@field name string
---@field run fun(sheet: bench.Sheet, options: table<string, string>)
---@field needs? "level"|"release" an option without which it is skipped

---@class bench.Table a module of bench/tables
---@field title string
---@field columns string[]
---@field sections bench.Section[]
---@field is_off_page? boolean it has no place in the manual

local function fail(message, ...)
  io.stderr:write(message:format(...), "\n")
  os.exit(1)
end

local function read_options()
  local options = {mode = arg[1]}
  for i = 2, #arg do
    local key, value = arg[i]:match("^(%w+)=(.+)$")
    options[key or i] = value
  end
  if options.turns and not options.turns:match("^[1-9]%d*$") then
    fail("TURNS must be a whole number above 0, not '%s'.", options.turns)
  elseif options.level and not io.open(options.level) then
    fail("Cannot read the level '%s'.", options.level)
  elseif options.only and options.mode == "page" then
    fail("The page's figures come from one whole run: leave ONLY out.")
  end
  return options
end

local function all_sections()
  local sections = {}
  for _, name in ipairs(TABLES) do
    for _, section in ipairs(require("bench.tables." .. name).sections) do
      sections[#sections + 1] = section
    end
  end
  return sections
end

local function choose(options)
  local chosen, names = {}, {}
  for prefix in (options.only or ""):gmatch("[^,]*") do
    local is_known = false
    for i, section in ipairs(all_sections()) do
      names[i] = section.name
      if section.name:sub(1, #prefix) == prefix then
        chosen[section], is_known = not section.needs or options[section.needs] ~= nil, true
      end
    end
    if not is_known then
      fail("No section starts with '%s'. There are:\n%s", prefix, table.concat(names, " "))
    end
  end
  return chosen
end

---@return bench.Sheet? sheet unless none of the table's sections is chosen
local function measure(definition, chosen, options)
  local sheet
  for _, section in ipairs(definition.sections) do
    if chosen[section] then
      sheet = sheet or Sheet.new(definition.columns)
      section.run(sheet, options)
      if options.mode == "check" then
        print(section.name .. ": the answers agree")
      end
    elseif chosen[section] == false then
      print(section.name .. ": skipped, for " .. MISSING[section.needs])
    end
  end
  return sheet
end

local function summarize(misses)
  for name in pairs(contest.absent) do
    print(("Left out: %s, which `require` does not find on LUA_PATH."):format(name))
  end
  print(#misses == 0 and "No target was missed." or "Missed:\n  " .. table.concat(misses, "\n  "))
end

local function main()
  local options = read_options()
  local chosen, sheets, misses = choose(options), {}, {}
  local is_checking = options.mode == "check"
  contest.turns = tonumber(options.turns) or contest.turns
  contest.largest = is_checking and CHECKED_COUNT or nil
  for _, name in ipairs(TABLES) do
    local definition = require("bench.tables." .. name)
    local sheet = measure(definition, chosen, options)
    if sheet then
      sheets[#sheets + 1] = not definition.is_off_page and {name = name, sheet = sheet} or nil
      table.move(sheet.misses, 1, #sheet.misses, #misses + 1, misses)
      io.write(is_checking and "" or ("%s\n\n%s\n"):format(definition.title, sheet:render()))
    end
  end
  if is_checking then
    page.compose(sheets) -- raises if the page has no place for a table
    return
  elseif options.mode == "page" then
    page.write(sheets)
  end
  summarize(misses)
end

io.stdout:setvbuf("line")
local succeeded, message = pcall(main)
if not succeeded then
  fail("%s", message)
end
