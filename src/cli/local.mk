libdriftty_a_SOURCES += \
	src/cli/check.c \
	src/cli/commands.c \
	src/cli/commands.h \
	src/cli/config.c \
	src/cli/doctor.c \
	src/cli/dump.c \
	src/cli/edit.c \
	src/cli/flags.c \
	src/cli/flags.h \
	src/cli/interactive.c \
	src/cli/interactive.h \
	src/cli/output.c \
	src/cli/output.h \
	src/cli/play.c \
	src/cli/records.c \
	src/cli/replay.c \
	src/cli/request.c \
	src/cli/request.h \
	src/cli/sim.c \
	src/cli/tracks.c

test_programs += \
	tests/cli/flags_test
