local expect = require "spec.support.expect"
local laws = require "spec.support.laws"
local Random = require "spec.support.random"
local scenes = require "spec.support.scenes"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local ROUNDS, SEED = Random.search(3)
local FAMILIES = {
  "stretched", "grid", "turned", "twisted", "cornered", "resting", "thin", "slivers", "distant", "rescaled",
}

local function answers(scene)
  local a, b = scene.a, scene.b
  return {a:collides(b), a:penetration(b) or false, (a:distance(b)), a:sweep(b, vector.spread(scene.step)) or false}
end

shapes.each_pair(function(first, second, dimensions)
  describe(("a %dD %s and %s"):format(dimensions, first, second), function()
    local function holds(title, law)
      it(title, function()
        local random = Random.new(SEED .. first .. second .. dimensions .. title)
        for _ = 1, ROUNDS do
          for _, family in ipairs(FAMILIES) do
            laws.check(law, scenes.families[family](random, {first, second}, dimensions))
          end
        end
      end)
    end

    holds("agree whichever of them asks", laws.symmetry)
    holds("just touch once moved by the penetration", laws.penetration)
    holds("have their nearest points on their surfaces", laws.distance)
    holds("have contacts between their surfaces", laws.contacts)
    holds("sweep to the first touch, and miss nothing that stepping finds", laws.sweep)
    holds("stop a ray at the surface", laws.raycast)
    holds("know which points are theirs", laws.points)

    it("give the same answers after a rigid motion", function()
      local random = Random.new(SEED .. first .. second .. dimensions)
      for _ = 1, 5 * ROUNDS do
        local scene, before = scenes.families.stretched(random, {first, second}, dimensions), nil
        laws.check(function() before = answers(scene) end, scene)
        scenes.move(scenes.turn(scene, random:rotation(dimensions)), random:vector(dimensions, 100))
        laws.check(function() expect.near(before, answers(scene)) end, scene)
      end
    end)
  end)
end)
