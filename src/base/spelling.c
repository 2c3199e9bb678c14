#include "driftty/base/spelling.h"

#include <limits.h>
#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"

enum { LONGEST_WORD = 48, LETTERS_PER_TYPO = 3 };

static bool same_letter(char a, char b)
{
    return text_lower(a) == text_lower(b);
}

/* The edit distance: how many letters must be added, dropped, changed or swapped with their
 * neighbour. */
static int edit_distance(const char *a, const char *b)
{
    if (strlen(a) > LONGEST_WORD || strlen(b) > LONGEST_WORD)
        return INT_MAX;
    int edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    int last = 0;
    for (int i = 0; i == 0 || a[i - 1]; i++) {
        for (int j = 0; j == 0 || b[j - 1]; j++) {
            last = i + j;
            if (i > 0 && j > 0)
                last = int_min(int_min(edits[i - 1][j], edits[i][j - 1]) + 1,
                               edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                last = int_min(last, edits[i - 2][j - 2] + 1);
            edits[i][j] = last;
        }
    }
    return last;
}

int spelling_closest(const char *word, const char *const *names, int count)
{
    int closest = -1;
    int fewest = INT_MAX;
    for (int i = 0; i < count; i++) {
        const int edits = edit_distance(word, names[i]);
        if (edits < fewest && edits <= int_max(1, (int)strlen(names[i]) / LETTERS_PER_TYPO)) {
            closest = i;
            fewest = edits;
        }
    }
    return closest;
}
