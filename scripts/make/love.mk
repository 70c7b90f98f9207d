# make love                  build/love/obb, the one folder that a LÖVE game needs
# make play EXAMPLE=racer    plays one of the games under examples/

LOVE_BUILD := $(BUILD)/love
LOVE_FOLDER := $(LOVE_BUILD)/obb
LOVE_GAMES := $(patsubst examples/%/main.lua,%,$(wildcard examples/*/main.lua))
LOVE_INPUTS := $(sort $(SOURCES) $(HEADERS))

# LuaJIT's headers, because they are the same on every platform.
LOVE_HEADERS ?= $(firstword $(wildcard /usr/local/include/luajit-2.1 /opt/homebrew/include/luajit-2.1) \
  /usr/include/luajit-2.1)
MINGW ?= x86_64-w64-mingw32
# gcc does not align Windows' stack for AVX2, so the assembler must not count on it. Empty this for binutils before 2.38.
MINGW_AVX2 ?= -Wa,-muse-unaligned-vector-move -DOBB_UNALIGNED_MOVES

# A library is named after LuaJIT's jit.os and jit.arch, which is how love_loader.lua finds it.
LOVE_OS := $(subst Darwin,osx,$(subst Linux,linux,$(shell uname -s)))
LOVE_ARCH := $(subst x86_64,x64,$(subst aarch64,arm64,$(shell uname -m)))
LOVE_LIBRARY := $(LOVE_FOLDER)/lib/$(LOVE_OS)-$(LOVE_ARCH).so
LOVE_DLL := $(LOVE_FOLDER)/lib/windows-x64.dll

# The stamp goes into the loader and into every library, so that the loader can tell a stale one. As writable
# data it lies after all the code, so a file that was cut short lacks it too.
LOVE_STAMP = $(firstword $(shell cat $(LOVE_INPUTS) | cksum))

.PHONY: love play

love: $(LOVE_LIBRARY) $(if $(shell command -v $(MINGW)-gcc),$(LOVE_DLL))
	@find $(LOVE_FOLDER) -name '*.lua' -delete
	@cp -R lua/obb/. $(wildcard LICENSE) $(LOVE_FOLDER)
	@sed 's/@STAMP@/$(LOVE_STAMP)/' scripts/make/love_loader.lua > $(LOVE_FOLDER)/core.lua
	@test -e $(LOVE_DLL) || echo "No Windows library: install MinGW (gcc-mingw-w64-x86-64) and run this again."
	@echo "Copy $(LOVE_FOLDER) into your game. It has:" $$(ls $(LOVE_FOLDER)/lib)

$(LOVE_HEADERS)/lua.h:
	@scripts/need libc6-dev libluajit-5.1-dev

$(LOVE_BUILD)/stamp.c: $(LOVE_INPUTS) scripts/make/love.mk | $(LOVE_HEADERS)/lua.h
	@mkdir -p $(@D)
	@echo '__attribute__((used)) static char stamp[] = "obb build $(LOVE_STAMP);";' > $@

# The core is that of the plain build, made here once the compiler is installed.
$(LOVE_LIBRARY): $(LOVE_BUILD)/stamp.c
	@command -v $(firstword $(CC)) > /dev/null || scripts/need $(COMPILER_PACKAGES)
	@$(MAKE) -s $(JOBS) $(CORE_OBJECTS)
	@mkdir -p $(@D)
	@echo "$(CC) -o $@"
	@$(COMPILE) -isystem $(LOVE_HEADERS) $(SHARED) $(LDFLAGS) $< $(CORE_OBJECTS) $(BINDING_SOURCES) -lm -o $@

# Names in the headers that are not functions do no harm: only what obb calls is imported.
$(LOVE_BUILD)/liblua51.a: $(LOVE_HEADERS)/lua.h
	@mkdir -p $(@D)
	@{ echo EXPORTS; cat $< $(<D)/lauxlib.h | grep -oE 'luaL?_[a-z_]+' | sort -u; } > $(@D)/lua51.def
	@$(MINGW)-dlltool --dllname lua51.dll --input-def $(@D)/lua51.def --output-lib $@

$(LOVE_DLL): $(LOVE_BUILD)/stamp.c $(LOVE_BUILD)/liblua51.a
	@mkdir -p $(@D)
	@echo "$(MINGW)-gcc -o $@"
	@$(MINGW)-gcc -std=c11 -O2 -Isrc $(WARNINGS) $(MINGW_AVX2) -isystem $(LOVE_HEADERS) -shared -s -static-libgcc \
	  $(SOURCES) $^ -o $@

# A game is put together as its author would do it: its own files, and the folder beside them.
$(LOVE_BUILD)/games/%: love
	@rm -rf $@ && mkdir -p $@ && cp -R examples/$*/. $(LOVE_FOLDER) $@

play:
	$(if $(filter $(EXAMPLE),$(LOVE_GAMES)),,$(error set EXAMPLE to one of: $(LOVE_GAMES)))
	@command -v love > /dev/null || scripts/need love
	@$(MAKE) $(LOVE_BUILD)/games/$(EXAMPLE)
	love $(LOVE_BUILD)/games/$(EXAMPLE)
