libdriftty_a_SOURCES += \
	src/app/app.c \
	src/app/app_parts.h \
	src/app/dialog.c \
	src/app/key_guard.c \
	src/app/main_loop.c \
	src/app/messages.c \
	src/app/profile.c

noinst_HEADERS += \
	include/driftty/app/app.h \
	include/driftty/app/dialog.h
