-- Stands in for the C module in the folder that `make love` produces. It takes the module that the host has linked in,
-- or else this platform's library from lib/, even inside a .love file or a fused game, where the system cannot reach.

local STAMP = "@STAMP@" -- filled in by `make love`; a library built from the same sources contains it too
local BUILD = "obb build " .. STAMP .. ";"
local ENTRY = "luaopen_obb_core"
local SHIPPED = {
  ["windows-x64"] = true, ["windows-x86"] = true, ["windows-arm64"] = true, ["osx-x64"] = true, ["osx-arm64"] = true,
  ["linux-x64"] = true, ["linux-arm64"] = true, ["linux-arm"] = true,
}
-- By love._os. LuaJIT takes Android for Linux and iOS for macOS, but neither loads a library from a game's files.
local LINKS_IN = {Android = "Android", iOS = "iOS", Web = "the web"}

-- Not from the globals, since a game may use these names for its own.
local package, debug, io, os = require "package", require "debug", require "io", require "os"
local love, jit = package.loaded.love, package.loaded.jit

local function fail(message, ...)
  error("obb: " .. message:format(...), 0)
end

-- A Lua function there is a game's alias, which leads back here. init.lua checks the module's version.
for _, name in ipairs {"obb", "obb.core"} do
  local linked = package.preload[name]
  if linked and debug.getinfo(linked, "S").what == "C" then return linked() end
end

-- Copies of this folder share one library, so that each takes the others' shapes wherever the game is run from.
if package.loaded[BUILD] then return package.loaded[BUILD]() end

if not love then
  fail("this folder is for LÖVE; elsewhere, install obb with `luarocks make`, or see docs/engines.md in obb's source")
end
if LINKS_IN[love._os] then
  fail("on %s, a game cannot bring a C library. Build LÖVE with obb linked in: see docs/engines.md in obb's source",
    LINKS_IN[love._os])
end
local filesystem = require "love.filesystem"
local data = require "love.data"

local platform = jit and (jit.os .. "-" .. jit.arch):lower() or "unknown"
local on_windows = platform:find("^windows") ~= nil
local extension = on_windows and ".dll" or ".so"
local remake = SHIPPED[platform] and "Run `make love-all` in obb's source" or "Run `make love` on that platform"

local rename, open = os.rename, package.loadlib

-- On Windows those two read a path in the local code page, but LÖVE's paths are UTF-8, and the save folder's
-- includes the player's name. A library that is loaded already is found by its file name alone.
if on_windows then
  local ffi = require "ffi"
  -- __stdcall is the system's calling convention on x86, and means nothing elsewhere.
  ffi.cdef [[
    int __stdcall obb_widen(unsigned, unsigned, const char *, int, wchar_t *, int) __asm__("MultiByteToWideChar");
    int __stdcall obb_move(const wchar_t *, const wchar_t *, unsigned) __asm__("MoveFileExW");
    void *__stdcall obb_load(const wchar_t *) __asm__("LoadLibraryW");
  ]]
  local UTF8, REPLACE_EXISTING = 65001, 1
  local function wide(path)
    local buffer = ffi.new("wchar_t[?]", #path + 1)
    ffi.C.obb_widen(UTF8, 0, (path:gsub("/", "\\")), -1, buffer, #path + 1)
    return buffer
  end
  rename = function(from, to)
    return ffi.C.obb_move(wide(from), wide(to), REPLACE_EXISTING) ~= 0
  end
  open = function(path, entry)
    return package.loadlib(ffi.C.obb_load(wide(path)) ~= nil and path:match("[^/]*$") or path, entry)
  end
end

--- Reads a file by the system's path, not LÖVE's.
---@param path string
---@return string? bytes
local function read_from_disk(path)
  local file = io.open(path, "rb")
  if not file then return nil end
  local bytes = file:read("*a")
  file:close()
  return bytes
end

--- Finds the library beside this file. A chunk's name says where `require` found it, unless it was compiled or bundled
--- beforehand; then LÖVE's require path does.
---@param module string this file's, as given to `require`
---@param chunk string this file's chunk name
---@return string path where the library is, or should be
---@return string? bytes
---@return string? system_path where the system may find it too
local function find(module, chunk)
  local function beside(file) return file:gsub("[^/\\]*$", "") .. "lib/" .. platform .. extension end
  local own, by_name = chunk:match("^@(.*core%.lua)$"), module:gsub("%.", "/")
  local is_in_game = own and filesystem.getInfo(own)
  local files = {is_in_game and own or nil}
  for template in filesystem.getRequirePath():gmatch("[^;]+") do
    files[#files + 1] = template:gsub("%?", function() return by_name end)
  end
  files[#files + 1] = by_name
  for _, file in ipairs(files) do
    local path = beside(file)
    local bytes = filesystem.read(path)
    if bytes then return path, bytes, filesystem.getRealDirectory(path) .. "/" .. path end
  end
  local is_on_disk = own and not is_in_game and read_from_disk(own) -- found by package.path
  if is_on_disk then return beside(own), read_from_disk(beside(own)), beside(own) end
  return beside(files[1])
end

--- Copies the library to the save folder under a name that no other build has. It appears there whole, by a
--- rename, because another process may be loading it at that moment.
---@param bytes string
---@return string path the copy's full path
local function extract(bytes)
  local digest = love._version_major >= 12 and data.hash("string", "sha1", bytes) or data.hash("sha1", bytes)
  local name = "obb-" .. data.encode("string", "hex", digest):sub(1, 16) .. extension
  local folder = filesystem.getSaveDirectory() .. "/"
  if filesystem.read(name) ~= bytes then
    local draft = ("%s.%s-%d"):format(name, tostring({}):match("%x+$"), os.time())
    local written, reason = filesystem.write(draft, bytes)
    if not (written and rename(folder .. draft, folder .. name)) then
      filesystem.remove(draft)
    end
    if filesystem.read(name) ~= bytes then
      fail("cannot copy the library to the save folder '%s' (%s). Check that the folder can be written",
        folder, reason or "the copy is not whole")
    end
  end
  return folder .. name
end

local path, bytes, system_path = find(..., debug.getinfo(1, "S").source)
if not (bytes and system_path) then
  return fail("there is no library for %s at %s. %s, and copy its file there", platform, path, remake)
end
if not bytes:find(BUILD, 1, true) then
  fail("%s is damaged, or from another version of obb. %s, and replace the whole folder", path, remake)
end

-- A real file is loaded where it is. The path may lead nowhere, or to another file, from an archive or a mount point.
local start, reason
if read_from_disk(system_path) == bytes then start = package.loadlib(system_path, ENTRY) end
if not start then
  -- One thread at a time: LÖVE sets up the save folder at the first write, and a second write meanwhile goes astray.
  local lock = require("love.thread").getChannel("obb.core")
  start, reason = open(lock:performAtomic(function() return extract(bytes) end), ENTRY)
end
if not start then
  fail("%s does not load on this %s system (%s). %s, and replace the file", path, platform, reason, remake)
end
package.loaded[BUILD] = start
return start()
