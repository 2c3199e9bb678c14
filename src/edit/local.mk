libdriftty_a_SOURCES += \
	src/edit/edit.c \
	src/edit/history.c \
	src/edit/lap_log.c \
	src/edit/property.c \
	src/edit/road_outline.c \
	src/edit/tile_brush.c

noinst_HEADERS += \
	include/driftty/edit/edit.h \
	include/driftty/edit/history.h \
	include/driftty/edit/lap_log.h \
	include/driftty/edit/property.h \
	include/driftty/edit/road_outline.h \
	include/driftty/edit/tile_brush.h

test_programs += \
	tests/edit/history_test \
	tests/edit/lap_log_test \
	tests/edit/tile_brush_test
