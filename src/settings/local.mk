libdriftty_a_SOURCES += \
	src/settings/config.c \
	src/settings/settings.c \
	src/settings/table.c

noinst_HEADERS += \
	include/driftty/settings/config.h \
	include/driftty/settings/settings.h

test_programs += \
	tests/settings/config_test \
	tests/settings/settings_test
