/* The real SDL, with its virtual joysticks standing in for hardware. */
#include "driftty/input/gamepad.h"

#include <stdlib.h>

#include "config.h"
#include "support/suite.h"

#ifdef HAVE_SDL

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <dlfcn.h>
#include <unistd.h>

#ifdef __APPLE__
#define LIBRARY "libSDL2-2.0.0.dylib"
#else
#define LIBRARY "libSDL2-2.0.so.0"
#endif

/* The game's own copy of the library, since a second dlopen gives the same one. */
#define SDL(name) \
    (__extension__(__typeof__(SDL_##name) *) dlsym(dlopen(LIBRARY, RTLD_LAZY), "SDL_" #name))

static struct gamepads *gamepads;
static struct pad_state pads[PADS];
static double now;

static void poll_pads(void)
{
    now += 0.01;
    gamepads_poll(gamepads, now, pads);
}

/* Naming a device makes the game load SDL. */
static void start_with_sdl(void)
{
    setenv("SDL_JOYSTICK_DEVICE", "no-such-joystick", 1);
    gamepads = gamepads_new();
    poll_pads();
}

static SDL_Joystick *plug_in(void)
{
    const int device =
        SDL(JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_GAMECONTROLLER, PAD_AXES, PAD_BUTTONS, 0);
    ck_assert_int_ge(device, 0);
    SDL_Joystick *joystick = SDL(JoystickOpen)(device);
    poll_pads();
    return joystick;
}

START_TEST(sticks_triggers_and_buttons_come_through)
{
    start_with_sdl();
    ck_assert_str_eq(gamepads_status(gamepads).text, "none plugged in");
    SDL_Joystick *joystick = plug_in();
    ck_assert(pads[0].connected && !pads[1].connected);
    ck_assert_contains(gamepads_status(gamepads).text, "1: Virtual");
    ck_assert_double_lt(gamepads_deadline(gamepads), now + 0.02);

    SDL(JoystickSetVirtualAxis)(joystick, PAD_LEFT_X, SDL_JOYSTICK_AXIS_MIN);
    SDL(JoystickSetVirtualAxis)(joystick, PAD_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
    SDL(JoystickSetVirtualButton)(joystick, PAD_X, 1);
    poll_pads();
    ck_assert_double_eq(pads[0].axes[PAD_LEFT_X], -1);
    ck_assert_double_eq(pads[0].axes[PAD_RIGHT_TRIGGER], 1);
    ck_assert(pads[0].down == 1U << PAD_X && pads[0].pressed == 1U << PAD_X);
    poll_pads();
    ck_assert(pads[0].down == 1U << PAD_X && pads[0].pressed == 0);

    SDL(JoystickSetVirtualButton)(joystick, PAD_Y, 1);
    SDL(JoystickUpdate)();
    SDL(JoystickSetVirtualButton)(joystick, PAD_Y, 0);
    poll_pads();
    ck_assert(pads[0].down == 1U << PAD_X && pads[0].pressed == 1U << PAD_Y);
    SDL(JoystickSetVirtualButton)(joystick, PAD_A, 1);
    poll_pads();
    ck_assert_uint_eq(pads[0].down, 1U << PAD_A | 1U << PAD_X);
    gamepads_free(gamepads);
}
END_TEST

START_TEST(a_pad_keeps_its_index_while_another_comes_and_goes)
{
    start_with_sdl();
    ck_assert(isinf(gamepads_deadline(gamepads)));
    plug_in();
    SDL(JoystickSetVirtualButton)(plug_in(), PAD_B, 1);
    SDL(JoystickDetachVirtual)(0);
    poll_pads();
    ck_assert(!pads[0].connected && pads[1].down == 1U << PAD_B);
    plug_in();
    ck_assert(pads[0].connected && pads[0].down == 0 && pads[1].down == 1U << PAD_B);
    gamepads_free(gamepads);
}
END_TEST

START_TEST(over_ssh_the_library_is_never_loaded)
{
    setenv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 22", 1);
    start_with_sdl();
    ck_assert_ptr_null(dlopen(LIBRARY, RTLD_LAZY | RTLD_NOLOAD));
    ck_assert_contains(gamepads_status(gamepads).text, "SSH");
    gamepads_free(gamepads);
}
END_TEST

START_TEST(with_no_joystick_nothing_is_loaded_and_nothing_wakes)
{
    gamepads = gamepads_new();
    poll_pads();
#ifdef __linux__
    ck_assert_ptr_null(dlopen(LIBRARY, RTLD_LAZY | RTLD_NOLOAD));
#endif
    ck_assert(isinf(gamepads_deadline(gamepads)));
    ck_assert_str_eq(gamepads_status(gamepads).text, "none plugged in");
    gamepads_free(gamepads);
}
END_TEST

int main(void)
{
    if (access("/dev/input/js0", F_OK) == 0)
        suite_skip("a real joystick is plugged in");
    return SUITE_RUN(sticks_triggers_and_buttons_come_through,
                     a_pad_keeps_its_index_while_another_comes_and_goes,
                     over_ssh_the_library_is_never_loaded,
                     with_no_joystick_nothing_is_loaded_and_nothing_wakes);
}

#else

int main(void)
{
    suite_skip("built without gamepads");
}

#endif
