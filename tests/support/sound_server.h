/* A PulseAudio server of the test's own, in its home folder, whose sinks play into nothing. */
#ifndef DRIFTTY_TESTS_SOUND_SERVER_H
#define DRIFTTY_TESTS_SOUND_SERVER_H

#include <sys/types.h>

#include "support/clip.h"

/* Call from main. Skips the program unless it can play sound and PulseAudio is installed. */
void sound_server_require(void);
/* Points this process and its children at the private socket, whether or not a server is there. */
void sound_server_set_env(void);
/* Also sets the environment. Its sinks are "Speakers", the default, and "Headphones". */
pid_t sound_server_start(void);
/* Runs "pactl VERB MODULE" against it, to take its sinks away or add one. */
void sound_server_pactl(const char *verb, const char *module);
/* Without warning, and frozen or not. */
void sound_server_kill(pid_t server);

/* What that sink plays next. It calls `meanwhile`, unless null, many times a second. */
struct clip sound_server_record(const char *sink, void (*meanwhile)(void *), void *argument);

#endif
