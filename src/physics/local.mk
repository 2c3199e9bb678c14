libdriftty_a_SOURCES += \
	src/physics/body.c \
	src/physics/space.c

noinst_HEADERS += \
	include/driftty/physics/body.h \
	include/driftty/physics/space.h

test_programs += \
	tests/physics/body_test \
	tests/physics/space_test
