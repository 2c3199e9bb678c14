libdriftty_a_SOURCES += \
	src/net/connection.c \
	src/net/descriptor.c \
	src/net/folder.c \
	src/net/invitation.c \
	src/net/relay.c \
	src/net/serve.c \
	src/net/ssh.c \
	src/net/transport.h

noinst_HEADERS += \
	include/driftty/net/connection.h \
	include/driftty/net/serve.h

test_programs += \
	tests/net/connection_test
