/* A stream to a sound device: the one module that talks to libsoundio. Any of these calls can block
 * for as long as the sound server does, so they belong on a thread that nobody waits for. */
#ifndef DRIFTTY_AUDIO_DEVICE_H
#define DRIFTTY_AUDIO_DEVICE_H

#include "audio/sound_queue.h"
#include "driftty/audio/audio.h"

struct device;

/* False in a build without libsoundio, where nothing ever opens. */
extern const bool device_supported;
/* libsoundio's, or null in such a build. It does not block. */
const char *device_library_version(void);

/* Plays what comes through the queue until it is closed. Null on failure. Either way it describes
 * the outcome in `status`. */
struct device *device_open(const struct audio_options *options, struct sound_queue *queue,
                           struct audio_status *status);
/* Call a few times a second. Follows the default output, brings the status up to date, and is false
 * once the stream is lost. */
bool device_poll(struct device *device, struct audio_status *status);
void device_close(struct device *device);

#endif
