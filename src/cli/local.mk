libdriftty_a_SOURCES += \
	src/cli/check.c \
	src/cli/commands.c \
	src/cli/commands.h \
	src/cli/doctor.c \
	src/cli/dump.c \
	src/cli/host.c \
	src/cli/import.c \
	src/cli/interactive.c \
	src/cli/kiosk.c \
	src/cli/list.c \
	src/cli/output.c \
	src/cli/request.c \
	src/cli/request.h \
	src/cli/rooms.c \
	src/cli/sim.c \
	src/cli/visitors.c

test_programs += \
	tests/cli/flags_test
