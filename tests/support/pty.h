/* A program on a pseudo-terminal, started as a shell starts a job, so that it can be suspended. */
#ifndef DRIFTTY_TESTS_PTY_H
#define DRIFTTY_TESTS_PTY_H

#include <stdbool.h>
#include <sys/types.h>
#include <termios.h>

enum pty_state { PTY_RUNNING, PTY_STOPPED, PTY_ENDED };

struct pty {
    int master, slave; /* the master does not block, and is -1 after a hang-up */
    int reports;       /* readable when the job has stopped or ended */
    pid_t shell, job;
    enum pty_state state;
    int status; /* once ended: the exit status, or 128 plus the signal */
    struct termios modes_at_start;
};

/* The job is a child process that exits with what `run` returns. Aborts on failure. */
void pty_start(struct pty *pty, int width, int height, int (*run)(const void *),
               const void *argument);
/* Kills the job if it is still there. */
void pty_close(struct pty *pty);

/* Brings `state` up to date without waiting. */
void pty_poll(struct pty *pty);
/* SIGCONT is what a shell's fg sends. */
void pty_signal(struct pty *pty, int number);
void pty_resize(const struct pty *pty, int width, int height);
/* The job gets no SIGHUP, as under nohup: it has to notice by itself. */
void pty_hang_up(struct pty *pty);

bool pty_modes_unchanged(const struct pty *pty);
/* Takes what the shell would read next, and returns how many bytes that was. */
int pty_take_leftovers(const struct pty *pty);

#endif
