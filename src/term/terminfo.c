#include "term/terminfo.h"

#include <curses.h>
#include <term.h>
#include <unistd.h>

#include "driftty/base/scalar.h"
#include "driftty/os/process.h"
#include "driftty/term/status.h"

/* Leaves out delays, as in $<50>, which only terminals without flow control needed. */
static void append(char *to, size_t size, const char *text)
{
    size_t length = strlen(to);
    for (const char *at = text ? text : ""; *at && length + 1 < size; at++) {
        const char *delay_end = at[0] == '$' && at[1] == '<' ? strchr(at, '>') : NULL;
        if (delay_end)
            at = delay_end;
        else
            to[length++] = *at;
    }
    to[length] = '\0';
}

static const char *capability(const char *name)
{
    return tigetstr((char *)name);
}

/* Whether the terminal has that capability, and it gives this sequence for these parameters. */
static bool gives(const char *name, long first, long second, const char *sequence)
{
    char text[32] = "";
    if (capability(name))
        append(text, sizeof text,
               tparm((char *)capability(name), first, second, 0, 0, 0, 0, 0, 0, 0));
    return strcmp(text, sequence) == 0;
}

static bool has_flag(const char *name)
{
    return tigetflag((char *)name) > 0;
}

/* A description with direct colour takes numbers above 7 for RGB, not for a palette. */
static int count_colors(void)
{
    const bool settable = capability("setaf") || capability("setf");
    const int colors = settable ? tigetnum((char *)"colors") : 0;
    return colors > 256 ? 8 : colors == 256 ? 256 : colors >= 16 ? 16 : colors >= 8 ? 8 : 0;
}

static struct capabilities read_capabilities(void)
{
    return (struct capabilities){
        .colors = count_colors(),
        .color_colons = gives("setaf", 99, 0, "\033[38:5:99m"),
        .column = gives("hpa", 4, 0, "\033[5G"),
        .erase = gives("ech", 5, 0, "\033[5X"),
        .shift = gives("ich", 5, 0, "\033[5@") && gives("dch", 5, 0, "\033[5P"),
        .scroll = gives("csr", 1, 4, "\033[2;5r") && gives("indn", 5, 0, "\033[5S") &&
                  gives("rin", 5, 0, "\033[5T"),
    };
}

static bool has_standard_colors(const struct capabilities *can)
{
    if (can->colors == 256)
        return can->color_colons || gives("setab", 99, 0, "\033[48;5;99m");
    if (can->colors == 16)
        return gives("setab", 9, 0, "\033[101m");
    return can->colors == 0 || gives("setab", 1, 0, "\033[41m");
}

/* The last corner must take a character without scrolling, and the cursor move in any pen. */
static bool is_encodable(const struct capabilities *can)
{
    static const struct {
        const char *name, *sequence;
    } NEEDED[] = {{"cup", "\033[6;6H"}, {"cuu", "\033[5A"},  {"cud", "\033[5B"}, {"cuf", "\033[5C"},
                  {"cub", "\033[5D"},   {"cr", "\r"},        {"cub1", "\b"},     {"cud1", "\n"},
                  {"ri", "\033M"},      {"bold", "\033[1m"}, {"rev", "\033[7m"}};
    for (int i = 0; i < COUNT_OF(NEEDED); i++)
        if (!gives(NEEDED[i].name, 5, 5, NEEDED[i].sequence))
            return false;
    return has_standard_colors(can) && has_flag("msgr") && (has_flag("xenl") || !has_flag("am"));
}

static void describe(struct terminfo *terminfo)
{
    terminfo->can = read_capabilities();
    terminfo->ansi = capability("cup") && text_after(capability("cup"), "\033[");
    terminfo->encodable = is_encodable(&terminfo->can);
    terminfo->may_have_256_colors =
        text_same(terminfo->name, "xterm") || text_same(terminfo->name, "putty");
    if (gives("csr", 1, 4, "\033[2;5r"))
        append(terminfo->clear, sizeof terminfo->clear, "\033[r");
    append(terminfo->clear, sizeof terminfo->clear, capability("sgr0"));
    append(terminfo->clear, sizeof terminfo->clear, capability("clear"));
    append(terminfo->leave, sizeof terminfo->leave, capability("smam"));
    append(terminfo->leave, sizeof terminfo->leave, capability("cnorm"));
    append(terminfo->leave, sizeof terminfo->leave, capability("rmcup"));
}

enum outcome { UNKNOWN, NO_CURSOR, USABLE };

/* Curses may be running on another description, which is put back. */
static enum outcome read_name(struct terminfo *terminfo, const char *name)
{
    TERMINAL *const before = set_curterm(NULL);
    enum outcome outcome = UNKNOWN;
    int status = 0;
    if (*name && setupterm((char *)name, STDOUT_FILENO, &status) == OK) {
        *terminfo = (struct terminfo){0};
        text_copy(terminfo->name, sizeof terminfo->name, name);
        text_copy(terminfo->curses_name, sizeof terminfo->curses_name, name);
        describe(terminfo);
        outcome = capability("cup") ? USABLE : NO_CURSOR;
        del_curterm(cur_term);
    }
    set_curterm(before);
    return outcome;
}

/* Curses believes all that a description says. Many terminals borrow xterm's without repeating
 * characters or erasing in colour as it does, and screen's promises neither. */
static void choose_curses_name(struct terminfo *terminfo)
{
    struct terminfo plain;
    if (!text_after(terminfo->name, "xterm") || !terminfo->encodable ||
        read_name(&plain, "screen-256color") != USABLE)
        return;
    memcpy(terminfo->curses_name, plain.name, sizeof plain.name);
    memcpy(terminfo->leave, plain.leave, sizeof plain.leave);
}

bool terminfo_read(struct terminfo *terminfo, int least_colors, struct error *error)
{
    const char *name = process_variable("TERM");
    enum outcome outcome = read_name(terminfo, name);
    const bool known = outcome != UNKNOWN;
    if (known && terminfo->can.colors < (strstr(name, "-direct") ? 256 : least_colors))
        outcome = UNKNOWN;

    /* screen's description asks the least of a terminal, so it suits any that is not an xterm. */
    char sibling[sizeof terminfo->name + 16];
    snprintf(sibling, sizeof sibling, "%.*s-256color", (int)strcspn(name, "-."), name);
    const char *const others[] = {
        sibling, known ? "screen-256color" : "", "xterm-256color", name, "xterm", "vt100"};
    for (int i = 0; i < COUNT_OF(others) && outcome == UNKNOWN; i++)
        outcome = read_name(terminfo, others[i]);
    terminfo->name_replaced = !known;

    if (outcome == UNKNOWN)
        return error_set(error, "found no terminal descriptions; install the terminfo database");
    if (outcome == NO_CURSOR)
        return error_set(error, "a \"%s\" terminal cannot move its cursor; try TERM=xterm", name);
    choose_curses_name(terminfo);
    return true;
}

const char *term_library(void)
{
    return curses_version();
}
