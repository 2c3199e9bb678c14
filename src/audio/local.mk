libdriftty_a_SOURCES += \
	src/audio/audio.c \
	src/audio/device.c \
	src/audio/device.h \
	src/audio/dsp.h \
	src/audio/listener.c \
	src/audio/listener.h \
	src/audio/options.c \
	src/audio/sound_effect.c \
	src/audio/sound_queue.c \
	src/audio/synth.c \
	src/audio/synth.h \
	src/audio/wav.c

noinst_HEADERS += \
	include/driftty/audio/audio.h \
	include/driftty/audio/options.h

test_programs += \
	tests/audio/audio_test \
	tests/audio/dsp_test \
	tests/audio/listener_test \
	tests/audio/sound_queue_test \
	tests/audio/synth_test \
	tests/audio/wav_test
