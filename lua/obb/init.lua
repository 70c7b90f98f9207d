-- Collision queries for oriented boxes, rays and more, in 2D and 3D.
-- The module's own name finds its parts, so the folder works from anywhere: `require "lib.obb"`.
local name = (...):gsub("[./]init$", "")

local VERSION = "0.2.0" -- as OBB_VERSION in src/lua/runtime/library.h

-- Libraries come from package.loaded, since a game may use `debug` or `jit` as the name of a global of its own.
local has_package, package = pcall(require, "package")

--- `luarocks make` leaves a copy of its library in the checkout, where Lua 5.1 and LuaJIT look first. It may be for
--- another Lua, or stale. So an installed rock looks in the working directory last.
---@return boolean is_loaded
---@return any core or the error
local function require_core()
  local debug = has_package and package.loaded.debug or {} -- a sandbox may have removed or replaced its functions
  local is_known, is_rock = pcall(function() return debug.getinfo(1, "S").source:find("[/\\]share[/\\]lua[/\\]") end)
  if not (is_known and is_rock) then return pcall(require, name .. ".core") end
  local cpath = package.cpath
  package.cpath = ((";" .. cpath):gsub(";%.[/\\]%?[^;]*", "") .. ";" .. cpath):sub(2)
  local is_loaded, core = pcall(require, name .. ".core")
  package.cpath = cpath
  return is_loaded, core
end

local is_loaded, core = require_core()
if not is_loaded then
  local is_missing = tostring(core):find("module '" .. name .. ".core' not found", 1, true)
  local advice = "obb: the C library is missing. Run `luarocks make`, or for LÖVE copy the folder of `make love`.\n"
  error(is_missing and advice .. core or core, 0)
end
if core._VERSION ~= VERSION then
  error(("obb: the Lua files are of version %s, but the C module is of %s. Build both from the same sources")
    :format(VERSION, tostring(core._VERSION)), 0)
end

---@type obb
local obb = core

---@param loaded table as package.loaded
---@return boolean
local function suits_fast_path(loaded)
  local jit, debug = loaded.jit, loaded.debug
  -- With the compiler off, or in LuaJIT 2.0, which cannot compile debug.getmetatable, the C functions are faster.
  if not (jit and jit.status() and jit.version_num >= 20100) then return false end
  if not (loaded.table and debug and debug.getinfo and debug.getmetatable and debug.getupvalue) then return false end
  local needed = {next, rawget, rawset, select, type}
  for i = 1, 5 do
    local is_known, info = pcall(debug.getinfo, needed[i])
    if not (is_known and info and info.func == needed[i] and info.what == "C") then return false end
  end
  return true
end

if has_package and suits_fast_path(package.loaded) then
  local has_ffi, ffi = pcall(require, "ffi")
  if has_ffi then require(name .. ".fast")(obb, ffi, package.loaded) end
end

return obb
