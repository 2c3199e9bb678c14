#include "driftty/input/gamepad.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/os/paths.h"

#ifdef HAVE_SDL

#include <SDL.h>
#include <dlfcn.h>
#include <glob.h>

#define POLL_S (1.0 / 60)
#define SEARCH_S 1.0

static const char *const LIBRARIES[] = {
#ifdef __APPLE__
    "libSDL2-2.0.0.dylib",
    "/opt/homebrew/lib/libSDL2-2.0.0.dylib",
    "/usr/local/lib/libSDL2-2.0.0.dylib",
#else
    "libSDL2-2.0.so.0",
    "libSDL2.so",
#endif
};

#define SDL_FUNCTIONS(X)            \
    X(SetHint)                      \
    X(InitSubSystem)                \
    X(QuitSubSystem)                \
    X(GetError)                     \
    X(PollEvent)                    \
    X(NumJoysticks)                 \
    X(IsGameController)             \
    X(JoystickGetDeviceInstanceID)  \
    X(GameControllerOpen)           \
    X(GameControllerClose)          \
    X(GameControllerName)           \
    X(GameControllerGetAttached)    \
    X(GameControllerFromInstanceID) \
    X(GameControllerGetAxis)        \
    X(GameControllerGetButton)

struct sdl {
#define DECLARE(name) __typeof__(SDL_##name) *(name);
    SDL_FUNCTIONS(DECLARE)
#undef DECLARE
};

_Static_assert((int)PAD_RIGHT == (int)SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
                   (int)PAD_RIGHT_TRIGGER == (int)SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
               "buttons and axes are numbered as SDL numbers them");

struct gamepads {
    bool running;
    struct gamepad_status failure; /* why it never will; empty until that is known */
    double polled_at, search_at;
    bool seen; /* a pad has been plugged in, so one may come back */
    struct sdl sdl;
    SDL_GameController *open[PADS];
};

/* Linux keeps a node for each joystick. Elsewhere only SDL can tell. */
static bool may_have_joystick(void)
{
#ifdef __linux__
    /* SDL's own variable names a device that the system does not list as a joystick. */
    const char *named = getenv("SDL_JOYSTICK_DEVICE");
    glob_t found = {0};
    const bool any = (named && *named) || glob("/dev/input/js*", GLOB_NOSORT, NULL, &found) == 0 ||
                     glob("/dev/input/by-path/*-event-joystick", GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return any;
#else
    return true;
#endif
}

static bool find_functions(struct sdl *sdl, void *library)
{
    bool all = true;
#define FIND(name) all &= (*(void **)&sdl->name = dlsym(library, "SDL_" #name)) != NULL;
    SDL_FUNCTIONS(FIND)
#undef FIND
    return all;
}

/* The library stays loaded for good: what it loads in turn does not all survive an unloading. */
static void start(struct gamepads *gamepads)
{
    void *library = NULL;
    for (int i = 0; i < COUNT_OF(LIBRARIES) && !library; i++)
        library = dlopen(LIBRARIES[i], RTLD_LAZY | RTLD_LOCAL);
    if (!library || !find_functions(&gamepads->sdl, library)) {
        gamepads->failure =
            (struct gamepad_status){"off: install SDL2, 2.0.14 or later, to use one"};
        return;
    }
    const struct sdl *sdl = &gamepads->sdl;
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl->SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    gamepads->running = sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!gamepads->running)
        snprintf(gamepads->failure.text, sizeof gamepads->failure.text,
                 "off: SDL2 would not start: %s", sdl->GetError());
}

struct gamepads *gamepads_new(void)
{
    struct gamepads *gamepads = MEMORY_NEW(struct gamepads, 1);
    gamepads->search_at = -INFINITY;
    if (paths_over_ssh())
        gamepads->failure = (struct gamepad_status){"off over SSH, where it would be the server's"};
    return gamepads;
}

void gamepads_free(struct gamepads *gamepads)
{
    if (gamepads && gamepads->running)
        gamepads->sdl.QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    free(gamepads);
}

static int index_of(const struct gamepads *gamepads, const SDL_GameController *controller)
{
    for (int i = 0; i < PADS; i++)
        if (gamepads->open[i] == controller)
            return i;
    return -1;
}

static int index_of_instance(const struct gamepads *gamepads, SDL_JoystickID instance)
{
    const SDL_GameController *controller = gamepads->sdl.GameControllerFromInstanceID(instance);
    return controller ? index_of(gamepads, controller) : -1;
}

static void close_and_open(struct gamepads *gamepads)
{
    const struct sdl *sdl = &gamepads->sdl;
    for (int i = 0; i < PADS; i++) {
        if (gamepads->open[i] && !sdl->GameControllerGetAttached(gamepads->open[i])) {
            sdl->GameControllerClose(gamepads->open[i]);
            gamepads->open[i] = NULL;
        }
    }
    for (int device = 0; device < sdl->NumJoysticks(); device++) {
        const int vacant = index_of(gamepads, NULL);
        if (vacant >= 0 && sdl->IsGameController(device) &&
            index_of_instance(gamepads, sdl->JoystickGetDeviceInstanceID(device)) < 0) {
            gamepads->open[vacant] = sdl->GameControllerOpen(device);
            gamepads->seen = true;
        }
    }
}

/* Presses come from the events, so that one which is over before the poll still counts. True if a
 * device came or went. */
static bool take_events(struct gamepads *gamepads, struct pad_state pads[PADS])
{
    bool changed = false;
    SDL_Event event;
    while (gamepads->sdl.PollEvent(&event)) {
        changed |= event.type == SDL_JOYDEVICEADDED || event.type == SDL_JOYDEVICEREMOVED;
        if (event.type != SDL_CONTROLLERBUTTONDOWN || event.cbutton.button >= PAD_BUTTONS)
            continue;
        const int index = index_of_instance(gamepads, event.cbutton.which);
        if (index >= 0)
            pads[index].pressed |= 1U << event.cbutton.button;
    }
    return changed;
}

static void read_pad(const struct sdl *sdl, SDL_GameController *controller, struct pad_state *pad)
{
    pad->connected = true;
    for (int axis = 0; axis < PAD_AXES; axis++) {
        const double value = sdl->GameControllerGetAxis(controller, (SDL_GameControllerAxis)axis);
        pad->axes[axis] = real_max(value / SDL_JOYSTICK_AXIS_MAX, -1);
    }
    for (int button = 0; button < PAD_BUTTONS; button++)
        if (sdl->GameControllerGetButton(controller, (SDL_GameControllerButton)button))
            pad->down |= 1U << button;
}

void gamepads_poll(struct gamepads *gamepads, double now, struct pad_state pads[PADS])
{
    memset(pads, 0, PADS * sizeof *pads);
    gamepads->polled_at = now;
    const bool search = now >= gamepads->search_at;
    if (search)
        gamepads->search_at = now + SEARCH_S;
    if (search && !gamepads->running && !gamepads->failure.text[0] && may_have_joystick())
        start(gamepads);
    if (!gamepads->running)
        return;
    if (take_events(gamepads, pads) || search)
        close_and_open(gamepads);
    for (int i = 0; i < PADS; i++)
        if (gamepads->open[i])
            read_pad(&gamepads->sdl, gamepads->open[i], &pads[i]);
}

double gamepads_deadline(const struct gamepads *gamepads)
{
    for (int i = 0; i < PADS; i++)
        if (gamepads->open[i])
            return gamepads->polled_at + POLL_S;
    return gamepads->seen ? gamepads->search_at : INFINITY;
}

struct gamepad_status gamepads_status(const struct gamepads *gamepads)
{
    if (gamepads->failure.text[0])
        return gamepads->failure;
    struct gamepad_status status = {"none plugged in"};
    if (gamepads->running && gamepads->sdl.NumJoysticks() > 0)
        status = (struct gamepad_status){
            "a joystick that SDL2 has no mapping for; give one in SDL_GAMECONTROLLERCONFIG"};
    int used = 0;
    for (int i = 0; i < PADS; i++) {
        if (!gamepads->open[i])
            continue;
        const char *raw = gamepads->sdl.GameControllerName(gamepads->open[i]);
        char name[64];
        text_clean(name, sizeof name, raw ? raw : "unnamed", sizeof name);
        used += snprintf(status.text + used, sizeof status.text - (size_t)used, "%s%d: %s",
                         used ? ", " : "", i + 1, name);
    }
    return status;
}

#else

struct gamepads {
    char unused;
};

struct gamepads *gamepads_new(void)
{
    return MEMORY_NEW(struct gamepads, 1);
}

void gamepads_free(struct gamepads *gamepads)
{
    free(gamepads);
}

void gamepads_poll(struct gamepads *gamepads, double now, struct pad_state pads[PADS])
{
    (void)gamepads;
    (void)now;
    memset(pads, 0, PADS * sizeof *pads);
}

double gamepads_deadline(const struct gamepads *gamepads)
{
    (void)gamepads;
    return INFINITY;
}

struct gamepad_status gamepads_status(const struct gamepads *gamepads)
{
    (void)gamepads;
    return (struct gamepad_status){"off: this build has no gamepad support"};
}

#endif
