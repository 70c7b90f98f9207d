-- Stands in for the C module in the folder that `make love` produces: finds this platform's library under
-- lib/ and loads it, even from inside a .love file or a fused game, where the system's loader cannot reach.
-- luacheck: read globals love

local STAMP = "@STAMP@" -- filled in by `make love`; a library built from the same sources contains it too
local ENTRY = "luaopen_obb_core"

local function fail(message, ...)
  error("obb: " .. message:format(...), 0)
end

if not love then
  fail("this folder is for LÖVE; elsewhere, install obb with `luarocks make`")
end
local filesystem = require "love.filesystem"
local data = require "love.data"

local platform = jit and (jit.os .. "-" .. jit.arch):lower() or "unknown"
local on_windows = platform:find("^windows") ~= nil
local extension = on_windows and ".dll" or ".so"

local rename, open = os.rename, package.loadlib

-- On Windows those two read a path in the local code page, but LÖVE's paths are UTF-8, and the save folder's
-- includes the player's name. A library that is loaded already is found by its file name alone.
if on_windows then
  local ffi = require "ffi"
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

--- Reads the library, and refuses it unless it was built with this folder.
---@param path string
---@return string bytes
local function read(path)
  local bytes = filesystem.read(path)
  if not bytes then
    fail("there is no library for %s. Run `make love` in obb's source %s, then copy the file that it makes to %s",
      platform, platform == "windows-x64" and "with MinGW installed" or "on that platform", path)
  end
  if not bytes:find("obb build " .. STAMP .. ";", 1, true) then
    fail("%s is damaged, or from another version of obb. Run `make love` again and replace the whole folder", path)
  end
  return bytes
end

--- Copies the library to the save folder under a name that no other build has. It appears there whole, by a
--- rename, because another process may be loading it at that moment.
---@param bytes string
---@return string path the copy's full path
local function extract(bytes)
  local name = "obb-" .. data.encode("string", "hex", data.hash("sha1", bytes)):sub(1, 16) .. extension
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

local path = (...):gsub("%.", "/"):gsub("core$", "lib/") .. platform .. extension
local bytes = read(path)

-- In a game folder the library is a real file, which can be loaded where it is.
local start, reason = package.loadlib(filesystem.getRealDirectory(path) .. "/" .. path, ENTRY)
if not start then
  -- One thread at a time: LÖVE sets up the save folder at the first write, and a second write meanwhile goes astray.
  local lock = require("love.thread").getChannel("obb.core")
  start, reason = open(lock:performAtomic(function() return extract(bytes) end), ENTRY)
end
if not start then
  fail("%s does not load on this %s system (%s). Run `make love` for this system and replace the file",
    path, platform, reason)
end
return start(...)
