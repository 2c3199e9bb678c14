libdriftty_a_SOURCES += \
	src/track/arena_generator.c \
	src/track/bridges.c \
	src/track/bubbles_generator.c \
	src/track/build.c \
	src/track/build.h \
	src/track/circuit.c \
	src/track/circuit_generator.c \
	src/track/ground.c \
	src/track/layout.c \
	src/track/source.c \
	src/track/spline.c \
	src/track/tiles.c \
	src/track/track.c \
	src/track/walls.c

noinst_HEADERS += \
	include/driftty/track/ground.h \
	include/driftty/track/layout.h \
	include/driftty/track/source.h \
	include/driftty/track/spline.h \
	include/driftty/track/tiles.h \
	include/driftty/track/track.h

test_programs += \
	tests/track/arena_generator_test \
	tests/track/arena_test \
	tests/track/bridges_test \
	tests/track/bubbles_generator_test \
	tests/track/circuit_generator_test \
	tests/track/circuit_test \
	tests/track/hills_test \
	tests/track/reverse_test \
	tests/track/ring_generator_test \
	tests/track/shipped_test \
	tests/track/source_test \
	tests/track/tiles_test \
	tests/track/walls_test
