/* The game's sound, as the screens use it. Call it all from one thread. Nothing here fails or waits
 * for the sound server: where there is none, the game is silent and audio_status says why. */
#ifndef DRIFTTY_AUDIO_AUDIO_H
#define DRIFTTY_AUDIO_AUDIO_H

#include "driftty/audio/options.h"
#include "driftty/base/error.h"
#include "driftty/game/world.h"
#include "driftty/os/log.h"

enum audio_cue {
    AUDIO_CUE_MOVE,
    AUDIO_CUE_SELECT,
    AUDIO_CUE_BACK,
    AUDIO_CUE_REFUSE,
    AUDIO_CUE_RECORD
};

enum audio_state {
    AUDIO_STATE_OFF,
    AUDIO_STATE_CONNECTING, /* for ever, if the server is frozen */
    AUDIO_STATE_PLAYING,
    AUDIO_STATE_FAILED, /* it goes on trying now and then */
};

enum { AUDIO_MAX_DEVICES = 16 };

struct audio_status {
    enum audio_state state;
    char text[256]; /* "PulseAudio, Speakers, 48000 Hz, 40 ms", or why it is silent */
    char devices[AUDIO_MAX_DEVICES][AUDIO_DEVICE_SIZE]; /* the names found so far */
    int device_count;
};

/* They sit in `count` cars, 1 or 2, from `first` on. With two, each has a side. */
struct listeners {
    int first, count;
    double turned[2]; /* radians by which each one's picture is turned from north up */
};

struct audio;

/* libsoundio's, or null in a build without it. */
const char *audio_library_version(void);

/* Never null. The log may be null, and must otherwise last until audio_close. */
struct audio *audio_open(const struct audio_options *options, const struct log *log);
void audio_close(struct audio *audio);
/* Cheap when nothing changed. */
void audio_configure(struct audio *audio, const struct audio_options *options);
void audio_mute(struct audio *audio, bool muted);
/* Whether corner grades go unheard. */
void audio_mute_grades(struct audio *audio, bool muted);
struct audio_status audio_status(const struct audio *audio);

/* Call after every step, with that step's events. The engines fade out by themselves half a second
 * after the last call. */
void audio_follow(struct audio *audio, const struct world *world, const struct events *events,
                  struct listeners listeners);
/* Fades the engines out at once, for a pause or a menu. */
void audio_quiet(struct audio *audio);

void audio_cue(struct audio *audio, enum audio_cue cue);
/* Plays a short preview of the sounds that this volume controls. */
void audio_preview(struct audio *audio, enum audio_channel channel);
/* That car, so many seconds after it pulls away. It fades out as after audio_follow. */
void audio_preview_car(struct audio *audio, enum car_kind car, double seconds);

enum { WAV_RATE_HZ = 48000, WAV_HEADER_BYTES = 44 };

/* A race's sound, as its first car hears it, rendered to a 16-bit stereo PCM file as it is run. */
struct wav;

/* Null on failure. Only the options' volumes matter. The path may be a pipe. */
struct wav *wav_open(const char *path, const struct audio_options *options, struct error *error);
/* Call after every step. A failure is kept for wav_close to report. */
void wav_step(struct wav *wav, const struct world *world, const struct events *events);
/* Lets the last sounds ring out, completes the file and frees `wav`. */
bool wav_close(struct wav *wav, struct error *error);

#endif
