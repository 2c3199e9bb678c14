#include "audio/pulse_probe.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/os/file.h"

/* The library is loaded when it is needed, so its few declarations are repeated here. */
enum { STREAM_PLAYBACK = 1, SAMPLE_S16LE = 3, ERROR_NO_ENTITY = 5 };

struct sample_spec {
    int format;
    uint32_t rate;
    uint8_t channels;
};

struct simple_calls {
    void *(*open)(const char *server, const char *client, int direction, const char *device,
                  const char *stream, const struct sample_spec *spec, const void *channel_map,
                  const void *buffering, int *error);
    void (*close)(void *connection);
};

bool pulse_is_likely(void)
{
    return getenv("PULSE_SERVER") || getenv("XDG_RUNTIME_DIR") || getenv("DISPLAY") ||
           file_exists("/var/run/pulse/native");
}

enum pulse_probe pulse_probe(void)
{
    void *library = dlopen("libpulse-simple.so.0", RTLD_NOW);
    if (!library)
        return PULSE_PROBE_USABLE;
    void *const symbols[] = {dlsym(library, "pa_simple_new"), dlsym(library, "pa_simple_free")};
    if (!symbols[0] || !symbols[1])
        return PULSE_PROBE_USABLE;
    struct simple_calls calls;
    memcpy(&calls, symbols, sizeof calls); /* C has no cast from data to code */

    const struct sample_spec spec = {SAMPLE_S16LE, 48000, 2};
    int error = 0;
    void *connection =
        calls.open(NULL, "driftty", STREAM_PLAYBACK, NULL, "probe", &spec, NULL, NULL, &error);
    if (!connection)
        return error == ERROR_NO_ENTITY ? PULSE_PROBE_NO_SINK : PULSE_PROBE_NO_SERVER;
    calls.close(connection);
    return PULSE_PROBE_USABLE;
}
