libdriftty_a_SOURCES += \
	src/online/lobby_panels.c \
	src/online/lobby_parts.h \
	src/online/lobby_screen.c \
	src/online/membership.c \
	src/online/podium_screen.c \
	src/online/room_menu.c \
	src/online/rooms_screen.c \
	src/online/shared_race_screen.c

noinst_HEADERS += \
	include/driftty/online/screens.h

test_programs += \
	tests/online/arcade_room_test \
	tests/online/lobby_screen_test \
	tests/online/shared_race_screen_test
