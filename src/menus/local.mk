libdriftty_a_SOURCES += \
	src/menus/account.c \
	src/menus/arcade_summary.c \
	src/menus/career_screen.c \
	src/menus/daily_screen.c \
	src/menus/demo.c \
	src/menus/ending_screen.c \
	src/menus/garage_screen.c \
	src/menus/leaderboard_screen.c \
	src/menus/lesson_screen.c \
	src/menus/picture_screen.c \
	src/menus/records_screen.c \
	src/menus/replay_browser.c \
	src/menus/screens.h \
	src/menus/setup_screen.c \
	src/menus/title_screen.c \
	src/menus/track_picker.c

noinst_HEADERS += \
	include/driftty/menus/title_screen.h

test_programs += \
	tests/menus/arcade_test \
	tests/menus/career_screen_test \
	tests/menus/garage_screen_test \
	tests/menus/monkey_test \
	tests/menus/picture_screen_test \
	tests/menus/records_screen_test \
	tests/menus/replay_browser_test \
	tests/menus/setup_screen_test \
	tests/menus/title_screen_test
