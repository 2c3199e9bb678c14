libdriftty_a_SOURCES += \
	src/editor/autosave.c \
	src/editor/commands.c \
	src/editor/comments.c \
	src/editor/comments.h \
	src/editor/editor.c \
	src/editor/editor.h \
	src/editor/map.c \
	src/editor/panels.c \
	src/editor/properties.c \
	src/editor/save.c \
	src/editor/screen.c \
	src/editor/start.c \
	src/editor/test_drive.c \
	src/editor/tools.c

noinst_HEADERS += \
	include/driftty/editor/screen.h

test_programs += \
	tests/editor/comments_test \
	tests/editor/screen_test
