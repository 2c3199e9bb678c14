libdriftty_a_SOURCES += \
	src/hud/bend_arrow.c \
	src/hud/gauges.c \
	src/hud/leaderboard.c \
	src/hud/notices.c \
	src/hud/panels.c \
	src/hud/status_line.c

noinst_HEADERS += \
	include/driftty/hud/hud.h

test_programs += \
	tests/hud/bend_arrow_test \
	tests/hud/edge_arrows_test \
	tests/hud/gauges_test \
	tests/hud/leaderboard_test \
	tests/hud/notices_test \
	tests/hud/panels_test \
	tests/hud/status_line_test
