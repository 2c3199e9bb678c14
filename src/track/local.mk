libdriftty_a_SOURCES += \
	src/track/arena.c \
	src/track/arena_generator.c \
	src/track/bubbles_generator.c \
	src/track/bubbles_generator.h \
	src/track/build.c \
	src/track/circuit.c \
	src/track/circuit.h \
	src/track/circuit_generator.c \
	src/track/circuit_generator.h \
	src/track/circuit_hazards.c \
	src/track/circuit_hazards.h \
	src/track/layout.c \
	src/track/reverse.c \
	src/track/ring_generator.c \
	src/track/ring_generator.h \
	src/track/source.c \
	src/track/spline.c \
	src/track/tiles.c \
	src/track/track.c \
	src/track/walls.c \
	src/track/walls.h

noinst_HEADERS += \
	include/driftty/track/arena.h \
	include/driftty/track/arena_generator.h \
	include/driftty/track/bubble.h \
	include/driftty/track/build.h \
	include/driftty/track/layout.h \
	include/driftty/track/reverse.h \
	include/driftty/track/source.h \
	include/driftty/track/spline.h \
	include/driftty/track/tiles.h \
	include/driftty/track/track.h

test_programs += \
	tests/track/arena_generator_test \
	tests/track/arena_test \
	tests/track/bubbles_generator_test \
	tests/track/circuit_generator_test \
	tests/track/circuit_test \
	tests/track/reverse_test \
	tests/track/ring_generator_test \
	tests/track/shipped_test \
	tests/track/source_test \
	tests/track/tiles_test \
	tests/track/walls_test
