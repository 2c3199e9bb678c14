libdriftty_a_SOURCES += \
	src/base/buffer.c \
	src/base/color.c \
	src/base/error.c \
	src/base/geometry.c \
	src/base/grid.c \
	src/base/hash.c \
	src/base/hints.c \
	src/base/memory.c \
	src/base/number.c \
	src/base/rng.c \
	src/base/sha256.c \
	src/base/spatial_grid.c \
	src/base/text.c \
	src/base/trig.c

noinst_HEADERS += \
	include/driftty/base/buffer.h \
	include/driftty/base/color.h \
	include/driftty/base/error.h \
	include/driftty/base/geometry.h \
	include/driftty/base/grid.h \
	include/driftty/base/hash.h \
	include/driftty/base/hints.h \
	include/driftty/base/level.h \
	include/driftty/base/memory.h \
	include/driftty/base/number.h \
	include/driftty/base/rng.h \
	include/driftty/base/scalar.h \
	include/driftty/base/spatial_grid.h \
	include/driftty/base/text.h \
	include/driftty/base/trig.h \
	include/driftty/base/vec.h

test_programs += \
	tests/base/error_test \
	tests/base/grid_test \
	tests/base/hints_test \
	tests/base/number_test \
	tests/base/rng_test \
	tests/base/sha256_test \
	tests/base/spatial_grid_test \
	tests/base/text_test \
	tests/base/trig_test
