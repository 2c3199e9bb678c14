libdriftty_a_SOURCES += \
	src/physics/body.c \
	src/physics/overlap.c \
	src/physics/space.c

noinst_HEADERS += \
	include/driftty/physics/body.h \
	include/driftty/physics/overlap.h \
	include/driftty/physics/space.h

test_programs += \
	tests/physics/overlap_test \
	tests/physics/space_test
