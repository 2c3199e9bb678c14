libdriftty_a_SOURCES += \
	src/session/challenge.c \
	src/session/live_race.c \
	src/session/race_session.c \
	src/session/race_setup.c

noinst_HEADERS += \
	include/driftty/session/live_race.h \
	include/driftty/session/race_session.h \
	include/driftty/session/race_setup.h

test_programs += \
	tests/session/challenge_test \
	tests/session/race_session_test \
	tests/session/race_setup_test
