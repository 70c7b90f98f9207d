# make bench          measures speed, memory and garbage beside other libraries and the targets
#     ONLY=cast3d     just the tables so named, or the sections whose names start so; commas separate several
#     TURNS=9         more or fewer turns for each entrant than 5
#     LEVEL=boxes.csv also casts rays through that level
#     MESHES=folder   also measures the six OBJ files that docs/performance.md names
# make bench-page     measures everything and writes the figures and the chart into docs/
#     ONLY=move,fit   measures and rewrites just those tables
# make bench-check    runs every workload once, scaled down and two at a time, for the cross-checks alone

LEVEL ?= $(wildcard ../shared/data/level3d/boxes.csv)
MESHES ?= $(wildcard ../shared/data/meshes)

BENCH_PACKAGES = $(COMPILER_PACKAGES) g++ lua5.4 liblua5.4-dev luajit liblua5.1-0-dev love lua-zlib \
  libembree-dev libbox2d-dev libbullet-dev libchipmunk-dev
BENCH_BUILD = $(BUILD)/bench
BENCH_PEERS = $(addprefix $(BENCH_BUILD)/,embree embree-mesh box2d bullet bullet-queries bullet-mesh bullet-walk \
  chipmunk)
BENCH_FLAGS = -O2 -DNDEBUG -Wall -Wextra
BULLET_HEADERS ?= /usr/include/bullet
EMBREE_LIBRARY ?= $(if $(wildcard /usr/include/embree4),embree4,embree3)
BENCH_RUN = scripts/run lua5.4 bench/run.lua
BENCH_OPTIONS = 'turns=$(TURNS)' 'level=$(LEVEL)' 'meshes=$(MESHES)' "release=$$(scripts/export-release)"

.PHONY: bench bench-page bench-check bench-build bench-programs

bench: bench-build
	@$(BENCH_RUN) print 'only=$(ONLY)' $(BENCH_OPTIONS)

bench-page: bench-build
	@$(BENCH_RUN) page 'only=$(ONLY)' $(BENCH_OPTIONS)

bench-check: export BENCH_CHECK = $(BENCH_RUN) check $(BENCH_OPTIONS)
bench-check: bench-build
	@sections=$$($(BENCH_RUN) list 'only=$(ONLY)') && \
	  for section in $$sections; do set -- "$$@" "$$BENCH_CHECK only=$$section"; done && scripts/parallel "$$@"

bench-build:
	@scripts/need $(BENCH_PACKAGES)
	@$(MAKE) $(JOBS) bench-programs
	@release=$$(scripts/export-release) && { [ -z "$$release" ] || $(MAKE) $(JOBS) -s -C "$$release" BUILD=build >&2; }

bench-programs: $(call library,5.4) $(call library,5.1) $(BENCH_PEERS)
	@:

$(BENCH_BUILD)/%.o: bench/native/%.c $(wildcard bench/native/*.h)
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(CC) -std=c11 $(BENCH_FLAGS) -c $< -o $@

$(BENCH_BUILD)/embree: $(BENCH_BUILD)/embree.o
$(BENCH_BUILD)/embree-mesh: $(BENCH_BUILD)/embree_mesh.o
$(BENCH_BUILD)/embree $(BENCH_BUILD)/embree-mesh: $(BENCH_BUILD)/peer.o
	@$(CC) $^ -l$(EMBREE_LIBRARY) -o $@

$(BENCH_BUILD)/chipmunk: $(addprefix $(BENCH_BUILD)/,chipmunk.o frames.o peer.o)
	@$(CC) $^ -lchipmunk -lm -o $@

$(BENCH_BUILD)/%.o: bench/native/%.cpp $(wildcard bench/native/*.h)
	@mkdir -p $(@D)
	@echo "$(CXX) $<"
	@$(CXX) -std=c++17 $(BENCH_FLAGS) -isystem $(BULLET_HEADERS) -c $< -o $@

$(BENCH_BUILD)/box2d: $(addprefix $(BENCH_BUILD)/,box2d.o peer.o)
	@$(CXX) $^ -lbox2d -o $@

$(BENCH_BUILD)/bullet: $(addprefix $(BENCH_BUILD)/,bullet.o frames.o)
$(BENCH_BUILD)/bullet-queries: $(BENCH_BUILD)/bullet_queries.o
$(BENCH_BUILD)/bullet-mesh: $(BENCH_BUILD)/bullet_mesh.o
$(BENCH_BUILD)/bullet $(BENCH_BUILD)/bullet-queries $(BENCH_BUILD)/bullet-mesh: $(BENCH_BUILD)/peer.o
	@$(CXX) $^ -lBulletCollision -lLinearMath -o $@

$(BENCH_BUILD)/bullet-walk: $(addprefix $(BENCH_BUILD)/,bullet_walk.o peer.o)
	@$(CXX) $^ -lBulletDynamics -lBulletCollision -lLinearMath -o $@
