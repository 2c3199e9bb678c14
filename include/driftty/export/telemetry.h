/* One car's state as lines of JSON, for bots and overlays. It never waits for its reader:
 * a line that a pipe has no room for is dropped whole. */
#ifndef DRIFTTY_EXPORT_TELEMETRY_H
#define DRIFTTY_EXPORT_TELEMETRY_H

#include "driftty/base/error.h"
#include "driftty/game/world.h"

enum { TELEMETRY_HZ = 30, TELEMETRY_TICKS = TICKS_PER_SECOND / TELEMETRY_HZ };

struct telemetry;

/* Null on failure. A named pipe's reader may come later, or go and come again. */
struct telemetry *telemetry_open(const char *path, struct error *error);
void telemetry_write(struct telemetry *telemetry, const struct world *world, int car, bool paused,
                     const char *steering);
/* Accepts null. False when lines were lost to anything but a slow reader, such as a full disk. */
bool telemetry_close(struct telemetry *telemetry, struct error *error);

#endif
