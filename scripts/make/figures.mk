# make figures     draws the diagrams in docs/figures/ from obb's answers
# make pictures    records the tutorial's screenshot and the film of the racer there, in LÖVE

# The crop drops the lap counter, which would not loop. Few colours and no dithering keep the file small.
LAP_FILTERS = crop=iw:ih-32:0:32,split[a][b];[a]palettegen=48[colours];[b][colours]paletteuse=dither=none

.PHONY: figures pictures

figures: lua5.4-build
	@scripts/run lua5.4 scripts/figures/write.lua

pictures:
	@scripts/need ffmpeg gifsicle
	.ci/love spec/love/tutorial.lua
	cp build/love/tutorial.png docs/figures/
	@rm -rf build/love/lap && mkdir build/love/lap
	.ci/love --game=racer scripts/figures/lap.lua > /dev/null
	ffmpeg -v error -framerate 20 -i build/love/lap/%03d.png -filter_complex '$(LAP_FILTERS)' build/love/lap/lap.gif
	gifsicle -O3 --loopcount=forever build/love/lap/lap.gif -o docs/figures/example.gif
