libdriftty_a_SOURCES += \
	src/term/control.c \
	src/term/encoder.c \
	src/term/encoder.h \
	src/term/frame_writer.c \
	src/term/frame_writer.h \
	src/term/key.c \
	src/term/multiplexer.c \
	src/term/pacer.c \
	src/term/pacer.h \
	src/term/palette.c \
	src/term/parser.c \
	src/term/parser.h \
	src/term/rate_pacer.c \
	src/term/scroll.c \
	src/term/term.c \
	src/term/terminfo.c \
	src/term/terminfo.h \
	src/term/tty.c \
	src/term/tty.h \
	src/term/tty_protocol.c \
	src/term/tty_protocol.h

noinst_HEADERS += \
	include/driftty/term/key.h \
	include/driftty/term/status.h \
	include/driftty/term/term.h

test_programs += \
	tests/term/encoder_test \
	tests/term/frame_writer_test \
	tests/term/key_test \
	tests/term/pacer_test \
	tests/term/palette_test \
	tests/term/parser_test \
	tests/term/rate_pacer_test \
	tests/term/term_test \
	tests/term/tty_protocol_test \
	tests/term/tty_test
