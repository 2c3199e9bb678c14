/* What medals earn: paints and racing numbers. */
#include "driftty/career/career.h"

const int career_paint_medals[CAR_PAINTS] = {0, 2, 6, 12, 20, 30, 42, 56, 72, 90};

int career_medal_total(const struct career *career)
{
    int count = 0;
    for (int cup = 0; cup < CAREER_CUPS; cup++) {
        count += (int)career->cups[cup].trophy;
        for (int round = 0; round < CUP_MEDALS; round++)
            count += (int)career->cups[cup].medals[round];
    }
    return count;
}

int career_lowest_number(const struct career *career)
{
    return int_max(CAR_MAX_NUMBER + 1 - career_medal_total(career), 1);
}

struct car_look career_look(const struct career *career)
{
    struct car_look look = career->look;
    if (career_medal_total(career) < career_paint_medals[look.paint])
        look.paint = 0;
    if (look.number < career_lowest_number(career))
        look.number = 0;
    return look;
}
