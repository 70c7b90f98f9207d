-- The benchmark's command line, which scripts/make/bench.mk describes: run.lua print|page|check|list [only=]
-- [turns=] [level=] [meshes=] [release=]. `list` names the chosen sections, so that they can be checked side by side.
local Sheet = require "bench.sheet"
local contest = require "bench.contest"
local page = require "bench.page"

local TABLES = {
  "frame", "cast", "move", "walk", "rollback", "pair", "box2d", "bullet", "meshray", "meshsweep", "meshwalk",
  "meshbuild", "meshscale", "grid", "crowd", "scale", "arrival", "memory", "fit", "hull", "tiled", "couples", "shapes",
  "worlds", "release",
}
local MISSING = {
  level = "no LEVEL is given",
  meshes = "no MESHES are given",
  release = "the release is not in this checkout's history",
}
local CHECKED_COUNT = 10000 -- no scene is larger when only the answers are wanted

---@class bench.Section
---@field name string
---@field run fun(sheet: bench.Sheet, options: table<string, string>)
---@field needs? "level"|"meshes"|"release" an option without which it is skipped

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
  elseif options.meshes and not io.open(options.meshes) then
    fail("Cannot read the folder of meshes '%s'.", options.meshes)
  end
  return options
end

local function definition_of(name)
  return require("bench.tables." .. name)
end

---@return fun(): bench.Section?, string? iterator over the sections, each with its table's name
local function all_sections()
  return coroutine.wrap(function()
    for _, name in ipairs(TABLES) do
      for _, section in ipairs(definition_of(name).sections) do
        coroutine.yield(section, name)
      end
    end
  end)
end

local function refuse_choice(word, is_page)
  local lines = {}
  for _, name in ipairs(TABLES) do
    local definition, sections = definition_of(name), {}
    for i, section in ipairs(definition.sections) do
      sections[i] = section.name
    end
    if not (is_page and definition.is_off_page) then
      lines[#lines + 1] = is_page and name or ("%-10s %s"):format(name, table.concat(sections, " "))
    end
  end
  local complaint = is_page and "The page has no table called '%s'. It has:\n%s"
    or "No table is called '%s', and no section starts so. The tables and their sections:\n%s"
  fail(complaint, word, table.concat(lines, "\n"))
end

--- A word of ONLY chooses a table by its name or sections by how their names start; for the page, only the former.
---@return table<bench.Section, boolean> chosen false for those that must be skipped
local function choose(options)
  local chosen, is_page = {}, options.mode == "page"
  for word in (options.only or ""):gmatch("[^,]*") do
    local is_known = false
    for section, name in all_sections() do
      local is_match = name == word or section.name:sub(1, #word) == word
      if is_page then
        is_match = (word == "" or name == word) and not definition_of(name).is_off_page
      end
      if is_match then
        chosen[section], is_known = not section.needs or options[section.needs] ~= nil, true
      end
    end
    if not is_known then
      refuse_choice(word, is_page)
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

local function list(chosen)
  for section in all_sections() do
    if chosen[section] ~= nil then
      print(section.name)
    end
  end
end

local function main()
  local options = read_options()
  local chosen, sheets, misses = choose(options), {}, {}
  if options.mode == "list" then
    return list(chosen)
  end
  local is_checking = options.mode == "check"
  contest.turns = tonumber(options.turns) or contest.turns
  contest.largest = is_checking and CHECKED_COUNT or nil
  for _, name in ipairs(TABLES) do
    local definition = definition_of(name)
    local sheet = measure(definition, chosen, options)
    if sheet then
      sheets[#sheets + 1] = not definition.is_off_page and {name = name, sheet = sheet} or nil
      table.move(sheet.misses, 1, #sheet.misses, #misses + 1, misses)
      io.write(is_checking and "" or ("%s\n\n%s\n"):format(definition.title, sheet:render(true)))
    end
  end
  if is_checking then
    page.compose(sheets, true) -- raises if the page has no place for a table
    return
  elseif options.mode == "page" then
    page.write(sheets, options.only == nil)
  end
  summarize(misses)
end

io.stdout:setvbuf("line")
local succeeded, message = pcall(main)
if not succeeded then
  fail("%s", message)
end
