libdriftty_a_SOURCES += \
	src/hud/boost_gauge.c \
	src/hud/edge_arrows.c \
	src/hud/gaps.c \
	src/hud/leaderboard.c \
	src/hud/minimap_pane.c \
	src/hud/notices.c \
	src/hud/panels.c \
	src/hud/speedometer.c \
	src/hud/status_line.c

noinst_HEADERS += \
	include/driftty/hud/boost_gauge.h \
	include/driftty/hud/edge_arrows.h \
	include/driftty/hud/gaps.h \
	include/driftty/hud/leaderboard.h \
	include/driftty/hud/minimap_pane.h \
	include/driftty/hud/notices.h \
	include/driftty/hud/panels.h \
	include/driftty/hud/speedometer.h \
	include/driftty/hud/status_line.h

test_programs += \
	tests/hud/boost_gauge_test \
	tests/hud/edge_arrows_test \
	tests/hud/leaderboard_test \
	tests/hud/minimap_pane_test \
	tests/hud/notices_test \
	tests/hud/panels_test \
	tests/hud/speedometer_test \
	tests/hud/status_line_test
