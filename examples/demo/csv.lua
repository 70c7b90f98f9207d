-- Reads a table of numbers from a CSV file, as programs, spreadsheets and people write it.
local csv = {}

local SEPARATORS = {",", ";", "\t", "|"}

--- Stops with a message that says where in the file the trouble is.
function csv.fail(place, message, ...) error(("%s: " .. message):format(place, ...), 0) end

local function from_utf16(text, format)
  return (text:gsub("..", function(unit) return utf8.char((format:unpack(unit))) end))
end

local function read_text(path)
  local file, message = io.open(path, "rb")
  if not file then error(message, 0) end
  local text, reason = file:read("a")
  file:close()
  if not text then csv.fail(path, "%s", reason) end
  if text:find("^\xFF\xFE") or text:find("^[^\0]\0") then text = from_utf16(text, "<I2") end
  if text:find("^\xFE\xFF") or text:find("^\0") then text = from_utf16(text, ">I2") end
  if not utf8.len(text, 1, -1, true) then -- then it is Latin-1, or near enough for names
    text = text:gsub("[\x80-\xFF]", function(byte) return utf8.char(byte:byte()) end)
  end
  return (text:gsub("\u{FEFF}", ""):gsub("\u{A0}", " "):gsub("\x1A$", ""):gsub("\r\n?", "\n")) .. "\n"
end

-- Returns the field that starts at a position, and the position of the separator or line end after it.
local function read_field(text, position, separator)
  local field, quoted = "", text:match('^ *"()', position)
  while quoted do
    local part, after = text:match('^([^"]*)"()', quoted)
    if not part then break end -- never closed, so the quote is part of the text
    quoted = text:match('^"()', after)
    field, position = field .. part .. (quoted and '"' or ""), after
  end
  local rest, stop = text:match("^([^\n" .. separator .. "]*)()", position)
  return (field .. rest):match("^%s*(.*%S)") or "", stop
end

-- Returns the rows that are not empty, comments or Markdown fences, each a list of fields with its line number.
local function split(text, separator)
  local rows, position, line = {}, 1, 1
  while position <= #text do
    local row, start = {line = line}, position
    repeat
      local field, stop = read_field(text, position, separator)
      row[#row + 1], position = field, stop + 1
    until text:sub(stop, stop) ~= separator
    line = line + select(2, text:sub(start, position - 1):gsub("\n", ""))
    while row[#row] == "" do row[#row] = nil end
    if #row > 1 or row[1] and not row[1]:find("^[#`]") then rows[#rows + 1] = row end
  end
  return rows
end

-- "Center X", "center_x" and "# centerx" are one name.
local function column_name(field) return (field:lower():gsub("[%s#_.-]", "")) end

-- The header is the first row to name two known columns, with whichever separator makes one.
local function find_header(text, columns)
  for _, separator in ipairs(SEPARATORS) do
    local rows = split(text, separator)
    for index, row in ipairs(rows) do
      local known = 0
      for _, field in ipairs(row) do known = known + (columns[column_name(field)] and 1 or 0) end
      if known >= 2 then return rows, index end
    end
  end
end

-- A file uses one decimal mark throughout: otherwise 1,500 could be either of two numbers.
local function read_number(field, place, column, marks)
  local text = field:gsub("\u{2212}", "-")
  local number = not text:find("[xX]") and tonumber((text:gsub(",", ".")))
  if not number then csv.fail(place, "%s is '%s'; write a plain number, such as -1234.5", column, field) end
  local mark = text:match("[.,]")
  if mark then marks[mark] = marks[mark] or {place = place, field = field} end
  if mark == "," and not text:find("^[-+]?[1-9]%d?%d?,%d%d%d$") then marks.decimal_comma = true end
  return number
end

local function check_marks(marks)
  local comma = marks[","]
  if comma and (marks["."] or not marks.decimal_comma) then
    csv.fail(comma.place, "the comma in '%s' is ambiguous; use a decimal point and no thousands mark", comma.field)
  end
end

-- Returns the key of each column that is wanted, by its position, and a warning if there are others.
local function read_header(header, place, columns)
  local keys, seen, ignored = {}, {}, {}
  for index, field in ipairs(header) do
    local key = columns[column_name(field)]
    if key and seen[key] then csv.fail(place, "the columns '%s' and '%s' say the same thing", seen[key], field) end
    if key then keys[index], seen[key] = key, field elseif field ~= "" then ignored[#ignored + 1] = field end
  end
  return keys, {ignored[1] and ("%s: ignoring the columns %s"):format(place, table.concat(ignored, ", "))}
end

local function read_record(row, place, header, keys, marks)
  if #row > #header then csv.fail(place, "%d values under %d column names", #row, #header) end
  local record = {place = place}
  for index, column in ipairs(header) do
    local key, field = keys[index], row[index] or ""
    if key == "name" then
      record.name = field ~= "" and field:gsub("%s+", " ") or nil
    elseif key then
      record[key] = read_number(field, place, column, marks)
    end
  end
  return record
end

--- Returns a record for each row, and a list of warnings. `columns` maps each lower-case column name to its key in
--- a record. Every value but `name` is a number; `place` is the file and line.
function csv.read(path, columns, example_header)
  local rows, first = find_header(read_text(path), columns)
  if not rows then csv.fail(path, "found no row of column names, such as %s", example_header) end
  local header = rows[first]
  local keys, warnings = read_header(header, path .. ":" .. header.line, columns)
  local records, marks = {}, {}
  for index = first + 1, #rows do
    local row = rows[index]
    if table.concat(row, "\n") ~= table.concat(header, "\n") then -- joined files repeat their header
      records[#records + 1] = read_record(row, path .. ":" .. row.line, header, keys, marks)
    end
  end
  if #records == 0 then csv.fail(path, "has no rows under its column names") end
  check_marks(marks)
  return records, warnings
end

return csv
