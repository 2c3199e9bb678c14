libdriftty_a_SOURCES += \
	src/input/assist.c \
	src/input/bindings.c \
	src/input/controls.c \
	src/input/gamepad.c \
	src/input/guided.c \
	src/input/key_help.c \
	src/input/lookahead.c \
	src/input/pad.c \
	src/input/seat.c \
	src/input/seat.h

noinst_HEADERS += \
	include/driftty/input/bindings.h \
	include/driftty/input/controls.h \
	include/driftty/input/gamepad.h \
	include/driftty/input/key_help.h

test_programs += \
	tests/input/assist_test \
	tests/input/bindings_test \
	tests/input/controls_test \
	tests/input/gamepad_test \
	tests/input/guided_test \
	tests/input/key_help_test \
	tests/input/newcomer_test \
	tests/input/pad_test \
	tests/input/pedals_test \
	tests/input/point_steering_test \
	tests/input/steering_test \
	tests/input/technique_test
