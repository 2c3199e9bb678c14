#include <stdlib.h>

#include "driftty/store/catalog.h"
#include "support/rig.h"
#include "support/suite.h"

#define WHEEL(rig, car) ((rig)->world.cars[car].wheel / TRIG_DEGREE)
#define BIT(button) (1U << (button))

static void send(struct rig *rig, const char *bytes)
{
    model_send(&rig->keyboard, bytes, world_time(&rig->world));
}

static enum action press(struct rig *rig, struct key_event key)
{
    return controls_key(rig->controls, &key, world_time(&rig->world));
}

static enum action pad(struct rig *rig, int index, struct pad_state state)
{
    state.connected = true;
    return controls_pad(rig->controls, index, &state, world_time(&rig->world));
}

START_TEST(held_keys_work_throttle_and_wheel_together_until_released)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    rig_down(rig, CODE_UP);
    rig_down(rig, 'd');
    rig_run(rig, 0.2);
    ck_assert_double_eq_tol(WHEEL(rig, 0), 104, 5);
    rig_down(rig, CODE_LEFT);
    rig_run(rig, 1);
    ck_assert_double_eq_tol(WHEEL(rig, 0), -180, 1);
    rig_up(rig, CODE_LEFT);
    rig_up(rig, 'd');
    rig_run(rig, 0.25);
    ck_assert_double_eq(WHEEL(rig, 0), 0);
    ck_assert_int_eq(rig->commands[0].throttle, COMMAND_FULL_PEDAL);
    rig_up(rig, CODE_UP);
    rig_step(rig);
    ck_assert_int_eq(rig->commands[0].throttle, 0);
    rig_free(rig);
}
END_TEST

START_TEST(a_tap_shorter_than_a_step_is_never_lost)
{
    for (int steering = STEERING_HOLD; steering < STEERINGS; steering++) {
        for (int releases = 0; releases <= 1; releases++) {
            struct rig *rig =
                rig_ring((enum steering)steering, 1, releases ? RIG_KITTY : RIG_XTERM);
            const uint32_t keys[] = {CODE_UP, CODE_LEFT, CODE_SPACE, 'e'};
            for (int i = 0; i < COUNT_OF(keys); i++)
                rig_tap(rig, keys[i]);
            rig_step(rig);
            ck_assert_int_eq(rig->commands[0].throttle, COMMAND_FULL_PEDAL);
            ck_assert_int_lt(rig->commands[0].steer, 0);
            ck_assert_int_eq(rig->commands[0].buttons, COMMAND_HANDBRAKE | COMMAND_USE);
            rig_step(rig);
            ck_assert_int_eq(rig->commands[0].buttons, COMMAND_HANDBRAKE);
            rig_free(rig);
        }
    }
}
END_TEST

START_TEST(a_look_behind_lasts_while_its_key_is_down_on_any_terminal)
{
    for (int releases = 0; releases <= 1; releases++) {
        struct rig *rig = rig_ring(STEERING_AUTO, 2, releases ? RIG_KITTY : RIG_XTERM);
        rig_tap(rig, 'l');
        rig_run(rig, 0.3);
        ck_assert(controls_looks_behind(rig->controls, 1));
        ck_assert(!controls_looks_behind(rig->controls, 0));
        rig_down(rig, 'x');
        for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
            rig_step(rig);
            ck_require(controls_looks_behind(rig->controls, 0), "tick %d", tick);
        }
        ck_assert(!controls_looks_behind(rig->controls, 1));
        rig_up(rig, 'x');
        rig_run(rig, 0.2);
        ck_assert(!controls_looks_behind(rig->controls, 0));
        rig_free(rig);
    }
}
END_TEST

START_TEST(locks_and_layouts_do_not_break_driving)
{
    const char *const plain[] = {"W", "ц", "Ц", "ς", "ص", "8", "\033OA"};
    const char *const kitty[] = {"\033[119;65u", "\033[1;129A", "\033[1094::119u"};
    for (int i = 0; i < COUNT_OF(plain) + COUNT_OF(kitty); i++) {
        const bool releases = i >= COUNT_OF(plain);
        struct rig *rig = rig_ring(STEERING_AUTO, 1, releases ? RIG_KITTY : RIG_XTERM);
        send(rig, releases ? kitty[i - COUNT_OF(plain)] : plain[i]);
        rig_run(rig, 0.5);
        ck_assert_msg(rig->commands[0].throttle, "case %d", i);
        rig_free(rig);
    }
}
END_TEST

START_TEST(two_players_have_their_own_keys)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 2, RIG_XTERM);
    rig_tap(rig, 'w');
    rig_tap(rig, '/');
    rig_step(rig);
    ck_assert(rig->commands[0].throttle && !rig->commands[0].buttons);
    ck_assert(!rig->commands[1].throttle && rig->commands[1].buttons == COMMAND_HANDBRAKE);
    rig_free(rig);
}
END_TEST

START_TEST(interface_keys_come_back_as_actions)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 2, RIG_KITTY);
    ck_assert_int_eq(press(rig, (struct key_event){.code = CODE_ESCAPE}), ACTION_PAUSE);
    ck_assert_int_eq(press(rig, (struct key_event){.code = '/', .text = '?'}), ACTION_HELP);
    ck_assert_int_eq(press(rig, (struct key_event){.code = 'v'}), ACTION_STYLE);
    const struct key_event nothing[] = {
        {.code = 'v', .action = KEY_REPEAT},
        {.code = 'v', .action = KEY_RELEASE},
        {.code = 'v', .modifiers = MODIFIER_SUPER},
        {.kind = KEY_KIND_PASTE, .text = 'p'},
        {.code = 'z'},
    };
    for (int i = 0; i < COUNT_OF(nothing); i++)
        ck_assert_int_eq(press(rig, nothing[i]), ACTION_NONE);
    rig_step(rig);
    ck_assert_int_eq(rig->commands[1].buttons, 0);
    rig_free(rig);
}
END_TEST

START_TEST(losing_focus_frees_the_wheel_and_keeps_the_throttle_until_its_key_is_heard_of)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    rig_down(rig, CODE_LEFT);
    rig_down(rig, CODE_UP);
    rig_run(rig, 0.2);
    ck_assert_int_eq(press(rig, (struct key_event){.kind = KEY_KIND_FOCUS_OUT}), ACTION_PAUSE);
    rig_run(rig, 0.3);
    ck_assert_double_eq(WHEEL(rig, 0), 0);
    ck_assert_int_eq(rig->commands[0].throttle, COMMAND_FULL_PEDAL);
    rig_up(rig, CODE_UP);
    rig_step(rig);
    ck_assert_int_eq(rig->commands[0].throttle, 0);
    rig_free(rig);
}
END_TEST

START_TEST(auto_goes_by_releases_and_lag_and_does_not_dither)
{
    const struct {
        double round_trip;
        bool releases;
        enum steering steering;
    } links[] = {{0, false, STEERING_GUIDED},   {0.01, true, STEERING_HOLD},
                 {0.06, true, STEERING_HOLD},   {0.1, true, STEERING_GUIDED},
                 {0.06, true, STEERING_GUIDED}, {0.02, true, STEERING_HOLD}};
    struct rig *rig = rig_ring(STEERING_AUTO, 1, RIG_XTERM);
    rig_tap(rig, CODE_UP);
    for (int i = 0; i < COUNT_OF(links); i++) {
        controls_set_link(rig->controls, links[i].releases, links[i].round_trip);
        rig_run(rig, 0.1);
        ck_assert_int_eq(controls_steering(rig->controls, 0), links[i].steering);
        ck_assert_int_eq(rig->commands[0].throttle, COMMAND_FULL_PEDAL);
    }
    rig_free(rig);
}
END_TEST

START_TEST(point_steering_is_guided_while_the_car_is_seen_from_behind)
{
    struct rig *rig = rig_ring(STEERING_POINT, 1, RIG_XTERM);
    for (int from_behind = 1; from_behind >= 0; from_behind--) {
        controls_set_view(rig->controls, from_behind);
        rig_run(rig, 0.1);
        ck_assert_int_eq(controls_steering(rig->controls, 0),
                         from_behind ? STEERING_GUIDED : STEERING_POINT);
    }
    rig_free(rig);
}
END_TEST

START_TEST(auto_waits_for_the_end_of_a_corner)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 1, RIG_KITTY);
    rig_down(rig, CODE_UP);
    rig_down(rig, CODE_RIGHT);
    rig_step(rig);
    controls_set_link(rig->controls, true, 0.2);
    rig_run(rig, 0.3);
    ck_assert_int_eq(controls_steering(rig->controls, 0), STEERING_HOLD);
    rig_up(rig, CODE_RIGHT);
    rig_run(rig, 0.5);
    ck_assert_int_eq(controls_steering(rig->controls, 0), STEERING_GUIDED);
    rig_free(rig);
}
END_TEST

START_TEST(the_mouse_steers_until_a_steering_key_is_pressed)
{
    struct rig *rig = rig_ring(STEERING_MOUSE, 2, RIG_XTERM);
    ck_assert(controls_want_pointer(rig->controls));
    ck_assert_int_eq(controls_steering(rig->controls, 1), STEERING_GUIDED);
    send(rig, "\033[<0;9;9M\033[<0;9;9m");
    controls_set_pointer(rig->controls, vec(5300, 5015));
    rig_run(rig, 1);
    ck_assert_double_eq_tol(rig_heading(rig), 45, 1);
    rig_tap(rig, 'a');
    rig_run(rig, 2);
    ck_assert_double_eq_tol(rig_heading(rig), 0, 1);
    rig_free(rig);
}
END_TEST

START_TEST(in_an_arena_shots_go_ahead_or_where_mouse_or_stick_aims)
{
    struct track track;
    ck_assert(catalog_load_shipped("pinball", &track, NULL));
    struct rig *rig = rig_new(&track, STEERING_AUTO, 1, RIG_XTERM);
    ck_assert_int_eq(controls_steering(rig->controls, 0), STEERING_POINT);
    ck_assert(controls_want_pointer(rig->controls));
    controls_set_pointer(rig->controls, vec_add(rig->world.bodies[0].position, vec(0, -20)));
    rig_tap(rig, 'e');
    rig_step(rig);
    ck_assert_int_eq(rig->commands[0].buttons, COMMAND_USE);

    send(rig, "\033[<0;9;9M\033[<0;9;9m");
    rig_step(rig);
    ck_assert_int_eq(rig->commands[0].buttons, COMMAND_USE | COMMAND_AIM);
    ck_assert_int_eq(rig->commands[0].aim, COMMAND_AIM_STEPS * 3 / 4);

    pad(rig, 0, (struct pad_state){.axes[PAD_RIGHT_Y] = 1, .pressed = BIT(PAD_RIGHT_SHOULDER)});
    rig_step(rig);
    ck_assert_int_eq(rig->commands[0].aim, COMMAND_AIM_STEPS / 4);
    rig_free(rig);
    track_free(&track);
}
END_TEST

START_TEST(a_stick_works_the_wheel_under_every_scheme)
{
    for (int steering = STEERING_HOLD; steering < STEERINGS; steering++) {
        struct rig *rig = rig_ring((enum steering)steering, 1, RIG_XTERM);
        pad(rig, 1, (struct pad_state){.axes = {[PAD_LEFT_X] = 0.1, [PAD_RIGHT_TRIGGER] = 0.575}});
        rig_run(rig, 0.2);
        ck_assert_double_eq(WHEEL(rig, 0), 0);
        ck_assert_int_le(abs(rig->commands[0].throttle - 128), 1);
        pad(rig, 1, (struct pad_state){.axes[PAD_LEFT_X] = -0.575});
        rig_run(rig, 0.5);
        ck_assert_double_eq_tol(WHEEL(rig, 0), -60, 1);
        ck_assert_int_eq(rig->commands[0].throttle, 0);
        rig_free(rig);
    }
}
END_TEST

START_TEST(axes_can_be_moved_inverted_and_switched_off)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 2, RIG_XTERM);
    rig->options.steer_axis = PAD_RIGHT_X;
    rig->options.throttle_axis = rig->options.brake_axis = PAD_LEFT_Y;
    rig->options.invert_steer = true;
    const struct pad_state state = {.axes = {[PAD_RIGHT_X] = 1, [PAD_LEFT_Y] = -1}};
    for (int swapped = 0; swapped <= 1; swapped++) {
        rig->options.invert_pedals = swapped;
        controls_configure(rig->controls, &rig->options);
        pad(rig, 1, state);
        const struct input_display display = controls_display(rig->controls, 1, 0);
        ck_assert(display.steer == -1 && display.throttle == !swapped && display.brake == swapped);
        ck_assert_double_eq(controls_display(rig->controls, 0, 0).steer, 0);
    }
    rig->options.gamepad = false;
    controls_configure(rig->controls, &rig->options);
    pad(rig, 1, state);
    ck_assert_double_eq(controls_display(rig->controls, 1, 0).steer, 0);
    rig_free(rig);
}
END_TEST

START_TEST(start_or_unplugging_pauses_and_frees_the_buttons)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 2, RIG_XTERM);
    const struct pad_state state = {.down = BIT(PAD_A), .pressed = BIT(PAD_START)};
    ck_assert_int_eq(pad(rig, 1, state), ACTION_PAUSE);
    rig_step(rig);
    ck_assert_int_eq(rig->commands[1].throttle, COMMAND_FULL_PEDAL);
    ck_assert_int_eq(controls_pad(rig->controls, 1, &(struct pad_state){0}, 0), ACTION_PAUSE);
    ck_assert_int_eq(controls_pad(rig->controls, 1, &(struct pad_state){0}, 0), ACTION_NONE);
    rig_step(rig);
    ck_assert_int_eq(rig->commands[1].throttle, 0);
    rig_free(rig);
}
END_TEST

START_TEST(the_display_lights_a_tap_for_a_moment_with_no_race_running)
{
    const struct input_options options = input_options_default();
    struct controls *controls = controls_new(&options);
    controls_key(controls, &(struct key_event){.code = CODE_LEFT}, 10);
    ck_assert(controls_display(controls, 1, 10.1).lit[ACTION_LEFT]);
    ck_assert(!controls_display(controls, 0, 10.1).lit[ACTION_LEFT]);
    ck_assert(!controls_display(controls, 1, 11).lit[ACTION_LEFT]);
    controls_free(controls);
}
END_TEST

START_TEST(a_pad_that_is_unplugged_during_a_pause_drives_no_more)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 1, RIG_XTERM);
    pad(rig, 1, (struct pad_state){.axes[PAD_RIGHT_TRIGGER] = 1, .down = BIT(PAD_X)});
    rig_run(rig, 0.1);
    controls_release(rig->controls);
    pad(rig, 0, (struct pad_state){0});
    rig_step(rig);
    ck_assert(!rig->commands[0].throttle && !rig->commands[0].buttons);
    rig_free(rig);
}
END_TEST

START_TEST(a_throttle_that_was_pressed_before_releases_were_believed_ends_with_its_key)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 1, RIG_KITTY);
    controls_set_link(rig->controls, false, 0);
    rig_down(rig, CODE_UP);
    rig_run(rig, 0.3);
    controls_set_link(rig->controls, true, 0);
    rig_up(rig, CODE_UP);
    rig_run(rig, 0.1);
    rig_hold(rig, CODE_LEFT, 0.1);
    ck_assert_int_eq(rig->commands[0].throttle, 0);
    rig_free(rig);
}
END_TEST

START_TEST(a_held_zoom_key_repeats_and_other_interface_keys_do_not)
{
    for (int releases = 0; releases <= 1; releases++) {
        struct rig *rig = rig_ring(STEERING_AUTO, 1, releases ? RIG_KITTY : RIG_XTERM);
        for (const char *key = "+-m"; *key; key++) {
            int actions_asked = 0;
            for (int i = 0; i < 20; i++) {
                const enum key_action action = releases && i ? KEY_REPEAT : KEY_PRESS;
                actions_asked += press(rig, (struct key_event){.code = (uint32_t)*key,
                                                               .action = action}) != ACTION_NONE;
                rig_run(rig, 0.09);
            }
            ck_assert_int_eq(actions_asked, *key != 'm' ? 20 : releases ? 1 : 2);
        }
        rig_free(rig);
    }
}
END_TEST

START_TEST(two_keys_for_one_action_hold_it_until_both_are_up)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    rig_down(rig, 'w');
    rig_down(rig, CODE_UP);
    rig_run(rig, 1);
    rig_up(rig, 'w');
    rig_run(rig, 0.1);
    ck_assert(rig->commands[0].throttle);
    rig_up(rig, CODE_UP);
    rig_step(rig);
    ck_assert(!rig->commands[0].throttle);
    rig_free(rig);
}
END_TEST

START_TEST(a_key_that_is_held_through_a_pause_comes_back_with_its_repeats)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    rig_down(rig, CODE_SPACE);
    rig_run(rig, 0.1);
    controls_release(rig->controls);
    rig_run(rig, 0.1);
    ck_assert(!rig->commands[0].buttons);
    rig_run(rig, 1);
    ck_assert_int_eq(rig->commands[0].buttons, COMMAND_HANDBRAKE);
    controls_set_link(rig->controls, false, 0);
    rig_step(rig);
    ck_assert(!controls_display(rig->controls, 0, 100).lit[ACTION_HANDBRAKE]);
    rig_free(rig);
}
END_TEST

START_TEST(a_mouse_button_is_held_on_any_terminal_and_the_wheel_never_is)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    bindings_assign(&rig->options.bindings, (struct player_action){0, ACTION_HANDBRAKE},
                    CODE_WHEEL_UP);
    controls_configure(rig->controls, &rig->options);
    send(rig, "\033[<2;9;9M");
    rig_run(rig, 1);
    ck_assert_int_eq(rig->commands[0].buttons, COMMAND_HANDBRAKE);
    send(rig, "\033[<2;9;9m");
    send(rig, "\033[<64;9;9M");
    rig_run(rig, 0.1);
    ck_assert_int_eq(rig->commands[0].buttons, COMMAND_HANDBRAKE);
    rig_run(rig, 1);
    ck_assert_int_eq(rig->commands[0].buttons, 0);
    rig_free(rig);
}
END_TEST

START_TEST(a_new_race_forgets_the_keys_and_the_disabled_assists_of_the_last)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    press(rig, (struct key_event){.code = CODE_UP});
    controls_disable_assist(rig->controls);
    controls_start(rig->controls, &rig->world, seating_of_all(1));
    rig_step(rig);
    ck_assert(!rig->commands[0].throttle);
    press(rig, (struct key_event){.code = CODE_UP, .action = KEY_REPEAT});
    rig_step(rig);
    ck_assert(rig->commands[0].throttle);
    rig->world.cars[0].model = &car_models[CAR_DRIFTER];
    rig_put_car(rig, vec(RIG_CORNER_X - 3, 15), 0, 42);
    rig_down(rig, CODE_RIGHT);
    rig_run(rig, 0.1);
    ck_assert(rig->commands[0].brake && !rig->commands[0].throttle);
    rig_free(rig);
}
END_TEST

START_TEST(a_chosen_scheme_applies_at_once_even_in_a_corner)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    rig_down(rig, CODE_RIGHT);
    rig_run(rig, 0.2);
    rig->options.steering = STEERING_GUIDED;
    controls_configure(rig->controls, &rig->options);
    ck_assert_int_eq(controls_steering(rig->controls, 0), STEERING_GUIDED);
    rig_free(rig);
}
END_TEST

START_TEST(only_a_throttle_that_must_be_held_is_dropped_when_releases_go_unseen)
{
    for (int steering = STEERING_HOLD; steering <= STEERING_GUIDED; steering++) {
        for (int releases = 0; releases <= 1; releases++) {
            struct rig *rig =
                rig_ring((enum steering)steering, 1, releases ? RIG_KITTY : RIG_XTERM);
            rig_down(rig, CODE_UP);
            rig_step(rig);
            controls_release(rig->controls);
            controls_drop_throttle(rig->controls);
            rig_step(rig);
            ck_assert_int_eq(!rig->commands[0].throttle, releases && steering == STEERING_HOLD);
            rig_free(rig);
        }
    }
}
END_TEST

START_TEST(a_pads_buttons_steer_and_its_pedals_take_over_from_a_latched_throttle)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    rig_tap(rig, CODE_UP);
    pad(rig, 0, (struct pad_state){.down = BIT(PAD_LEFT) | BIT(PAD_X)});
    rig_run(rig, 0.5);
    ck_assert_double_eq_tol(WHEEL(rig, 0), -180, 1);
    ck_assert(rig->commands[0].throttle && rig->commands[0].buttons == COMMAND_HANDBRAKE);
    pad(rig, 0, (struct pad_state){.axes[PAD_LEFT_TRIGGER] = 1});
    rig_step(rig);
    ck_assert(rig->commands[0].brake == COMMAND_FULL_PEDAL && !rig->commands[0].throttle);
    pad(rig, 0, (struct pad_state){0});
    rig_tap(rig, CODE_LEFT);
    rig_step(rig);
    ck_assert(!rig->commands[0].throttle && !controls_awaits_throttle(rig->controls, 0));
    rig_free(rig);
}
END_TEST

START_TEST(the_display_shows_what_is_held_on_a_keyboard_or_a_pad)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    press(rig, (struct key_event){.code = CODE_LEFT});
    pad(rig, 0, (struct pad_state){.down = BIT(PAD_B), .pressed = BIT(PAD_Y)});
    ck_assert(controls_display(rig->controls, 0, world_time(&rig->world)).lit[ACTION_RESCUE]);
    const struct input_display display = controls_display(rig->controls, 0, 100);
    ck_assert(display.steer == -1 && display.brake == 1 && display.throttle == 0);
    ck_assert(!display.lit[ACTION_RESCUE]);
    rig_free(rig);
}
END_TEST

START_TEST(on_a_road_a_click_uses_the_item_unaimed_and_a_pointer_on_the_car_does_not_steer)
{
    struct rig *rig = rig_ring(STEERING_MOUSE, 1, RIG_XTERM);
    controls_set_pointer(rig->controls, vec_add(rig->world.bodies[0].position, vec(0, 2)));
    send(rig, "\033[<0;9;9M\033[<0;9;9m");
    rig_step(rig);
    ck_assert_int_eq(rig->commands[0].buttons, COMMAND_USE);
    ck_assert(rig->commands[0].throttle && !rig->commands[0].steer);
    rig_free(rig);
}
END_TEST

START_TEST(moving_the_mouse_does_not_start_the_car_nor_aim_before_its_position_is_known)
{
    struct rig *rig = rig_ring(STEERING_MOUSE, 1, RIG_XTERM);
    rig->world.rules.mode = MODE_PURSUIT;
    press(rig, (struct key_event){.kind = KEY_KIND_MOUSE, .action = KEY_MOTION});
    press(rig, (struct key_event){.code = 'e'});
    controls_step(rig->controls, &rig->world, rig->commands);
    ck_assert_int_eq(rig->commands[0].buttons, COMMAND_USE);
    controls_set_pointer(rig->controls, vec(400, 15));
    controls_step(rig->controls, &rig->world, rig->commands);
    ck_assert(!rig->commands[0].throttle);
    rig_free(rig);
}
END_TEST

START_TEST(an_idle_second_pad_takes_nothing_from_the_first)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 1, RIG_XTERM);
    pad(rig, 0,
        (struct pad_state){
            .axes = {[PAD_LEFT_X] = 1, [PAD_LEFT_TRIGGER] = 1, [PAD_RIGHT_TRIGGER] = 1}});
    pad(rig, 1, (struct pad_state){0});
    const struct input_display display = controls_display(rig->controls, 0, 0);
    ck_assert(display.steer == 1 && display.throttle == 1 && display.brake == 1);
    rig_free(rig);
}
END_TEST

START_TEST(each_of_two_players_is_steered_by_where_their_own_car_is)
{
    struct rig *rig = rig_ring(STEERING_POINT, 2, RIG_XTERM);
    car_face(&rig->world.cars[1], 1);
    rig_tap(rig, 'd');
    rig_tap(rig, CODE_RIGHT);
    rig_step(rig);
    ck_assert(rig->commands[0].steer == 0 && rig->commands[1].steer < 0);
    rig_free(rig);
}
END_TEST

START_TEST(before_the_first_step_the_scheme_follows_the_link_at_once)
{
    struct rig *rig = rig_ring(STEERING_AUTO, 1, RIG_XTERM);
    controls_set_link(rig->controls, true, 0);
    ck_assert_int_eq(controls_steering(rig->controls, 0), STEERING_HOLD);
    rig_free(rig);
}
END_TEST

START_TEST(shots_go_ahead_again_two_seconds_after_the_mouse_last_moved)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    rig->world.rules.mode = MODE_PURSUIT;
    controls_set_pointer(rig->controls, vec(400, 15));
    press(rig, (struct key_event){.kind = KEY_KIND_MOUSE, .action = KEY_MOTION});
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick += 50) {
        controls_key(rig->controls, &(struct key_event){.code = 'e'}, tick * TICK_S);
        controls_step(rig->controls, &rig->world, rig->commands);
        ck_assert_int_eq((rig->commands[0].buttons & COMMAND_AIM) != 0,
                         tick < 2 * TICKS_PER_SECOND);
        for (int i = 1; i < 50; i++)
            controls_step(rig->controls, &rig->world, rig->commands);
    }
    rig_free(rig);
}
END_TEST

START_TEST(the_keyboard_takes_the_pedals_back_from_a_pad)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    pad(rig, 0, (struct pad_state){.axes[PAD_RIGHT_TRIGGER] = 1});
    rig_step(rig);
    pad(rig, 0, (struct pad_state){0});
    rig_tap(rig, CODE_DOWN);
    rig_run(rig, 0.5);
    ck_assert(rig->world.cars[0].reversing && controls_awaits_throttle(rig->controls, 0));
    rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        each_of_two_players_is_steered_by_where_their_own_car_is,
        before_the_first_step_the_scheme_follows_the_link_at_once,
        shots_go_ahead_again_two_seconds_after_the_mouse_last_moved,
        the_keyboard_takes_the_pedals_back_from_a_pad,
        point_steering_is_guided_while_the_car_is_seen_from_behind,
        held_keys_work_throttle_and_wheel_together_until_released,
        a_tap_shorter_than_a_step_is_never_lost, locks_and_layouts_do_not_break_driving,
        a_look_behind_lasts_while_its_key_is_down_on_any_terminal, two_players_have_their_own_keys,
        interface_keys_come_back_as_actions,
        losing_focus_frees_the_wheel_and_keeps_the_throttle_until_its_key_is_heard_of,
        auto_goes_by_releases_and_lag_and_does_not_dither, auto_waits_for_the_end_of_a_corner,
        the_mouse_steers_until_a_steering_key_is_pressed,
        in_an_arena_shots_go_ahead_or_where_mouse_or_stick_aims,
        a_stick_works_the_wheel_under_every_scheme, axes_can_be_moved_inverted_and_switched_off,
        start_or_unplugging_pauses_and_frees_the_buttons,
        the_display_lights_a_tap_for_a_moment_with_no_race_running,
        a_pad_that_is_unplugged_during_a_pause_drives_no_more,
        a_throttle_that_was_pressed_before_releases_were_believed_ends_with_its_key,
        a_held_zoom_key_repeats_and_other_interface_keys_do_not,
        two_keys_for_one_action_hold_it_until_both_are_up,
        a_key_that_is_held_through_a_pause_comes_back_with_its_repeats,
        a_mouse_button_is_held_on_any_terminal_and_the_wheel_never_is,
        a_new_race_forgets_the_keys_and_the_disabled_assists_of_the_last,
        a_chosen_scheme_applies_at_once_even_in_a_corner,
        only_a_throttle_that_must_be_held_is_dropped_when_releases_go_unseen,
        a_pads_buttons_steer_and_its_pedals_take_over_from_a_latched_throttle,
        the_display_shows_what_is_held_on_a_keyboard_or_a_pad,
        on_a_road_a_click_uses_the_item_unaimed_and_a_pointer_on_the_car_does_not_steer,
        moving_the_mouse_does_not_start_the_car_nor_aim_before_its_position_is_known,
        an_idle_second_pad_takes_nothing_from_the_first);
}
