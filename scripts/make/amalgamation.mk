# make amalgamation    build/amalgamation/obb.c and obb.h: all of obb, its Lua parts too, for a host's own build

AMALGAMATION := $(BUILD)/amalgamation
ANY_LUA = $(firstword $(shell command -v lua5.4 || command -v luajit || command -v lua) lua5.4)

# $(call amalgamate,SOURCES) joins them into the target. The entry point is first, since it chooses what the system's
# headers declare. The AVX2 files are last, since they include headers under a condition.
AMALGAMATE_FIRST := src/lua/module/entry.c
define amalgamate
@command -v $(ANY_LUA) > /dev/null || scripts/need lua5.4
@mkdir -p $(@D)
@$(ANY_LUA) scripts/amalgamate.lua $(AMALGAMATE_FIRST) $(filter-out $(AMALGAMATE_FIRST) %_avx2.c,$(filter %.c,$1)) \
  $(filter %_avx2.c,$1) > $@
endef

.PHONY: amalgamation

amalgamation: $(AMALGAMATION)/obb.c $(AMALGAMATION)/obb.h
	@echo "Add $^ to your build, with your Lua's headers on its path."

$(AMALGAMATION)/obb.c: $(sort $(SOURCES) $(wildcard src/lua/host/*.c)) $(BUILD)/static/scripts.c $(HEADERS) \
    include/obb.h scripts/amalgamate.lua LICENSE
	$(call amalgamate,$^)

$(AMALGAMATION)/obb.h: include/obb.h
	@mkdir -p $(@D)
	@cp $< $@
