#include "driftty/audio/audio.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/listener.h"
#include "driftty/base/buffer.h"
#include "driftty/base/memory.h"

enum {
    PCM = 1,
    CHANNELS = 2,
    SAMPLE_BYTES = 2,
    FRAME_BYTES = CHANNELS * SAMPLE_BYTES,
    FORMAT_BYTES = 16,
    CHUNK_HEAD_BYTES = 8,
    STEP_FRAMES = WAV_RATE_HZ / TICKS_PER_SECOND,
    TAIL_STEPS = 3 * TICKS_PER_SECOND / 2,
};

/* The format counts bytes in 32 bits, which hold six hours. A pipe's header keeps this count. */
#define MOST_DATA_BYTES ((UINT32_MAX - WAV_HEADER_BYTES) / FRAME_BYTES * FRAME_BYTES)

struct wav {
    FILE *file;
    struct buffer path;
    uint32_t data_bytes;
    int failure; /* the first errno */
    struct synth synth;
};

static void write_number(struct wav *wav, uint32_t value, int bytes)
{
    for (int i = 0; i < bytes && !wav->failure; i++)
        if (putc_unlocked((uint8_t)(value >> 8 * i), wav->file) == EOF)
            wav->failure = errno;
}

static void write_tagged(struct wav *wav, const char *tag, uint32_t size)
{
    while (*tag)
        write_number(wav, (uint8_t)*tag++, 1);
    write_number(wav, size, 4);
}

static void write_header(struct wav *wav, uint32_t data_bytes)
{
    write_tagged(wav, "RIFF", WAV_HEADER_BYTES - CHUNK_HEAD_BYTES + data_bytes);
    write_tagged(wav, "WAVEfmt ", FORMAT_BYTES);
    write_number(wav, PCM, 2);
    write_number(wav, CHANNELS, 2);
    write_number(wav, WAV_RATE_HZ, 4);
    write_number(wav, WAV_RATE_HZ * FRAME_BYTES, 4);
    write_number(wav, FRAME_BYTES, 2);
    write_number(wav, 8 * SAMPLE_BYTES, 2);
    write_tagged(wav, "data", data_bytes);
}

static void write_step(struct wav *wav)
{
    if (!wav->failure && STEP_FRAMES * FRAME_BYTES > MOST_DATA_BYTES - wav->data_bytes)
        wav->failure = EFBIG;
    for (int frame = 0; frame < STEP_FRAMES && !wav->failure; frame++) {
        const struct stereo sound = synth_next(&wav->synth);
        write_number(wav, (uint32_t)int_round(sound.left * INT16_MAX), SAMPLE_BYTES);
        write_number(wav, (uint32_t)int_round(sound.right * INT16_MAX), SAMPLE_BYTES);
        wav->data_bytes += FRAME_BYTES;
    }
}

static bool fail(struct error *error, const char *path, int cause)
{
    return error_at(error, path, 0, "cannot write the sound: %s", strerror(cause));
}

struct wav *wav_open(const char *path, const struct audio_options *options, struct error *error)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        fail(error, path, errno);
        return NULL;
    }
    struct wav *wav = MEMORY_NEW(struct wav, 1);
    wav->file = file;
    buffer_add_text(&wav->path, path);
    synth_start(&wav->synth, WAV_RATE_HZ);
    memcpy(wav->synth.loops.volumes, options->volumes, sizeof options->volumes);
    write_header(wav, MOST_DATA_BYTES);
    return wav;
}

void wav_step(struct wav *wav, const struct world *world, const struct events *events)
{
    const struct listeners first_car = {.count = 1};
    listener_cars(world, first_car, wav->synth.loops.cars);
    for (int i = 0; i < events->count; i++)
        synth_play(&wav->synth, listener_event(world, first_car, &events->list[i]));
    write_step(wav);
}

bool wav_close(struct wav *wav, struct error *error)
{
    memset(wav->synth.loops.cars, 0, sizeof wav->synth.loops.cars);
    for (int step = 0; step < TAIL_STEPS; step++)
        write_step(wav);
    if (fflush(wav->file) != 0 && !wav->failure)
        wav->failure = errno;
    if (fseek(wav->file, 0, SEEK_SET) == 0)
        write_header(wav, wav->data_bytes);
    if (fclose(wav->file) != 0 && !wav->failure)
        wav->failure = errno;

    const bool written = !wav->failure || fail(error, buffer_text(&wav->path), wav->failure);
    buffer_free(&wav->path);
    free(wav);
    return written;
}
