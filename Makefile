# make         builds the module for Lua 5.4 and for Lua 5.1 and LuaJIT; installs nothing
# make test    runs the specs on Lua 5.4 and LuaJIT
# make demo    prints the collisions and ray hits of a small level, or of CSV=boxes.csv
# make rock    packs a source rock into build/
# make pin     records the hash of spec/same_bits, after a change that was meant to alter results
#
# Targets other than the first and `static` install the Debian packages that they need. More are in scripts/make/.

# A build with another CC or CFLAGS belongs in a folder of its own: make BUILD=build/debug CFLAGS="-g -DOBB_DEBUG"
BUILD ?= build
CFLAGS ?= -O2
LUA_VERSIONS ?= 5.4 5.1
export BUILD

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla -Wno-missing-field-initializers
COMPILE = $(CC) -std=c11 -fPIC -Isrc $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
SHARED = $(if $(filter Darwin,$(shell uname)),-bundle -undefined dynamic_lookup,-shared)
COMPILER_PACKAGES = gcc libc6-dev
MAKEFLAGS += --no-print-directory
# For a make within a recipe: two jobs, unless the caller chose a number.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j2)

HEADERS = $(wildcard src/*/*.h src/*/*/*.h)
CORE_SOURCES = $(filter-out src/lua/%,$(wildcard src/*/*.c src/*/*/*.c))
BINDING_SOURCES = $(filter-out src/lua/host/%,$(wildcard src/lua/*/*.c))
SOURCES = $(CORE_SOURCES) $(BINDING_SOURCES)
CORE_OBJECTS = $(CORE_SOURCES:src/%.c=$(BUILD)/objects/%.o)

# $(call library,5.4) is the module for that version of Lua.
library = $(BUILD)/$1/obb/core.so

.PHONY: all test test-packages lua5.4-build demo pin rock clean
.DELETE_ON_ERROR:

all: $(foreach version,$(LUA_VERSIONS),$(call library,$(version)))

$(BUILD)/objects/%.o: src/%.c $(HEADERS)
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(COMPILE) -c $< -o $@

# Only the binding includes lua.h, so only it is compiled again for each version.
define library_rules
$(BUILD)/objects/$1/%.o: src/lua/%.c $(HEADERS)
	@mkdir -p $$(@D)
	@echo "$$(CC) $$< (Lua $1)"
	@headers=$$$$(scripts/lua-headers $1) && $$(COMPILE) -isystem "$$$$headers" -c $$< -o $$@

$(call library,$1): $(CORE_OBJECTS) $(BINDING_SOURCES:src/lua/%.c=$(BUILD)/objects/$1/%.o)
	@mkdir -p $$(@D)
	@echo "$$(CC) -o $$@"
	@$$(CC) $$(SHARED) $$(CFLAGS) $$(LDFLAGS) $$^ -lm -o $$@
endef
$(foreach version,5.1 5.2 5.3 5.4 5.5,$(eval $(call library_rules,$(version))))

# Needs -DOBB_DEBUG among the CFLAGS.
$(BUILD)/validators: spec/core/validators.c $(CORE_OBJECTS)
	@$(COMPILE) $^ -lm -o $@

test-packages:
	@scripts/need $(COMPILER_PACKAGES) lua5.4 liblua5.4-dev luajit liblua5.1-0-dev lua-busted lua-dkjson lua-zlib

test: test-packages
	@$(MAKE) $(JOBS) all
	@echo "Running the specs on Lua 5.4 and LuaJIT side by side; each reports when it ends."
	@scripts/parallel 'scripts/specs lua5.4' 'scripts/specs luajit'

lua5.4-build:
	@scripts/need $(COMPILER_PACKAGES) lua5.4 liblua5.4-dev
	@$(MAKE) -s $(call library,5.4) >&2

# The shell reads CSV and RAYS from the environment, so that a path may hold spaces and quotes.
demo: lua5.4-build
	@scripts/run lua5.4 examples/demo/demo.lua "$${CSV:-examples/demo/level.csv}" $${RAYS:+"$$RAYS"}

pin: lua5.4-build
	@sections=$$(scripts/run lua5.4 spec/same_bits/scenario.lua) && \
	  echo "$$sections" | tail -n 1 | tee spec/same_bits/pinned.txt

ROCKSPEC = $(wildcard rockspec/*.rockspec)
RELEASE = $(patsubst rockspec/%-1.rockspec,%,$(ROCKSPEC))
ROCK = $(ROCKSPEC:rockspec/%.rockspec=$(BUILD)/%.src.rock)

# A source rock is a zip of the rockspec and its archive. `luarocks pack` would want a URL to fetch that from.
rock:
	@scripts/need zip
	@scripts/rockspec-files --check
	@rm -rf $(BUILD)/$(RELEASE) $(ROCK) && mkdir -p $(BUILD)/$(RELEASE)
	@tar -cf - $(SOURCES) $(HEADERS) lua docs README.md LICENSE | tar -xf - -C $(BUILD)/$(RELEASE)
	@tar -czf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD) $(RELEASE)
	@zip -qj $(ROCK) $(ROCKSPEC) $(BUILD)/$(RELEASE).tar.gz
	@rm -r $(BUILD)/$(RELEASE) $(BUILD)/$(RELEASE).tar.gz
	@echo "Install it with: luarocks install $(ROCK)"

clean:
	rm -rf $(BUILD)
	@rm -f obb/core.so $(SOURCES:.c=.o) && { rmdir obb 2> /dev/null || true; } # what `luarocks make` leaves

include $(wildcard scripts/make/*.mk)
