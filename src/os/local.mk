libdriftty_a_SOURCES += \
	src/os/clock.c \
	src/os/date.c \
	src/os/file.c \
	src/os/log.c \
	src/os/paths.c \
	src/os/process.c

noinst_HEADERS += \
	include/driftty/os/clock.h \
	include/driftty/os/file.h \
	include/driftty/os/log.h \
	include/driftty/os/paths.h \
	include/driftty/os/process.h

test_programs += \
	tests/os/clock_test \
	tests/os/file_test \
	tests/os/log_test \
	tests/os/paths_test
