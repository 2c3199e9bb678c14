libdriftty_a_SOURCES += \
	src/widgets/canvas.c \
	src/widgets/menu.c \
	src/widgets/text_field.c

noinst_HEADERS += \
	include/driftty/widgets/canvas.h \
	include/driftty/widgets/menu.h

test_programs += \
	tests/widgets/text_field_test
