#include "term/releases.h"

#include <math.h>

/* A key that is really held repeats well within this time. */
#define LONGEST_SILENCE_S 1.0
enum { MOST_KEYS_DOWN = 6 };

void releases_promise(struct releases *releases)
{
    if (releases->state == RELEASES_UNKNOWN)
        releases->state = RELEASES_PROMISED;
}

void releases_take_key(struct releases *releases, const struct key_event *key, double now)
{
    if (key->kind != KEY_KIND_KEY || releases->state == RELEASES_UNKNOWN)
        return;
    releases->last_key_at = now;
    if (key->action == KEY_RELEASE)
        releases->state = RELEASES_SEEN;
    else if (key->action == KEY_PRESS && releases->state == RELEASES_PROMISED)
        releases->presses++;
}

double releases_deadline(const struct releases *releases)
{
    if (releases->state != RELEASES_PROMISED || releases->presses == 0)
        return INFINITY;
    return releases->last_key_at + (releases->presses > MOST_KEYS_DOWN ? 0 : LONGEST_SILENCE_S);
}

bool releases_believed(struct releases *releases, double now)
{
    if (now >= releases_deadline(releases))
        releases->state = RELEASES_MISSING;
    return releases->state == RELEASES_PROMISED || releases->state == RELEASES_SEEN;
}
