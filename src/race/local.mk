libdriftty_a_SOURCES += \
	src/race/cup.c \
	src/race/inspection.c \
	src/race/medals.c \
	src/race/race.c

noinst_HEADERS += \
	include/driftty/race/cup.h \
	include/driftty/race/inspection.h \
	include/driftty/race/medals.h \
	include/driftty/race/race.h

test_programs += \
	tests/race/cup_test \
	tests/race/golden_test \
	tests/race/inspection_test \
	tests/race/medals_test
