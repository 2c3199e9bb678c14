/* What a player can choose about the sound. */
#ifndef DRIFTTY_AUDIO_OPTIONS_H
#define DRIFTTY_AUDIO_OPTIONS_H

/* Over SSH the sound would come out of the server, so there AUDIO_AUTO means off, unless
 * PULSE_SERVER says where to send it. */
enum audio_mode { AUDIO_AUTO, AUDIO_ON, AUDIO_OFF, AUDIO_MODES };

enum audio_backend {
    AUDIO_BACKEND_AUTO, /* the first of the others that answers */
    AUDIO_BACKEND_PULSEAUDIO,
    AUDIO_BACKEND_JACK, /* only by name: searching for its server costs 2 MiB */
    AUDIO_BACKEND_ALSA,
    AUDIO_BACKEND_COREAUDIO,
    AUDIO_BACKENDS,
};

enum audio_channel {
    AUDIO_MASTER,
    AUDIO_ENGINE,
    AUDIO_TYRES,
    AUDIO_WALL, /* every hit, and shots */
    AUDIO_UI,   /* menus, the countdown, laps and items */
    AUDIO_CHANNELS,
};

enum { AUDIO_DEVICE_SIZE = 128, AUDIO_FULL_VOLUME = 100 };

struct audio_options {
    enum audio_mode mode;
    enum audio_backend backend;
    char device[AUDIO_DEVICE_SIZE]; /* a name or an id; empty or unknown means the default one */
    int volumes[AUDIO_CHANNELS];    /* from 0 to AUDIO_FULL_VOLUME */
};

extern const char *const audio_mode_names[AUDIO_MODES];
extern const char *const audio_backend_names[AUDIO_BACKENDS];
extern const struct audio_options audio_defaults;

#endif
