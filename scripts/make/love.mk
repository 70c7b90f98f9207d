# make love                  build/love/obb, the one folder that a LÖVE game needs
# make love-all              build/love-all/obb and obb.zip: that folder with a library for every desktop, built by zig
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
LOVE_OS := $(shell uname -s | sed 's/Darwin/osx/; s/Linux/linux/; s/.*BSD/bsd/')
LOVE_ARCH := $(shell uname -m | sed 's/x86_64/x64/; s/amd64/x64/; s/aarch64/arm64/; s/armv.*/arm/; s/i.86/x86/')
LOVE_LIBRARY := $(LOVE_FOLDER)/lib/$(LOVE_OS)-$(LOVE_ARCH).so
LOVE_DLL := $(LOVE_FOLDER)/lib/windows-x64.dll

# The stamp goes into the loader and into every library, so that the loader can tell a stale one. As writable
# data it lies after all the code, so a file that was cut short lacks it too. A linker would drop it if nothing read it.
LOVE_STAMP = $(firstword $(shell cat $(LOVE_INPUTS) | cksum))

# $(call add_love_scripts,FOLDER) puts all that is not a library there.
define add_love_scripts
@find $1 -name '*.lua' -delete
@cp -R lua/obb/. $(wildcard LICENSE) $1
@sed 's/@STAMP@/$(LOVE_STAMP)/' scripts/make/love_loader.lua > $1/core.lua
endef

.PHONY: love love-all play

love: $(LOVE_LIBRARY) $(if $(shell command -v $(MINGW)-gcc),$(LOVE_DLL))
	$(call add_love_scripts,$(LOVE_FOLDER))
	@echo "For the other desktops, run: make love-all"
	@echo "Copy $(LOVE_FOLDER) into your game. It has:" $$(ls $(LOVE_FOLDER)/lib)

$(LOVE_HEADERS)/lua.h:
	@scripts/need libc6-dev libluajit-5.1-dev
	@test -e $@ || { echo "Missing: LuaJIT's headers. Install them, or name their folder in LOVE_HEADERS." >&2; exit 1; }

$(LOVE_BUILD)/stamp.c: $(LOVE_INPUTS) scripts/make/love.mk | $(LOVE_HEADERS)/lua.h
	@mkdir -p $(@D)
	@echo 'static volatile char stamp[] = "obb build $(LOVE_STAMP);";' > $@
	@echo '__attribute__((constructor)) static void read_stamp(void) { (void)stamp[0]; }' >> $@

# The core is that of the plain build, made here once the compiler is installed.
$(LOVE_LIBRARY): $(LOVE_BUILD)/stamp.c
	@command -v $(firstword $(CC)) > /dev/null || scripts/need $(COMPILER_PACKAGES)
	@$(MAKE) -s $(JOBS) $(CORE_OBJECTS)
	@mkdir -p $(@D)
	@echo "$(CC) -o $@"
	@$(COMPILE) -isystem $(LOVE_HEADERS) $(SHARED) $(LDFLAGS) $< $(CORE_OBJECTS) $(BINDING_SOURCES) -lm -o $@

# Names in the headers that are not functions do no harm: only what obb calls is imported.
$(LOVE_BUILD)/lua51.def: $(LOVE_HEADERS)/lua.h
	@mkdir -p $(@D)
	@{ echo EXPORTS; cat $< $(<D)/lauxlib.h | grep -oE 'luaL?_[a-z_]+' | sort -u; } > $@

$(LOVE_BUILD)/liblua51.a: $(LOVE_BUILD)/lua51.def
	@$(MINGW)-dlltool --dllname lua51.dll --input-def $< --output-lib $@

$(LOVE_DLL): $(LOVE_BUILD)/stamp.c $(LOVE_BUILD)/liblua51.a scripts/make/exports.def
	@mkdir -p $(@D)
	@echo "$(MINGW)-gcc -o $@"
	@$(MINGW)-gcc -std=c11 -O2 -Isrc $(WARNINGS) $(MINGW_AVX2) -isystem $(LOVE_HEADERS) -shared -s -static-libgcc \
	  $(SOURCES) $^ -o $@

# Every desktop. The targets name the oldest system that each library runs on.
ZIG ?= zig
LOVE_ALL := $(BUILD)/love-all
ZIG_windows-x64.dll = -target x86_64-windows-gnu
ZIG_windows-x86.dll = -target x86-windows-gnu
ZIG_windows-arm64.dll = -target aarch64-windows-gnu
ZIG_osx-x64.so = -target x86_64-macos.10.11 -Wl,-undefined,dynamic_lookup
ZIG_osx-arm64.so = -target aarch64-macos.11.0 -Wl,-undefined,dynamic_lookup
ZIG_linux-x64.so = -target x86_64-linux-gnu.2.17
ZIG_linux-arm64.so = -target aarch64-linux-gnu.2.17
ZIG_linux-arm.so = -target arm-linux-gnueabihf.2.17
DLLTOOL_x64 = i386:x86-64
DLLTOOL_x86 = i386
DLLTOOL_arm64 = arm64
LOVE_ALL_LIBRARIES := $(addprefix $(LOVE_ALL)/obb/lib/,windows-x64.dll windows-x86.dll windows-arm64.dll \
  osx-x64.so osx-arm64.so linux-x64.so linux-arm64.so linux-arm.so)

love-all:
	@command -v $(ZIG) > /dev/null || { echo "Missing: zig 0.15. Put it on the PATH, or name it in ZIG." >&2; exit 1; }
	@command -v zip > /dev/null || scripts/need zip
	@$(MAKE) -s $(JOBS) $(LOVE_ALL_LIBRARIES)
	$(call add_love_scripts,$(LOVE_ALL)/obb)
	@cd $(LOVE_ALL) && rm -f obb.zip && zip -qr obb.zip obb
	@echo "Copy $(LOVE_ALL)/obb into your game, or unpack $(LOVE_ALL)/obb.zip there."

# One file compiles faster than many.
$(LOVE_ALL)/core.c: $(LOVE_INPUTS) $(LOVE_BUILD)/stamp.c scripts/amalgamate.lua
	$(call amalgamate,$^)

$(LOVE_ALL)/lua51-%.lib: $(LOVE_BUILD)/lua51.def
	@mkdir -p $(@D)
	@$(ZIG) dlltool -m $(DLLTOOL_$*) -D lua51.dll -d $< -l $@

# zig leaves other files beside a library, so it is built apart from the folder.
define cross_build
@mkdir -p $(@D)
@echo "zig cc -o $@"
@$(ZIG) cc $(ZIG_$(@F)) -std=c11 -O2 -fPIC -isystem $(LOVE_HEADERS) -shared -s $^ -o $(LOVE_ALL)/$(@F)
@mv $(LOVE_ALL)/$(@F) $@
endef

$(LOVE_ALL)/obb/lib/%.so: $(LOVE_ALL)/core.c
	$(cross_build)

$(LOVE_ALL)/obb/lib/windows-%.dll: $(LOVE_ALL)/core.c $(LOVE_ALL)/lua51-%.lib scripts/make/exports.def
	$(cross_build)

# A game is put together as its author would do it: its own files, and the folder beside them.
$(LOVE_BUILD)/games/%: love
	@rm -rf $@ && mkdir -p $@ && cp -R examples/$*/. $(LOVE_FOLDER) $@

play:
	$(if $(filter $(EXAMPLE),$(LOVE_GAMES)),,$(error set EXAMPLE to one of: $(LOVE_GAMES)))
	@command -v love > /dev/null || scripts/need love
	@$(MAKE) $(LOVE_BUILD)/games/$(EXAMPLE)
	love $(LOVE_BUILD)/games/$(EXAMPLE)
