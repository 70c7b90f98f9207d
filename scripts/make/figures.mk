# make figures      draws the diagrams in docs/figures/ from obb's answers

.PHONY: figures

figures: lua5.4-build
	@scripts/run lua5.4 scripts/figures/write.lua
