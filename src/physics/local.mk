libdriftty_a_SOURCES += \
	src/physics/space.c

noinst_HEADERS += \
	include/driftty/physics/space.h

test_programs += \
	tests/physics/space_test
