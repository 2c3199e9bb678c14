#include "driftty/audio/options.h"

const char *const audio_mode_names[AUDIO_MODES] = {"auto", "on", "off"};
const char *const audio_backend_names[AUDIO_BACKENDS] = {"auto", "pulseaudio", "jack", "alsa",
                                                         "coreaudio"};

const struct audio_options audio_defaults = {
    .volumes =
        {
            [AUDIO_MASTER] = 80,
            [AUDIO_ENGINE] = 80,
            [AUDIO_TYRES] = 80,
            [AUDIO_WALL] = 80,
            [AUDIO_UI] = 80,
        },
};
