# make bench          measures speed, memory and garbage beside other libraries and the targets
#     ONLY=cast3d     just the sections whose names start so; commas separate several
#     TURNS=9         more or fewer turns for each entrant than 5
#     LEVEL=boxes.csv also casts rays through that level
# make bench-page     measures everything and writes the figures and the chart into docs/
# make bench-check    runs every workload once, the largest scaled down, for the cross-checks alone

LEVEL ?= $(wildcard ../shared/data/level3d/boxes.csv)

BENCH_PACKAGES = $(COMPILER_PACKAGES) g++ lua5.4 liblua5.4-dev luajit liblua5.1-0-dev love lua-zlib \
  libembree-dev libbox2d-dev libbullet-dev libchipmunk-dev
BENCH_BUILD = $(BUILD)/bench
BENCH_PEERS = $(addprefix $(BENCH_BUILD)/,embree box2d bullet bullet-queries chipmunk chipmunk-hash)
BENCH_FLAGS = -O2 -DNDEBUG -Wall -Wextra
BULLET_HEADERS ?= /usr/include/bullet
EMBREE_LIBRARY ?= $(if $(wildcard /usr/include/embree4),embree4,embree3)

.PHONY: bench bench-page bench-check bench-programs

bench: BENCH_MODE = print
bench-page: BENCH_MODE = page
bench-check: BENCH_MODE = check
bench bench-page bench-check:
	@scripts/need $(BENCH_PACKAGES)
	@$(MAKE) bench-programs
	@release=$$(scripts/export-release) && { [ -z "$$release" ] || $(MAKE) -s -C "$$release" BUILD=build >&2; } && \
	  scripts/run lua5.4 bench/run.lua $(BENCH_MODE) 'only=$(ONLY)' 'turns=$(TURNS)' 'level=$(LEVEL)' "release=$$release"

bench-programs: $(call library,5.4) $(call library,5.1) $(BENCH_PEERS)
	@:

$(BENCH_BUILD)/%.o: bench/native/%.c bench/native/peer.h
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(CC) -std=c11 $(BENCH_FLAGS) -c $< -o $@

$(BENCH_BUILD)/embree: $(addprefix $(BENCH_BUILD)/,embree.o peer.o)
	@$(CC) $^ -l$(EMBREE_LIBRARY) -o $@

$(BENCH_BUILD)/chipmunk-hash: BENCH_INDEX = -DSPATIAL_HASH
$(BENCH_BUILD)/chipmunk $(BENCH_BUILD)/chipmunk-hash: bench/native/chipmunk.c $(BENCH_BUILD)/frames.o $(BENCH_BUILD)/peer.o
	@echo "$(CC) -o $@"
	@$(CC) -std=c11 $(BENCH_FLAGS) $(BENCH_INDEX) $^ -lchipmunk -lm -o $@

$(BENCH_BUILD)/%.o: bench/native/%.cpp $(wildcard bench/native/*.h)
	@mkdir -p $(@D)
	@echo "$(CXX) $<"
	@$(CXX) -std=c++17 $(BENCH_FLAGS) -isystem $(BULLET_HEADERS) -c $< -o $@

$(BENCH_BUILD)/box2d: $(addprefix $(BENCH_BUILD)/,box2d.o peer.o)
	@$(CXX) $^ -lbox2d -o $@

$(BENCH_BUILD)/bullet: $(addprefix $(BENCH_BUILD)/,bullet.o frames.o)
$(BENCH_BUILD)/bullet-queries: $(BENCH_BUILD)/bullet_queries.o
$(BENCH_BUILD)/bullet $(BENCH_BUILD)/bullet-queries: $(BENCH_BUILD)/peer.o
	@$(CXX) $^ -lBulletCollision -lLinearMath -o $@
