/* Dates. They are apart from clock.c so that a test can link a clock of its own. */
#include "driftty/os/clock.h"

#include <time.h>

#include "driftty/base/text.h"

enum { DAY_S = 24 * 60 * 60 };

bool date_parse(const char *text, struct clock_date *date)
{
    static const char shape[] = "0000-00-00";
    for (size_t i = 0; i < sizeof shape; i++)
        if (shape[i] == '0' ? text[i] < '0' || text[i] > '9' : text[i] != shape[i])
            return false;
    text_copy(date->text, sizeof date->text, text);
    return true;
}

int date_day_number(struct clock_date date)
{
    struct tm parts = {0};
    return strptime(date.text, "%Y-%m-%d", &parts) ? (int)(timegm(&parts) / DAY_S) : 0;
}
