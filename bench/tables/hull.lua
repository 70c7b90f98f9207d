-- How the time of obb.Hull grows with the number of points.
local check = require "bench.check"
local clouds = require "bench.clouds"
local growth = require "bench.growth"

---@param least_share number of the volume of the figure that the cloud fills
local function add_row(sheet, label, cloud, most, least_share)
  local job = {workload = "hull", dimensions = 3, cloud = cloud, most = most}
  for _, result in ipairs {growth.add_row(sheet, label, job)} do
    local share, corners = result.answers[1] / clouds.volume(cloud), result.answers[2]
    check.that(share >= least_share and share <= 1, "a hull %s has %g of its figure's volume", label, share)
    check.that(corners <= (most or corners), "a hull %s has %d corners", label, corners)
  end
end

local function run(sheet)
  add_row(sheet, "in a leaning box", "solid", nil, 0.97)
  add_row(sheet, "on an ellipsoid, `most` 64", "hollow", 64, 0.8)
  add_row(sheet, "on an ellipsoid, `most` 1,024", "hollow", 1024, 0.97)
end

---@type bench.Table
return {
  title = "Making a hull, from Lua 5.4",
  columns = growth.columns,
  sections = {{name = "hull", run = run}},
}
