#include "driftty/game/rules.h"

const char *const mode_names[MODES] = {"race", "drift", "trial", "cup", "pursuit"};
