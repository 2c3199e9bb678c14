#include "support/sound_server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "audio/device.h"
#include "driftty/os/file.h"
#include "support/suite.h"

#define SOCKET "pulse.socket"
#define RECORDING "heard.raw"
#define SINK(name)                                                       \
    "--load=module-null-sink rate=48000 norewinds=1 sink_name=" name " " \
    "sink_properties=device.description=" name

enum { POLL_NS = 10 * 1000 * 1000, MAX_POLLS = 2000, CLIP_BYTES = 2 * CLIP_FRAMES };

void sound_server_require(void)
{
    if (!device_supported)
        suite_skip("this build has no sound");
    suite_require_program("pulseaudio");
    suite_require_program("parec");
    suite_require_program("pactl");
}

void sound_server_set_env(void)
{
    const char *home = getenv("HOME");
    ck_assert_ptr_nonnull(home);
    struct buffer address = {0};
    buffer_printf(&address, "unix:%s/" SOCKET, home);
    setenv("PULSE_SERVER", address.data, 1);
    setenv("XDG_RUNTIME_DIR", home, 1);
    /* Or the server would ask the desktop's bus for its name. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    buffer_free(&address);
}

static pid_t spawn(const char *output, const char *const *command)
{
    const int file = open(output, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert_int_ge(file, 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(file, STDOUT_FILENO);
        dup2(open("errors.txt", O_WRONLY | O_CREAT | O_APPEND, 0600), STDERR_FILENO);
        execvp(command[0], (char *const *)command);
        _exit(EXIT_FAILURE);
    }
    close(file);
    ck_assert_int_gt(child, 0);
    return child;
}

static void wait_for_file(const char *path, off_t size, void (*meanwhile)(void *), void *argument)
{
    struct stat status;
    for (int polls = 0; stat(path, &status) != 0 || status.st_size < size; polls++) {
        ck_require(polls < MAX_POLLS, "PulseAudio never wrote %s", path);
        if (meanwhile)
            meanwhile(argument);
        nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
    }
}

pid_t sound_server_start(void)
{
    sound_server_set_env();
    unlink(SOCKET);
    struct buffer listen = {0};
    buffer_printf(&listen, "--load=module-native-protocol-unix auth-anonymous=1 socket=%s/" SOCKET,
                  getenv("HOME"));
    const pid_t server =
        spawn("server.txt",
              (const char *const[]){"pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=60",
                                    "--use-pid-file=no", "--disable-shm=yes", "--realtime=no",
                                    "--high-priority=no", (SINK("Speakers")), (SINK("Headphones")),
                                    listen.data, NULL});
    buffer_free(&listen);
    wait_for_file(SOCKET, 0, NULL, NULL);
    return server;
}

void sound_server_pactl(const char *verb, const char *module)
{
    int status = -1;
    waitpid(spawn("answer.txt", (const char *const[]){"pactl", verb, module, NULL}), &status, 0);
    ck_assert_int_eq(status, 0);
}

void sound_server_kill(pid_t server)
{
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
}

struct clip sound_server_record(const char *sink, void (*meanwhile)(void *), void *argument)
{
    struct buffer text = {0};
    buffer_printf(&text, "--device=%s.monitor", sink);
    const pid_t recorder = spawn(
        RECORDING, (const char *const[]){"parec", text.data, "--latency-msec=20", "--format=s16le",
                                         "--rate=48000", "--channels=1", NULL});
    /* The first clip's worth lets a change settle. */
    wait_for_file(RECORDING, 2 * CLIP_BYTES, meanwhile, argument);
    sound_server_kill(recorder);
    ck_assert(file_read(RECORDING, 1 << 26, &text, NULL));
    const struct clip clip = clip_from_pcm(text.data + CLIP_BYTES, 1);
    buffer_free(&text);
    return clip;
}
