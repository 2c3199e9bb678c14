libdriftty_a_SOURCES += \
	src/app/app.c \
	src/app/dialog.c \
	src/app/key_guard.c \
	src/app/key_guard.h \
	src/app/messages.c \
	src/app/messages.h

noinst_HEADERS += \
	include/driftty/app/app.h \
	include/driftty/app/dialog.h
