libdriftty_a_SOURCES += \
	src/app/app.c \
	src/app/dialog.c \
	src/app/loop.c \
	src/app/preferences.c

noinst_HEADERS += \
	include/driftty/app/app.h \
	include/driftty/app/dialog.h \
	include/driftty/app/loop.h \
	include/driftty/app/preferences.h
