# Builds obb::obb, the static library for a host, and obb_module, the folder obb/ that `require "obb"` loads.
# docs/platforms.md shows how to use them.
cmake_minimum_required(VERSION 3.18)
project(obb LANGUAGES C)

# Lua is OBB_LUA_TARGET, a target or a library file, with its headers in OBB_LUA_INCLUDE_DIR if that gives none.
if(NOT OBB_LUA_INCLUDE_DIR AND NOT OBB_LUA_TARGET)
  find_package(Lua)
  if(LUA_FOUND)
    set(OBB_LUA_INCLUDE_DIR ${LUA_INCLUDE_DIR})
    set(OBB_LUA_TARGET ${LUA_LIBRARIES})
  endif()
endif()
if(NOT OBB_LUA_INCLUDE_DIR AND NOT TARGET "${OBB_LUA_TARGET}")
  message(FATAL_ERROR "obb needs Lua's headers: set OBB_LUA_INCLUDE_DIR, or OBB_LUA_TARGET to a target that has them.")
endif()

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include_directories(BEFORE src include)
include_directories(SYSTEM ${OBB_LUA_INCLUDE_DIR})
if(TARGET "${OBB_LUA_TARGET}")
  include_directories(SYSTEM $<TARGET_PROPERTY:${OBB_LUA_TARGET},INTERFACE_INCLUDE_DIRECTORIES>)
  add_compile_definitions($<TARGET_PROPERTY:${OBB_LUA_TARGET},INTERFACE_COMPILE_DEFINITIONS>)
endif()

# These come after a host's own flags, so obb gives the same bits in a game that is built with fast math.
if(MSVC)
  add_compile_options(/fp:precise /utf-8)
else()
  add_compile_options(-fno-fast-math -ffp-contract=off)
  add_link_options(-fno-fast-math -O2) # or gcc links in code that makes the whole program flush tiny numbers to zero
  set(OBB_LIBM m)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(obb STATIC ${sources} ${PROJECT_BINARY_DIR}/scripts.c)
add_library(obb::obb ALIAS obb)
target_include_directories(obb INTERFACE include ${OBB_LUA_INCLUDE_DIR})
target_link_libraries(obb INTERFACE ${OBB_LUA_TARGET} ${OBB_LIBM})

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS lua/obb/*.lua)
add_custom_command(OUTPUT scripts.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/scripts/make/embed_lua.cmake
  DEPENDS ${scripts} scripts/make/embed_lua.cmake VERBATIM)

# A host that adds this folder to its own build gets the module only if it asks for it.
add_library(obb_module MODULE src/lua/module/entry.c)
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set_target_properties(obb_module PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# $<1:…> keeps Visual Studio and Xcode from adding a folder for the configuration.
set_target_properties(obb_module PROPERTIES
  OUTPUT_NAME core PREFIX "" LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/obb>)
add_custom_target(obb_scripts
  ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/lua/obb ${PROJECT_BINARY_DIR}/obb VERBATIM)
add_dependencies(obb_module obb obb_scripts)
target_link_libraries(obb_module PRIVATE $<TARGET_FILE:obb> ${OBB_LIBM}) # the file, since the target would bring Lua

# A module takes Lua's functions from the program that loads it. Only Windows and Android must be told where they are.
if(WIN32 OR ANDROID)
  target_link_libraries(obb_module PRIVATE ${OBB_LUA_TARGET})
elseif(APPLE)
  target_link_options(obb_module PRIVATE LINKER:-undefined,dynamic_lookup)
endif()
if(WIN32)
  target_sources(obb_module PRIVATE scripts/make/exports.def)
endif()
