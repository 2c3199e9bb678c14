libdriftty_a_SOURCES += \
	src/export/floor_plan.c \
	src/export/json.c \
	src/export/print.c \
	src/export/svg.c \
	src/export/telemetry.c \
	src/export/track_json.c

noinst_HEADERS += \
	include/driftty/export/json.h \
	include/driftty/export/print.h \
	include/driftty/export/telemetry.h \
	include/driftty/export/track_export.h

test_programs += \
	tests/export/floor_plan_test \
	tests/export/json_test \
	tests/export/svg_test \
	tests/export/telemetry_test \
	tests/export/track_json_test
