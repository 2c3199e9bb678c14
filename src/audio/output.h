/* Keeps a sound device open, on a thread that nobody waits for, and opens it again if it is lost.
 * A frozen server can hold that thread for ever without holding up the game. */
#ifndef DRIFTTY_AUDIO_OUTPUT_H
#define DRIFTTY_AUDIO_OUTPUT_H

#include "driftty/audio/audio.h"
#include "driftty/audio/sound_queue.h"

struct output;

/* Null when no thread can be started. The log is not used after output_abandon. */
struct output *output_start(const struct audio_options *options, const struct log *log);
/* The sound fades, and the thread frees everything when it can. A null output is ignored. */
void output_abandon(struct output *output);

struct sound_queue *output_sound_queue(struct output *output);
struct audio_status output_status(struct output *output);

#endif
