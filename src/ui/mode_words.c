#include "driftty/ui/mode_words.h"

const struct mode_words mode_words[MODES] = {
    [MODE_RACE] = {"Race", "Be first across the line."},
    [MODE_DRIFT] = {"Drift", "Slide for the top score, against the clock."},
    [MODE_TRIAL] = {"Time trial", "Alone, against the ghost of your best lap."},
    [MODE_CUP] = {"Cup", "Five tracks, and points for every place."},
    [MODE_PURSUIT] = {"Pursuit", "Shoot the hunters, and drift to reload."},
};
