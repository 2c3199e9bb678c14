/* What one or two drivers hear of a world. Left and right are the screen's. */
#ifndef DRIFTTY_AUDIO_LISTENER_H
#define DRIFTTY_AUDIO_LISTENER_H

#include "audio/synth.h"
#include "driftty/audio/audio.h"

/* Only the nearest few are heard. */
enum { LISTENER_RIVALS = 4 };

void listener_cars(const struct world *world, struct listeners listeners,
                   struct car_sound sounds[WORLD_CARS]);
/* A car alone, so many seconds after it pulls away. */
struct car_sound listener_lone_car(enum car_kind kind, double seconds);
/* Its effect is EFFECT_NONE when they do not hear it. */
struct effect_request listener_event(const struct world *world, struct listeners listeners,
                                     const struct event *event);

#endif
