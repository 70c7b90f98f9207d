rockspec_format = "3.0"
package = "obb"
version = "0.1.0-1"

-- The archive that `make rock` makes and packs into the source rock.
source = {url = "obb-0.1.0.tar.gz"}

description = {
  summary = "Collisions, raycasts and sliding movement for oriented boxes and other shapes, in 2D and 3D",
  license = "MIT",
  labels = {"collision", "geometry", "love"},
}

dependencies = {"lua >= 5.1, < 5.6"}

-- scripts/rockspec-files writes the list of modules.
build = {
  type = "builtin",
  modules = {
    ["obb.draw"] = "lua/obb/draw.lua",
    ["obb.tiled"] = "lua/obb/tiled.lua",
    ["obb.tiled.cells"] = "lua/obb/tiled/cells.lua",
    ["obb.tiled.fields"] = "lua/obb/tiled/fields.lua",
    ["obb.tiled.figures"] = "lua/obb/tiled/figures.lua",
    ["obb.tiled.frames"] = "lua/obb/tiled/frames.lua",
    ["obb.tiled.tilesets"] = "lua/obb/tiled/tilesets.lua",
    ["obb.types.obb"] = "lua/obb/types/obb.lua",
    ["obb.types.ray"] = "lua/obb/types/ray.lua",
    ["obb.types.shape"] = "lua/obb/types/shape.lua",
    ["obb.types.world"] = "lua/obb/types/world.lua",
    ["obb.core"] = {
      incdirs = {"src"},
      sources = {
        "src/geometry/calipers.c",
        "src/geometry/collide.c",
        "src/geometry/cuboids.c",
        "src/geometry/cuboids_avx2.c",
        "src/geometry/decompose.c",
        "src/geometry/fit.c",
        "src/geometry/fit_axes.c",
        "src/geometry/nearest.c",
        "src/geometry/outline.c",
        "src/geometry/pair.c",
        "src/geometry/patch.c",
        "src/geometry/ray.c",
        "src/geometry/ray_general.c",
        "src/geometry/rotation.c",
        "src/geometry/shape.c",
        "src/geometry/slab.c",
        "src/geometry/sort.c",
        "src/geometry/sweep.c",
        "src/geometry/triangulate.c",
        "src/geometry/turn.c",
      },
    },
  },
  platforms = {unix = {modules = {["obb.core"] = {libraries = {"m"}}}}},
}
