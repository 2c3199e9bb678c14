#include "support/screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

#ifdef __APPLE__
#define UTF8_LOCALE "en_US.UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif
#define BYTES_PER_KBIT 125.0
#define POLL_S 0.005
#define STATUS_QUERY "\033[5n"
enum { EXIT_NOT_FOUND = 127 };

struct job {
    struct screen_options options;
    int (*run)(const void *);
    const void *argument;
};

static int run_job(const void *argument)
{
    const struct job *job = argument;
    setenv("TERM", job->options.term ? job->options.term : "xterm-256color", 1);
    setenv("LC_ALL", job->options.locale ? job->options.locale : UTF8_LOCALE, 1);
    return job->run(job->argument);
}

static int run_command(const void *argument)
{
    char *const *command = argument;
    execvp(command[0], command);
    perror(command[0]);
    return EXIT_NOT_FOUND;
}

struct screen *screen_fork(struct screen_options options, int (*run)(const void *),
                           const void *argument)
{
    const int width = options.width ? options.width : 80;
    const int height = options.height ? options.height : 24;
    struct screen *screen = MEMORY_NEW(struct screen, 1);
    emulator_init(&screen->emulator, width, height, options.features);
    screen->output.bytes_per_second = options.kbit * BYTES_PER_KBIT;
    screen->output.delay = screen->input.delay = options.round_trip / 2;
    screen->started_at = clock_now();
    pty_start(&screen->pty, width, height, run_job, &(struct job){options, run, argument});
    return screen;
}

struct screen *screen_start(struct screen_options options, const char *const *command)
{
    return screen_fork(options, run_command, command);
}

void screen_close(struct screen *screen)
{
    pty_close(&screen->pty);
    emulator_free(&screen->emulator);
    link_free(&screen->output);
    link_free(&screen->input);
    buffer_free(&screen->damage);
    free(screen);
}

void screen_type(struct screen *screen, const char *keys)
{
    link_send(&screen->input, clock_now(), keys, strlen(keys));
}

void screen_resize(struct screen *screen, int width, int height)
{
    emulator_resize(&screen->emulator, width, height);
    pty_resize(&screen->pty, width, height);
}

const char *screen_text(struct screen *screen)
{
    return emulator_text(&screen->emulator);
}

static void deliver_output(struct screen *screen)
{
    struct link *output = &screen->output;
    struct buffer *answers = &screen->emulator.answers;
    while (link_next_arrival(output) <= clock_now()) {
        const struct packet packet = output->packets[output->delivered++];
        emulator_write(&screen->emulator, output->bytes.data + packet.offset, packet.size);
        link_send(&screen->input, packet.arrives_at, answers->data, answers->size);
        buffer_clear(answers);
    }
}

/* False when the pty is full. */
static bool deliver_input(struct screen *screen)
{
    struct link *input = &screen->input;
    while (link_next_arrival(input) <= clock_now()) {
        const struct packet packet = input->packets[input->delivered];
        const size_t left = packet.size - screen->input_written;
        const char *bytes = input->bytes.data + packet.offset + screen->input_written;
        const ssize_t count =
            screen->pty.master < 0 ? (ssize_t)left : write(screen->pty.master, bytes, left);
        screen->input_written += count > 0 ? (size_t)count : 0;
        if (screen->input_written < packet.size)
            return false;
        screen->input_written = 0;
        input->delivered++;
    }
    return true;
}

static void sleep_until(const struct screen *screen, double deadline)
{
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(screen->pty.reports, &readable);
    if (screen->pty.master >= 0 && !screen->frozen)
        FD_SET(screen->pty.master, &readable);
    const double seconds = real_clamp(deadline - clock_now(), 0, 0.5);
    pselect(int_max(screen->pty.reports, screen->pty.master) + 1, &readable, NULL, NULL,
            &(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

void screen_step(struct screen *screen, double deadline)
{
    const double next_input =
        deliver_input(screen) ? link_next_arrival(&screen->input) : clock_now() + POLL_S;
    sleep_until(screen,
                real_min(deadline, real_min(next_input, link_next_arrival(&screen->output))));
    pty_poll(&screen->pty);
    char bytes[16384];
    ssize_t count;
    while (!screen->frozen && screen->pty.master >= 0 &&
           (count = read(screen->pty.master, bytes, sizeof bytes)) > 0)
        link_send(&screen->output, clock_now(), bytes, (size_t)count);
    deliver_output(screen);
    deliver_input(screen);
}

void screen_poll(struct screen *screen)
{
    screen_step(screen, clock_now() + POLL_S);
}

void screen_run(struct screen *screen, double seconds)
{
    const double deadline = clock_now() + seconds;
    do
        screen_step(screen, deadline);
    while (clock_now() < deadline);
}

static bool all_shown(const struct screen *screen)
{
    return screen->output.delivered == screen->output.count;
}

void screen_flush(struct screen *screen)
{
    const double deadline = clock_now() + SCREEN_TIMEOUT_S;
    screen_step(screen, clock_now());
    while (clock_now() < deadline &&
           (!all_shown(screen) || screen->input.delivered < screen->input.count))
        screen_poll(screen);
}

bool screen_frame_is_whole(const struct screen *screen)
{
    const struct buffer *bytes = &screen->output.bytes;
    const size_t length = strlen(STATUS_QUERY);
    return all_shown(screen) && bytes->size >= length &&
           memcmp(bytes->data + bytes->size - length, STATUS_QUERY, length) == 0;
}

static bool wait_for_text(struct screen *screen, const char *text, bool present, double seconds)
{
    const double deadline = clock_now() + seconds;
    while ((strstr(screen_text(screen), text) != NULL) != present) {
        if (clock_now() >= deadline || (screen->pty.state == PTY_ENDED && all_shown(screen)))
            return false;
        screen_step(screen, deadline);
    }
    return true;
}

bool screen_wait_for(struct screen *screen, const char *text, double seconds)
{
    return wait_for_text(screen, text, true, seconds);
}

bool screen_wait_until_gone(struct screen *screen, const char *text, double seconds)
{
    return wait_for_text(screen, text, false, seconds);
}

struct cursor_row {
    char text[16];
};

/* The start of the row that has a list's cursor; empty if there is none. */
static struct cursor_row cursor_row(struct screen *screen)
{
    struct cursor_row row = {""};
    for (const char *line = screen_text(screen); line && !row.text[0]; line = strchr(line, '\n')) {
        line += strspn(line, "\n ");
        if (strncmp(line, "> ", 2) == 0)
            snprintf(row.text, sizeof row.text, "%.14s", line);
    }
    return row;
}

bool screen_move_to(struct screen *screen, const char *label)
{
    char wanted[64];
    snprintf(wanted, sizeof wanted, "> %s", label);
    struct cursor_row left = {""};
    const double deadline = clock_now() + SCREEN_TIMEOUT_S;
    for (; !strstr(screen_text(screen), wanted); screen_poll(screen)) {
        const struct cursor_row row = cursor_row(screen);
        if (clock_now() >= deadline)
            return false;
        if (row.text[0] && strcmp(row.text, left.text) != 0 && screen_frame_is_whole(screen)) {
            screen_type(screen, SCREEN_DOWN);
            left = row;
        }
    }
    return true;
}

static bool wait_for_state(struct screen *screen, enum pty_state state)
{
    const double deadline = clock_now() + SCREEN_TIMEOUT_S;
    while (clock_now() < deadline && (screen->pty.state < state || !all_shown(screen)))
        screen_step(screen, deadline);
    return screen->pty.state == state;
}

bool screen_wait_for_stop(struct screen *screen)
{
    return wait_for_state(screen, PTY_STOPPED);
}

int screen_wait_for_exit(struct screen *screen)
{
    return wait_for_state(screen, PTY_ENDED) ? screen->pty.status : -1;
}

const char *screen_damage(struct screen *screen)
{
    screen_flush(screen);
    struct buffer *damage = &screen->damage;
    buffer_clear(damage);
    buffer_add_text(damage, emulator_damage(&screen->emulator));
    if (!pty_modes_unchanged(&screen->pty))
        buffer_add_text(damage, "the line's modes are changed. ");
    const int leftovers = pty_take_leftovers(&screen->pty);
    if (leftovers > 0)
        buffer_printf(damage, "%d bytes are left for the shell. ", leftovers);
    return buffer_text(damage);
}
