-- Runs the examples of a Markdown page. In a ```lua block, a line `expression --> values` is a claim: the expression
-- must give those values, rounded as they are shown. `--> error: text` claims that it raises a message which contains
-- the text, and a last value `...` stands for any further results.
-- A block under the line `<!-- needs a host -->` can run only inside LÖVE or the like, and is merely compiled.
local examples = {}

local function pack(...)
  return {n = select("#", ...), ...}
end

local function compile(code, name, environment)
  local setfenv, loadstring = rawget(_G, "setfenv"), rawget(_G, "loadstring")
  if setfenv then return setfenv(assert(loadstring(code, name)), environment) end
  return assert(load(code, name, "t", environment))
end

--- The page's ```lua blocks in order, each as `{code = text, line = number of its first line, hosted = boolean}`.
function examples.blocks(path)
  local blocks, open, previous, number = {}, nil, nil, 0
  for line in io.lines(path) do
    number = number + 1
    if open and line:match("^%s*```") then
      blocks[#blocks + 1] = {code = table.concat(open, "\n"), line = number - #open, hosted = open.hosted}
      open = nil
    elseif open then
      open[#open + 1] = line
    elseif line:match("^%s*```lua%s*$") then
      open = {hosted = previous == "<!-- needs a host -->"}
    end
    previous = line
  end
  assert(not open, path .. " ends inside a block")
  return blocks
end

-- The longest decimal of a claim says how it was rounded. With fewer than two places, it was not.
local function tolerance_of(text)
  local places = 0
  for decimals in text:gmatch("%d%.(%d+)") do places = math.max(places, #decimals) end
  return places >= 2 and 0.5 * 10 ^ -places + 1e-12 or 1e-9
end

local function agrees(expected, actual, tolerance)
  if type(expected) == "number" and type(actual) == "number" then
    return expected == actual or math.abs(expected - actual) <= tolerance
  end
  if type(expected) ~= "table" or type(actual) ~= "table" or expected == actual then return expected == actual end
  for key in pairs(actual) do
    if expected[key] == nil then return false end
  end
  for key, value in pairs(expected) do
    if not agrees(value, actual[key], tolerance) then return false end
  end
  return true
end

local function show(values)
  local words = {}
  for i = 1, values.n or #values do
    words[i] = type(values[i]) == "table" and "{" .. show(values[i]) .. "}" or tostring(values[i])
  end
  return table.concat(words, ", ")
end

local function check_values(text, actual, expected)
  local count = text:match("%.%.%.$") and expected.n or math.max(expected.n, actual.n)
  for i = 1, count do
    if not agrees(expected[i], actual[i], tolerance_of(text)) then
      error(("the page says %s, the call gives %s"):format(text, show(actual)), 0)
    end
  end
end

local function check_error(text, ok, message)
  if ok or not tostring(message):find(text, 1, true) then
    error(("the page says this raises %q, the call gives %s"):format(text, tostring(message)), 0)
  end
end

-- Turns a claim into a call of one of the checks above, on the same line.
local function rewrite(line)
  local expression, text = line:match("^(.-)%s*%-%->%s*(.-)%s*$")
  if not expression or expression:match("^%s*%-%-") then return line end
  text = text:gsub("%s+%-%-%s.*$", "")
  local message = text:match("^error: (.*)$")
  if message then return ("CHECK_ERROR(%q, pcall(function() local _ = %s end))"):format(message, expression) end
  return ("CHECK_VALUES(%q, PACK(%s), PACK(%s))"):format(text, expression, (text:gsub(",%s*%.%.%.$", "")))
end

--- Runs the page's blocks as one script, so that each sees the locals of those before it, and returns how many claims
--- it checked, and its globals. Errors name the page's own lines.
function examples.run(path)
  local lines, claims = {}, 0
  for _, block in ipairs(examples.blocks(path)) do
    for i = #lines + 1, block.line - 1 do lines[i] = "" end
    for line in (block.code .. "\n"):gmatch("(.-)\n") do lines[#lines + 1] = rewrite(line) end
    if block.hosted then
      lines[block.line - 1], lines[#lines + 1] = "do local _ = function(...)", "end end"
    end
  end
  local function counted(check)
    return function(...)
      claims = claims + 1
      local ok, message = pcall(check, ...)
      if not ok then error(message, 2) end
    end
  end
  local environment = {PACK = pack, CHECK_VALUES = counted(check_values), CHECK_ERROR = counted(check_error)}
  compile(table.concat(lines, "\n"), "@" .. path, setmetatable(environment, {__index = _G}))()
  return claims, environment
end

return examples
