# make fuzz            fuzzes under ASan and UBSan, and keeps what it learns in build/fuzz/corpus
#     TARGET=calls     or extremes, from_table, hulls, model, outlines, tiled
#     LUA=5.4          or jit
#     TIME=60          seconds
#     FUZZ_SEED=1      tries the random inputs of that seed, the same each time, and does not search
#     OPTIONS=-runs=9  for libFuzzer
#     INPUT=FILE       runs only that input, as saved after a fault

FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_PACKAGES = clang libclang-rt-dev liblua5.4-dev libluajit-5.1-dev lua-zlib
FUZZ_FLAGS = -std=c11 -O1 -g -DOBB_DEBUG -Isrc $(WARNINGS) -fsanitize=fuzzer,address,undefined,float-cast-overflow \
  -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp
# The comparisons that libFuzzer sees are mostly Lua's own, and say nothing of the input.
FUZZ_OPTIONS = -use_cmp=0 -entropic=0 -max_len=1200 -len_control=0 -timeout=60 -verbosity=0 -print_funcs=0 \
  -print_final_stats=1
FUZZ_HEADERS_5.4 = /usr/include/lua5.4
FUZZ_HEADERS_jit = /usr/include/luajit-2.1
FUZZ_LIBRARY_5.4 = lua5.4
FUZZ_LIBRARY_jit = luajit-5.1

.PHONY: fuzz fuzzers

# Builds for both interpreters, after which several `make fuzz` can run at once.
fuzzers:
	@scripts/need $(FUZZ_PACKAGES)
	@$(MAKE) $(FUZZ_BUILD)/5.4/fuzzer $(FUZZ_BUILD)/jit/fuzzer

fuzz: TARGET = calls
fuzz: LUA = 5.4
fuzz: TIME = 60
fuzz:
	@scripts/need $(FUZZ_PACKAGES)
	@$(MAKE) -s $(FUZZ_BUILD)/$(LUA)/fuzzer
	@mkdir -p $(FUZZ_BUILD)/corpus/$(TARGET)
	@FUZZ_TARGET=$(TARGET) ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=32:$$ASAN_OPTIONS \
	  UBSAN_OPTIONS=print_stacktrace=1:$$UBSAN_OPTIONS \
	  $(FUZZ_BUILD)/$(LUA)/fuzzer $(FUZZ_OPTIONS) -max_total_time=$(TIME) -artifact_prefix=$(FUZZ_BUILD)/$(TARGET)- \
	  $(OPTIONS) $(or $(INPUT),$(FUZZ_BUILD)/corpus/$(TARGET))

$(FUZZ_BUILD)/objects/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	@clang $(FUZZ_FLAGS) -c $< -o $@

define fuzzer_rules
$(FUZZ_BUILD)/$1/%.o: %.c $(HEADERS)
	@mkdir -p $$(@D)
	@clang $(FUZZ_FLAGS) -isystem $(FUZZ_HEADERS_$1) -c $$< -o $$@

$(FUZZ_BUILD)/$1/fuzzer: $(CORE_SOURCES:%.c=$(FUZZ_BUILD)/objects/%.o) \
  $(patsubst %.c,$(FUZZ_BUILD)/$1/%.o,spec/fuzz/host.c $(BINDING_SOURCES))
	@clang $(FUZZ_FLAGS) $$^ -l$(FUZZ_LIBRARY_$1) -lm -o $$@
endef
$(foreach lua,5.4 jit,$(eval $(call fuzzer_rules,$(lua))))
