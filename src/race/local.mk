libdriftty_a_SOURCES += \
	src/race/cup.c \
	src/race/medals.c \
	src/race/playability.c \
	src/race/race.c

noinst_HEADERS += \
	include/driftty/race/cup.h \
	include/driftty/race/medals.h \
	include/driftty/race/race.h

test_programs += \
	tests/race/cup_test \
	tests/race/golden_test \
	tests/race/medals_test \
	tests/race/playability_test
