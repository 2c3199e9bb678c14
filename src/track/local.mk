libdriftty_a_SOURCES += \
	src/track/arena.c \
	src/track/arena_generator.c \
	src/track/barriers.c \
	src/track/barriers.h \
	src/track/bubble.c \
	src/track/circuit.c \
	src/track/circuit.h \
	src/track/crossing.c \
	src/track/crossing.h \
	src/track/fault.c \
	src/track/gates.c \
	src/track/gates.h \
	src/track/passage.c \
	src/track/passage.h \
	src/track/placement.c \
	src/track/placement.h \
	src/track/query.c \
	src/track/source.c \
	src/track/spline.c \
	src/track/tiles.c \
	src/track/track.c \
	src/track/validate.c \
	src/track/validate.h \
	src/track/walls.c \
	src/track/walls.h

noinst_HEADERS += \
	include/driftty/track/arena.h \
	include/driftty/track/arena_generator.h \
	include/driftty/track/bubble.h \
	include/driftty/track/fault.h \
	include/driftty/track/query.h \
	include/driftty/track/source.h \
	include/driftty/track/spline.h \
	include/driftty/track/tiles.h \
	include/driftty/track/track.h

test_programs += \
	tests/track/arena_generator_test \
	tests/track/arena_test \
	tests/track/bubble_test \
	tests/track/circuit_test \
	tests/track/passage_test \
	tests/track/shipped_test \
	tests/track/tiles_test \
	tests/track/validate_test
