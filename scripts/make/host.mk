# make static     build/static/5.4/libobb.a, to use with include/obb.h; STATIC_LUA=5.1 builds it for 5.1 and LuaJIT.
#                 It installs nothing, since a host may bring its own Lua: give that one's headers in LUA_INCDIR
# make host       plays the game of examples/host with its mods, or with those in MODS=folder
# make luanti     build/luanti/obb_hitboxes, the mod of examples/luanti with its library

STATIC_LUA ?= 5.4

EMBED_SOURCES = $(wildcard src/lua/host/*.c)
EMBEDDED_LUA = $(filter-out lua/obb/types/%,$(sort $(wildcard lua/obb/*.lua lua/obb/*/*.lua)))
HOST_PACKAGES = $(COMPILER_PACKAGES) liblua5.4-dev
HOST_LUA_LIBRARY ?= -llua5.4

# $(call static_library,5.4) is the archive for that version of Lua.
static_library = $(BUILD)/static/$1/libobb.a

.PHONY: static host luanti

static: $(call static_library,$(STATIC_LUA))
	@echo "Compile with -Iinclude and link with $<, your Lua and -lm."

$(BUILD)/static/scripts.c: scripts/embed-lua $(EMBEDDED_LUA)
	@mkdir -p $(@D)
	@scripts/embed-lua $(EMBEDDED_LUA) > $@

$(BUILD)/static/scripts.o: $(BUILD)/static/scripts.c src/lua/host/scripts.h
	@$(COMPILE) -c $< -o $@

define static_rules
$(BUILD)/static/$1/embed_%.o: src/lua/host/%.c $(HEADERS) include/obb.h
	@mkdir -p $$(@D)
	@echo "$$(CC) $$< (Lua $1)"
	@headers=$$$$(scripts/lua-headers $1) && $$(COMPILE) -Iinclude -isystem "$$$$headers" -c $$< -o $$@

$(call static_library,$1): $(CORE_OBJECTS) $(BINDING_SOURCES:src/lua/%.c=$(BUILD)/objects/$1/%.o) \
    $(EMBED_SOURCES:src/lua/host/%.c=$(BUILD)/static/$1/embed_%.o) $(BUILD)/static/scripts.o
	@rm -f $$@
	@$$(AR) qcs $$@ $$^
endef
$(foreach version,5.1 5.2 5.3 5.4 5.5,$(eval $(call static_rules,$(version))))

$(BUILD)/host: $(wildcard examples/host/*.[ch]) $(call static_library,5.4)
	@echo "$(CC) -o $@"
	@$(CC) -std=c11 $(WARNINGS) $(CFLAGS) -Iinclude -isystem "$$(scripts/lua-headers 5.4)" $(LDFLAGS) \
	  $(filter-out %.h,$^) $(HOST_LUA_LIBRARY) -lm -o $@

host:
	@scripts/need $(HOST_PACKAGES)
	@$(MAKE) $(BUILD)/host
	@$(BUILD)/host $(MODS)

luanti:
	@scripts/need $(COMPILER_PACKAGES) liblua5.1-0-dev
	@$(MAKE) $(call library,5.1)
	@mkdir -p $(BUILD)/luanti
	@cp -R examples/luanti/obb_hitboxes $(BUILD)/luanti
	@cp $(call library,5.1) $(BUILD)/luanti/obb_hitboxes
	@echo "Copy $(BUILD)/luanti/obb_hitboxes to your mods, and add obb_hitboxes to secure.trusted_mods."

# The programs of spec/hosts, as $(BUILD)/hosts/5.4/NAME and $(BUILD)/hosts/5.1/NAME. The latter run on LuaJIT.
TEST_HOST_LUA_5.4 = -isystem /usr/include/lua5.4 -llua5.4
TEST_HOST_LUA_5.1 = -isystem /usr/include/luajit-2.1 -lluajit-5.1
# LuaJIT itself leaks when it is refused memory.
$(BUILD)/hosts/5.1/allocation: TEST_HOST_LUA_5.1 = -isystem /usr/include/lua5.1 -llua5.1

define test_host_rules
$(BUILD)/hosts/$1/%: spec/hosts/%.c spec/hosts/host.h $(call static_library,$1)
	@mkdir -p $$(@D)
	@$$(CC) -std=c11 $$(WARNINGS) $$(CFLAGS) -Iinclude $$(filter-out %.h,$$^) $$(TEST_HOST_LUA_$1) -pthread -lm -o $$@

$(BUILD)/hosts/$1/%: spec/hosts/%.cpp $(call static_library,$1)
	@mkdir -p $$(@D)
	@$$(CXX) -std=c++11 -Wall -Wextra -Wpedantic $$(CFLAGS) -Iinclude $$^ $$(TEST_HOST_LUA_$1) -o $$@
endef
$(foreach version,5.4 5.1,$(eval $(call test_host_rules,$(version))))
