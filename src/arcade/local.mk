libdriftty_a_SOURCES += \
	src/arcade/keys.c \
	src/arcade/landlock.c \
	src/arcade/sshd.c \
	src/arcade/sshd_setup.c

noinst_HEADERS += \
	include/driftty/arcade/keys.h \
	include/driftty/arcade/landlock.h \
	include/driftty/arcade/sshd.h

test_programs += \
	tests/arcade/keys_test \
	tests/arcade/landlock_test
