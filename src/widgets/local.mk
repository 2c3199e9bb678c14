libdriftty_a_SOURCES += \
	src/widgets/canvas.c \
	src/widgets/list.c \
	src/widgets/menu_key.c \
	src/widgets/tabs.c \
	src/widgets/text_field.c

noinst_HEADERS += \
	include/driftty/widgets/canvas.h \
	include/driftty/widgets/list.h \
	include/driftty/widgets/menu_key.h \
	include/driftty/widgets/tabs.h \
	include/driftty/widgets/text_field.h

test_programs += \
	tests/widgets/text_field_test
