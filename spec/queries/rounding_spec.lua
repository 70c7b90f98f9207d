-- Scenes in which rounding decides a branch, found by long runs of the laws.
local obb = require "obb"
local expect = require "spec.support.expect"
local laws = require "spec.support.laws"

local function check(law, first, second, ray)
  second.dimensions, first.dimensions = #second.position, #first.position
  laws.check(law, {plans = {first, second}, ray = ray or {}, tolerance = 1e-12})
end

describe("rounding", function()
  it("does not tilt the normal of a circle that is level with a polygon's corner", function()
    check(laws.penetration, {
      type = "Polygon", points = {{-1, -1}, {-1, 1}, {1, 1}, {2, 0}, {1, -1}},
      position = {1.5, 1}, rotation = {-1.5707963219830605},
    }, {type = "Circle", radius = 1.5, position = {0, 0}, rotation = {0}})
  end)

  it("does not hide the nearer end of a segment that lies along a box", function()
    check(laws.penetration, {
      type = "OBB", size = {3, 2},
      position = {-0.35212970590253428, -0.35497136535359397}, rotation = {-0.7813786659519768},
    }, {
      type = "Capsule", half = {0, 1.5}, radius = 0,
      position = {-0.3492880464514746, -1.0620724366097223}, rotation = {-3.9229720928347538},
    })
  end)

  it("does not put the hit of a ray in the plane of a side beyond the box", function()
    local box = {
      type = "OBB", size = {1, 1, 2}, position = {-0.41375662214121434, -0.02586283925549937, 1.4415743377224557},
      rotation = {-0.32327685185681193, 0.41712275671698074, 0.30009527283246762, -0.79463419892802389},
    }
    check(laws.raycast, box, box, {
      from = {0.3542885087080716, 0.037970241388639137, 1.8365832171089607},
      to = {1.8749388115921766, -1.1360878106463055, -1.5633006554358637},
    })
  end)

  it("does not tilt the normal of a ray that grazes a capsule where its cap begins", function()
    local capsule = {
      type = "Capsule", half = {0, 1, 0}, radius = 0.5,
      position = {1.3648411591105283, 0.31398722888471187, -1.2404114762832252},
      rotation = {-0.72235881996932483, 0.068516782208499813, 0.6380933592147271, 0.25756562405410938},
    }
    check(laws.raycast, capsule, capsule, {
      from = {0.12190666788666471, -2.8646151606876131, 1.4244713915988103},
      to = {2.5378021214627413, 1.485965736817245, -1.2654905062087156},
    })
  end)

  it("leaves the normal of a ball to a capsule of almost no length", function()
    local ray = obb.RayTo(0, -2, -2, 2, 1, 1)
    local capsule = obb.Capsule(1e-17, -1, -1, -1e-17, -1, -1, 0.75)
    expect.near({obb.Sphere(0, -1, -1, 0.75):raycast(ray)}, {capsule:raycast(ray)})
  end)

  it("does not lose a typed tangent whose products are too long for a double", function()
    local capsule = obb.Capsule(543, 659, -411, 327, 944, -528, 22)
    assert.is_true(capsule:collides(obb.RayTo(339, 979, -248, 453, 742, -446)))
  end)

  it("keeps the contact of a long capsule that passes a corner almost along an edge", function()
    check(laws.contacts, {
      type = "Capsule", half = {0, 1500, 0}, radius = 0.75,
      position = {0.22329665919753475, 0.58067624513031357, 0.60245638873950058},
      rotation = {0.53356224833971011, 0.16749920010161162, -0.32573782213092634, -0.76233209059136064},
    }, {
      type = "OBB", size = {1, 3, 0}, scale = {-1, 0.001, 0.001},
      position = {-0.84268642281329842, -0.01007304733483938, -1.3378258954451123},
      rotation = {0.16176472005288234, 0.11189163606316793, 0.34877123665332516, 0.91633567081535683},
    })
  end)

  it("owes nothing to the width of a level floor", function()
    local floor = obb.OBB(0, -1, 1e15, 2)
    assert.is_false(obb.Circle(3, 1 + 1e-12, 1):collides(floor))
    assert.is_false(obb.Capsule(3, 1 + 1e-12, 4, 5, 1):collides(floor))
    expect.near({0.25, 0, 1}, {obb.Capsule(3, 0.75, 4, 5, 1):penetration(floor)})
  end)
end)

describe("a capsule that was given its ends far from the origin", function()
  it("is no less exactly apart from one that was moved there", function()
    local far = 2 ^ 24
    local given = obb.Capsule(far, 0, -5, far, 0, 5, 1)
    local moved = obb.Capsule(-0.1, 0, 0, 0.1, 0, 0, 1):setPosition(far + 3, 0, 0)
    expect.near(0.9, (given:distance(moved)), 1e-13)
    expect.near(0.9, (moved:distance(given)), 1e-13)
  end)
end)
