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

static uint8_t *put_number(uint8_t *to, uint32_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        *to++ = (uint8_t)(value >> 8 * i);
    return to;
}

static uint8_t *put_tag(uint8_t *to, const char *tag)
{
    while (*tag)
        *to++ = (uint8_t)*tag++;
    return to;
}

static void write_bytes(struct wav *wav, const uint8_t *bytes, size_t size)
{
    if (!wav->failure && fwrite(bytes, 1, size, wav->file) != size)
        wav->failure = errno;
}

static void write_header(struct wav *wav, uint32_t data_bytes)
{
    uint8_t header[WAV_HEADER_BYTES];
    uint8_t *to = put_tag(header, "RIFF");
    to = put_number(to, WAV_HEADER_BYTES - CHUNK_HEAD_BYTES + data_bytes, 4);
    to = put_number(put_tag(to, "WAVEfmt "), FORMAT_BYTES, 4);
    to = put_number(to, PCM, 2);
    to = put_number(to, CHANNELS, 2);
    to = put_number(to, WAV_RATE_HZ, 4);
    to = put_number(to, WAV_RATE_HZ * FRAME_BYTES, 4);
    to = put_number(to, FRAME_BYTES, 2);
    to = put_number(to, 8 * SAMPLE_BYTES, 2);
    put_number(put_tag(to, "data"), data_bytes, 4);
    write_bytes(wav, header, sizeof header);
}

static void write_step(struct wav *wav)
{
    uint8_t bytes[STEP_FRAMES * FRAME_BYTES];
    if (!wav->failure && sizeof bytes > MOST_DATA_BYTES - wav->data_bytes)
        wav->failure = EFBIG;
    if (wav->failure)
        return;
    for (uint8_t *to = bytes; to < bytes + sizeof bytes;) {
        const struct stereo sound = synth_next(&wav->synth);
        to = put_number(to, (uint32_t)int_round(sound.left * INT16_MAX), SAMPLE_BYTES);
        to = put_number(to, (uint32_t)int_round(sound.right * INT16_MAX), SAMPLE_BYTES);
    }
    write_bytes(wav, bytes, sizeof bytes);
    wav->data_bytes += sizeof bytes;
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
