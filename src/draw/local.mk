libdriftty_a_SOURCES += \
	src/draw/camera.c \
	src/draw/effects.c \
	src/draw/font.c \
	src/draw/landscape.c \
	src/draw/livery.c \
	src/draw/minimap.c \
	src/draw/options.c \
	src/draw/raster.c \
	src/draw/raster_cells.c \
	src/draw/scene.c \
	src/draw/scenery.c \
	src/draw/stroke.c \
	src/draw/terrain.c \
	src/draw/viewport.c

noinst_HEADERS += \
	include/driftty/draw/camera.h \
	include/driftty/draw/colors.h \
	include/driftty/draw/effects.h \
	include/driftty/draw/font.h \
	include/driftty/draw/landscape.h \
	include/driftty/draw/livery.h \
	include/driftty/draw/minimap.h \
	include/driftty/draw/options.h \
	include/driftty/draw/raster.h \
	include/driftty/draw/scene.h \
	include/driftty/draw/terrain.h \
	include/driftty/draw/viewport.h \
	src/draw/simd.h

test_programs += \
	tests/draw/camera_test \
	tests/draw/effects_test \
	tests/draw/font_test \
	tests/draw/livery_test \
	tests/draw/markings_test \
	tests/draw/minimap_test \
	tests/draw/raster_test \
	tests/draw/scenery_test \
	tests/draw/stroke_test
