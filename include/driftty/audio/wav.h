/* Renders a race's sound, as its first car hears it, to a 16-bit stereo PCM file as it is run. */
#ifndef DRIFTTY_AUDIO_WAV_H
#define DRIFTTY_AUDIO_WAV_H

#include "driftty/audio/options.h"
#include "driftty/base/error.h"
#include "driftty/game/world.h"

enum { WAV_RATE_HZ = 48000, WAV_HEADER_BYTES = 44 };

struct wav;

/* Null on failure. Only the options' volumes matter. The path may be a pipe. */
struct wav *wav_open(const char *path, const struct audio_options *options, struct error *error);
/* Call after every step. A failure is kept for wav_close to report. */
void wav_step(struct wav *wav, const struct world *world, const struct events *events);
/* Lets the last sounds ring out, completes the file and frees `wav`. */
bool wav_close(struct wav *wav, struct error *error);

#endif
