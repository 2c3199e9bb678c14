/* An engine's sound: a pulse for each firing of eight unequal cylinders, through an exhaust. */
#ifndef DRIFTTY_AUDIO_ENGINE_H
#define DRIFTTY_AUDIO_ENGINE_H

#include "audio/dsp.h"
#include "driftty/game/car_model.h"

#define ENGINE_IDLE_HZ 40.0
#define ENGINE_REDLINE_HZ 400.0

enum { ENGINE_PIPES = 3 };

struct engine_drive {
    double hz;   /* firings a second */
    double load; /* from 0, coasting, to 1 */
    int gear;
    enum car_kind car;
};

struct engine {
    double rate;
    struct engine_drive now; /* follows what is asked, as a flywheel would */
    double cut_s;            /* left of a gear change, during which the throttle is shut */

    double unevenness; /* of the cylinders, relative to the classic's */
    int cylinder;
    double phase;                 /* through the present firing's turn */
    double width, force, crackle; /* of the present firing */
    uint32_t noise;
    struct resonator pipes[ENGINE_PIPES], rasp, muffler;
};

void engine_start(struct engine *engine, double rate, uint32_t seed);
void engine_render(struct engine *engine, struct engine_drive drive, double block[DSP_BLOCK]);

#endif
