# Stands in for LÖVR's build, which adds a plugin's folder and then links its targets with LÖVR's Lua.
# LINKED is obb's static library: the check gives the plugin an obb.c that only refers to it, to save a compilation.
cmake_minimum_required(VERSION 3.13)
project(engine C)
add_subdirectory(${PLUGIN} plugin)
target_link_libraries(obb ${LINKED})
