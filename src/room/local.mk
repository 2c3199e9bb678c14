libdriftty_a_SOURCES += \
	src/room/ballot.c \
	src/room/ballot.h \
	src/room/client.c \
	src/room/client_race.c \
	src/room/client_state.h \
	src/room/lobby.c \
	src/room/members.c \
	src/room/protocol.c \
	src/room/protocol.h \
	src/room/room.c \
	src/room/room.h \
	src/room/server.c \
	src/room/server_race.c \
	src/room/votes.c \
	src/room/wire.c

noinst_HEADERS += \
	include/driftty/room/client.h \
	include/driftty/room/lobby.h \
	include/driftty/room/server.h \
	include/driftty/room/wire.h

test_programs += \
	tests/room/evening_test \
	tests/room/race_test \
	tests/room/room_test \
	tests/room/wire_test
