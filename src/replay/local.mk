libdriftty_a_SOURCES += \
	src/replay/bits.c \
	src/replay/chunk.c \
	src/replay/ghost.c \
	src/replay/playback.c \
	src/replay/replay.c \
	src/replay/sample.c

noinst_HEADERS += \
	include/driftty/replay/bits.h \
	include/driftty/replay/chunk.h \
	include/driftty/replay/ghost.h \
	include/driftty/replay/replay.h

test_programs += \
	tests/replay/delta_coder_test \
	tests/replay/ghost_test \
	tests/replay/playback_test \
	tests/replay/replay_test
