/* Prints a golden file: "seeds" or "races". */
#include "support/golden.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    struct buffer text = {0};
    if (argc == 2 && strcmp(argv[1], "seeds") == 0) {
        golden_seeds(&text);
    } else if (argc == 2 && strcmp(argv[1], "races") == 0) {
        golden_races(&text);
    } else {
        fputs("usage: golden seeds|races\n", stderr);
        return EXIT_FAILURE;
    }
    const bool written = fputs(text.data, stdout) >= 0 && fflush(stdout) == 0;
    buffer_free(&text);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
