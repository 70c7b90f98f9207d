-- Collision queries for oriented boxes, rays and more, in 2D and 3D.
-- The module's own name finds its parts, so the folder works from anywhere: `require "lib.obb"`.
local name = (...):gsub("%.init$", "")

local is_loaded, core = pcall(require, name .. ".core")
if not is_loaded then
  local is_missing = tostring(core):find("module '" .. name .. ".core' not found", 1, true)
  local advice = "obb: the C library is missing. Run `luarocks make`, or for LÖVE copy the folder of `make love`.\n"
  error(is_missing and advice .. core or core, 0)
end

---@type obb
local obb = core

-- With the compiler off, calls through the FFI are slower than the C functions that they would replace.
local jit, debug = rawget(_G, "jit"), rawget(_G, "debug")
if jit and jit.status() and debug and debug.getmetatable and debug.getupvalue then
  local has_ffi, ffi = pcall(require, "ffi")
  if has_ffi then require(name .. ".fast")(obb, ffi, debug) end
end

return obb
