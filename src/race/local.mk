libdriftty_a_SOURCES += \
	src/race/awards.c \
	src/race/race.c \
	src/race/targets.c

noinst_HEADERS += \
	include/driftty/race/awards.h \
	include/driftty/race/race.h \
	include/driftty/race/targets.h

test_programs += \
	tests/race/cup_test \
	tests/race/golden_test \
	tests/race/medals_test \
	tests/race/playability_test
