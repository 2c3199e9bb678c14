libdriftty_a_SOURCES += \
	src/race/awards.c \
	src/race/race.c

noinst_HEADERS += \
	include/driftty/race/awards.h \
	include/driftty/race/race.h

test_programs += \
	tests/race/cup_test \
	tests/race/golden_test \
	tests/race/medals_test \
	tests/race/playability_test
