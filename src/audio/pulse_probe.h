/* libsoundio 2.0 dereferences a null name, and crashes, when it lists the devices of a PulseAudio
 * server that has no sink. This asks the server first, through PulseAudio's own client library. */
#ifndef DRIFTTY_AUDIO_PULSE_PROBE_H
#define DRIFTTY_AUDIO_PULSE_PROBE_H

#include <stdbool.h>

enum pulse_probe {
    PULSE_PROBE_USABLE, /* or there is no library to ask with */
    PULSE_PROBE_NO_SINK,
    PULSE_PROBE_NO_SERVER,
};

/* Blocks for as long as the server does. */
enum pulse_probe pulse_probe(void);

/* Whether anything points to a server. Without one, merely asking makes the client library leave
 * folders behind, and try to start a daemon. */
bool pulse_is_likely(void);

#endif
