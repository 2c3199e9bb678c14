#include "driftty/ai/racing_line.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/game/car.h"

struct racing_line racing_line_find(const struct track *track)
{
    struct racing_line line = {MEMORY_NEW(struct racing_node, track->gate_count),
                               track->gate_count};
    for (int i = 0; i < line.count; i++)
        line.nodes[i] = (struct racing_node){track->gates[i].centre, CAR_TOP_MPS};
    return line;
}

void racing_line_free(struct racing_line *line)
{
    free(line->nodes);
    *line = (struct racing_line){0};
}
