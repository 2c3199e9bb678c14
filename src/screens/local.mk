libdriftty_a_SOURCES += \
	src/screens/coach.c \
	src/screens/driving_screen.c \
	src/screens/help_screen.c \
	src/screens/input_monitor.c \
	src/screens/pause_menu.c \
	src/screens/race_screen.c \
	src/screens/race_view.c \
	src/screens/replay_viewer.c \
	src/screens/results.c \
	src/screens/results.h \
	src/screens/results_podium.c \
	src/screens/results_screen.c \
	src/screens/settings_menu.c \
	src/screens/settings_parts.h \
	src/screens/settings_rebind.c \
	src/screens/settings_screen.c \
	src/screens/track_card.c

noinst_HEADERS += \
	include/driftty/screens/driving_screen.h \
	include/driftty/screens/race_screen.h \
	include/driftty/screens/screens.h

test_programs += \
	tests/screens/coach_test \
	tests/screens/race_screen_test \
	tests/screens/replay_viewer_test \
	tests/screens/results_summary_test \
	tests/screens/results_table_test \
	tests/screens/settings_screen_test \
	tests/screens/stray_keys_test \
	tests/screens/style_fallback_test
