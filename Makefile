# make         builds the module for Lua 5.4 and for Lua 5.1 and LuaJIT; installs nothing
# make test    runs the specs on Lua 5.4 and LuaJIT
# make demo    prints the collisions and ray hits of a small level, or of CSV=boxes.csv
# make rock    packs a source rock into build/
#
# Targets other than the first install the Debian packages that they need. Those of other topics are in make/.

# A build with another CC or CFLAGS belongs in a folder of its own: make BUILD=build/debug CFLAGS=-g
BUILD ?= build
CFLAGS ?= -O2
LUA_VERSIONS ?= 5.4 5.1
export BUILD

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla
COMPILE = $(CC) -std=c11 -fPIC -Isrc $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
SHARED = $(if $(filter Darwin,$(shell uname)),-bundle -undefined dynamic_lookup,-shared)
COMPILER_PACKAGES = gcc libc6-dev
SUBMAKE = $(MAKE) --no-print-directory

HEADERS = $(wildcard src/*/*.h)
CORE_SOURCES = $(wildcard src/geometry/*.c src/world/*.c)
BINDING_SOURCES = $(wildcard src/binding/*.c)
SOURCES = $(CORE_SOURCES) $(BINDING_SOURCES)
CORE_OBJECTS = $(CORE_SOURCES:src/%.c=$(BUILD)/objects/%.o)

# $(call library,5.4) is the module for that version of Lua.
library = $(BUILD)/$1/obb/core.so

.PHONY: all test clean
.DELETE_ON_ERROR:

all: $(foreach version,$(LUA_VERSIONS),$(call library,$(version)))

$(BUILD)/objects/%.o: src/%.c $(HEADERS)
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(COMPILE) -c $< -o $@

# Only the binding includes lua.h, so only it is compiled again for each version.
define library_rules
$(BUILD)/objects/$1/%.o: src/binding/%.c $(HEADERS)
	@mkdir -p $$(@D)
	@echo "$$(CC) $$< (Lua $1)"
	@headers=$$$$(scripts/lua-headers $1) && $$(COMPILE) -isystem "$$$$headers" -c $$< -o $$@

$(call library,$1): $(CORE_OBJECTS) $(BINDING_SOURCES:src/binding/%.c=$(BUILD)/objects/$1/%.o)
	@mkdir -p $$(@D)
	@echo "$$(CC) -o $$@"
	@$$(CC) $$(SHARED) $$(CFLAGS) $$(LDFLAGS) $$^ -lm -o $$@
endef
$(foreach version,5.1 5.2 5.3 5.4 5.5,$(eval $(call library_rules,$(version))))

TEST_PACKAGES = $(COMPILER_PACKAGES) lua5.4 liblua5.4-dev luajit liblua5.1-0-dev lua-busted lua-dkjson lua-zlib

test:
	@scripts/need $(TEST_PACKAGES)
	@$(SUBMAKE) all
	@scripts/specs lua5.4
	@scripts/specs luajit

clean:
	rm -rf $(BUILD)

include $(wildcard make/*.mk)
