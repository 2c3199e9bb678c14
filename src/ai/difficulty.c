#include "driftty/ai/difficulty.h"

const char *const difficulty_names[DIFFICULTIES] = {"easy", "normal", "hard", "expert"};
