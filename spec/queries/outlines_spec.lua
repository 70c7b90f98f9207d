-- The tuned code takes the corners of a polygon four at a time, up to 32, and must leave a near tie alone.
local obb = require "obb"
local laws = require "spec.support.laws"
local Random = require "spec.support.random"
local scenes = require "spec.support.scenes"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local ROUNDS, SEED = Random.search(1)

-- On an ellipse, in either winding. A `crowded` corner is so near the last that the outline barely turns there.
local function outline(random, count, crowded)
  local width, height, angle = random:between(1, 3) * random:pick {-1, 1}, random:between(1, 3), 0
  return vector.build(count, function(i)
    local is_crowded = i > 1 and random:chance(crowded)
    angle = is_crowded and angle + 10 ^ random:between(-5, -2) or (i - random:between(0.3, 0.7)) / count * 2 * math.pi
    return {width * math.cos(angle), height * math.sin(angle)}
  end)
end

local function draw(random, other, count, crowded)
  local types = random:shuffle {"Polygon", other}
  local scene = scenes.families.stretched(random, types, 2)
  for _, plan in ipairs(scene.plans) do
    if plan.points then
      plan.points = outline(random, count, count > 4 and crowded or 0)
      count = random:integer(3, 9)
    end
  end
  return scene
end

-- Moves the first shape to the end of its sweep, and turns the step some other way.
local function bring_to_touch(random, scene)
  local mover = scene.plans[1]
  local t = shapes.build(mover):sweep(shapes.build(scene.plans[2]), vector.spread(scene.step))
  mover.position, scene.step = vector.add(mover.position, scene.step, t or 1), random:vector(2, 2)
end

local function check_laws(scene)
  for _, name in ipairs {"symmetry", "penetration", "distance", "contacts", "sweep"} do
    laws.check(laws[name], scene)
  end
end

for _, other in ipairs(shapes.TYPES[2]) do
  describe("a 2D " .. other .. " and a polygon", function()
    for title, crowded in pairs {["of any number of corners"] = 0, ["with tiny sides"] = 0.3} do
      it(title .. " obey the laws, as they lie and where they first touch", function()
        local random = Random.new(SEED .. other .. title)
        for _ = 1, ROUNDS do
          for _, count in ipairs {3, 4, 5, 7, 8, 9, 12, 13, 30, 31, 32, 33} do
            local scene = draw(random, other, count, crowded)
            check_laws(scene)
            bring_to_touch(random, scene)
            check_laws(scene)
          end
        end
      end)
    end
  end)
end

describe("a needle", function()
  it("ends at its tip, though its sides are within rounding of each other for far beyond", function()
    local random = Random.new("needles")
    for _ = 1, 300 do
      local angle = random:between(0, 7)
      local needle = obb.Polygon({0, 0, -1, 1e-12, -1, -1e-12}, 0, 0, angle):setOffset(0.3, 0)
      local reach = 0.3 + 10 ^ random:between(-7, -4)
      local point = obb.Circle(reach * math.cos(angle), reach * math.sin(angle), 0)
      assert.is_false(point:collides(needle))
      assert.is_false(needle:collides(point))
    end
  end)
end)
