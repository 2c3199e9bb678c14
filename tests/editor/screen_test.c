#include "driftty/editor/screen.h"

#include <string.h>

#include "driftty/base/rng.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/track_file.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

#define DATA ".local/share/driftty/"
#define SQUARE "[road]\nnode = 0 0 22\nnode = 200 0 22\nnode = 200 150 22\nnode = 0 150 22\n"

static struct headless game;
static struct track_source saved;

#define expect(text) ck_assert_contains(headless_draw(&game), text)

/* With null, it asks what to edit. */
static void open_editor(const char *track)
{
    headless_start(&game, false);
    ck_assert(config_override(&game.app->config, "game.seed", "1", NULL));

    struct race_setup setup = race_setup_make(&game.app->config.settings, 1);
    text_copy(setup.track, sizeof setup.track, track ? track : "");
    if (track)
        ck_assert(editor_screen_open_on(game.app, &setup, NULL));
    else
        editor_screen_open(game.app);
    headless_draw(&game);
}

static void open_text(const char *text)
{
    text_file_write("./t.track", text);
    open_editor("./t.track");
}

static void type(const char *keys)
{
    headless_type(&game, keys);
}

static void pass_time(double seconds)
{
    for (const double end = game.app->now + seconds; game.app->now < end;)
        app_update(game.app, game.app->now + 0.25);
}

static void mouse(enum key_action action, uint32_t button, int x, int y)
{
    headless_send(&game,
                  (struct key_event){
                      .kind = KEY_KIND_MOUSE, .action = action, .code = button, .x = x, .y = y});
}

static void drag(int x, int y, int to_x, int to_y)
{
    mouse(KEY_PRESS, CODE_MOUSE_LEFT, x, y);
    if (x != to_x || y != to_y) {
        mouse(KEY_MOTION, CODE_MOUSE_LEFT, (x + to_x) / 2, (y + to_y) / 2);
        mouse(KEY_MOTION, CODE_MOUSE_LEFT, to_x, to_y);
    }
    mouse(KEY_RELEASE, CODE_MOUSE_LEFT, to_x, to_y);
}

static void click(int x, int y)
{
    drag(x, y, x, y);
}

static void read_saved(const char *path)
{
    struct error error;
    source_free(&saved);
    ck_assert_msg(track_file_read(path, &saved, NULL, &error), "%s", error.text);
}

static void save(void)
{
    type("s");
    if (strstr(headless_draw(&game), "Overwrite?"))
        type("\r");
    expect("Saved as t.track");
    read_saved("./t.track");
}

static int count_files(const char *folder)
{
    struct file_list files = file_list(folder, TRACK_FILE_EXTENSION);
    const int count = files.count;
    file_list_free(&files);
    return count;
}

START_TEST(a_landmark_and_the_landscape_are_chosen_by_keys)
{
    open_text(SQUARE);
    type("gjjjjjjlllllll\r]..");
    expect("Landmark 1  Kind church  Heading 30 degrees");
    type("kkkpjjjjjjl\033");
    save();
    ck_assert_int_eq(saved.landmarks[0].kind, LANDMARK_CHURCH);
    ck_assert_int_eq(saved.landscape, LANDSCAPE_FOREST);
    type("uuu");
    save();
    ck_assert(saved.landmarks[0].kind == LANDMARK_CASTLE && saved.landscape == LANDSCAPE_ANY);
}

START_TEST(raising_a_node_makes_a_smooth_hill_and_shows_the_profile)
{
    open_text(SQUARE "node = -30 90\nnode = -30 50\n");
    type("}}}}}}}}}}");
    expect("Height 20 m");
    expect("  20 m #");
    save();
    ck_assert(saved.nodes[5].height > 5 && saved.nodes[5].height < 15);
    ck_assert_double_eq(saved.nodes[2].height, 0);
    type("u");
    ck_assert_ptr_null(strstr(headless_draw(&game), "  0 m _"));
}

START_TEST(a_node_that_is_dropped_across_the_road_makes_a_bridge)
{
    open_text("[road]\nnode = 0 0\nnode = 300 200\nnode = 300 0\nnode = 0 200\n");
    expect("crosses itself");
    type("\rh\r");
    expect("on a bridge");
    expect("Ready");
    type("u");
    expect("crosses itself");
    type("i");
    expect("Ready");
}

START_TEST(a_long_road_is_checked_only_when_the_editing_pauses)
{
    open_text("[road]\nnode = 0 0\nnode = 1500 1000\nnode = 1500 0\nnode = 0 1000\n");
    type("i");
    pass_time(1);
    expect("Ready");
    type("u");
    ck_assert_ptr_null(strstr(headless_draw(&game), "crosses itself near"));
    pass_time(1);
    expect("crosses itself near");
}

START_TEST(a_deck_stays_where_it_is_when_the_road_is_reversed)
{
    open_text(SQUARE);
    type("\tpjjj\r\033d");
    save();
    ck_assert(saved.nodes[2].bridge && !saved.nodes[3].bridge && !saved.nodes[1].bridge);
}

START_TEST(nodes_are_moved_widened_inserted_and_deleted_by_keys)
{
    open_text(SQUARE);
    type("\t\rllll\r]]..");
    expect("Node 2  Width 26 m  Speed 105 km/h");
    type("\t\rjjj\033");
    save();
    ck_assert_double_gt(saved.nodes[1].at.x, 200);
    ck_assert_double_eq(saved.nodes[2].at.y, 150);
    type("uuu");
    expect("Undo: move");
    save();
    ck_assert_double_eq(saved.nodes[1].at.x, 200);
    type("\t2llllllll\r");
    expect("Node 2");
    type("3\r");
    save();
    ck_assert_int_eq(saved.node_count, 5);
    ck_assert_double_eq(saved.nodes[1].at.x, 200);
    type("xd");
    save();
    ck_assert_int_eq(saved.node_count, 4);
    ck_assert_double_eq(saved.nodes[1].at.x, 0);
    headless_stop(&game);
}
END_TEST

START_TEST(the_mouse_alone_draws_and_furnishes_a_circuit)
{
    open_editor("./t.track");
    click(28, 5);
    click(66, 5);
    click(66, 16);
    click(28, 16);
    click(28, 5);
    expect("Ready");
    drag(66, 16, 70, 16);
    headless_click(&game, "Surface", 0);
    click(40, 8);
    click(52, 8);
    click(46, 12);
    click(46, 12);
    headless_click(&game, "Mover", 0);
    drag(56, 9, 56, 13);
    headless_click(&game, "Select", 0);
    drag(46, 9, 44, 9);
    headless_click(&game, "Save", 0);
    read_saved("./t.track");
    ck_assert_int_eq(saved.node_count, 5);
    ck_assert_double_lt(saved.nodes[4].at.x, saved.nodes[0].at.x);
    ck_assert_double_lt(saved.nodes[0].at.x, saved.nodes[1].at.x);
    ck_assert_double_lt(saved.nodes[1].at.x, saved.nodes[2].at.x);
    ck_assert_int_eq(saved.shapes[0].point_count, 3);
    ck_assert_int_eq(saved.shapes[0].surface, SURFACE_SAND);
    ck_assert_double_gt(saved.movers[0].to.y, saved.movers[0].from.y);
    mouse(KEY_PRESS, CODE_MOUSE_RIGHT, 56, 13);
    save();
    ck_assert_int_eq(saved.mover_count, 0);
    headless_stop(&game);
}
END_TEST

START_TEST(a_tile_track_is_drawn_in_one_stroke_and_saved_under_a_safe_name)
{
    open_editor(NULL);
    type("j\r\rllllljjjhhhhhkkk");
    expect("Ready");
    type("s../My $Ring!\r");
    read_saved(DATA "tracks/my-ring.track");
    ck_assert_str_eq(saved.title, "../My $Ring!");
    ck_assert_int_eq(saved.tile_count, 16);
    headless_stop(&game);
}
END_TEST

START_TEST(a_walled_in_hunter_is_a_fault_until_the_wall_is_undone)
{
    open_editor(NULL);
    type("jj\r4kkkkkkkkkk\rjjjjjjjjjjjjjjjjjjjj\r\033");
    pass_time(1);
    expect("cannot reach the player");
    type("u");
    expect("needs at least 2 points");
    type("ukkkkkkkkkk0\r3llll\r");
    pass_time(1);
    expect("Hunters arrive in");
    type("s\r");
    read_saved(DATA "tracks/my-arena.track");
    ck_assert_int_eq(saved.hunter_count, 2);
    headless_stop(&game);
}
END_TEST

START_TEST(a_track_that_does_not_build_opens_with_its_fault_marked)
{
    open_text("[road]\nnode = 0 0\nnode = 200 150\nnode = 200 0\nnode = 0 150\n");
    expect("crosses itself");
    expect(">>!<<");
    type("t");
    expect("cannot be driven yet");
    headless_stop(&game);
}
END_TEST

START_TEST(numbers_that_no_track_could_have_can_still_be_seen_and_mended)
{
    open_text("[road]\nnode = 0 0 1e300 -5\nnode = 200 0 -1e300\nnode = 200 150 20\n");
    expect("too wide");
    type("[.\t]");
    save();
    ck_assert_double_eq(saved.nodes[0].width, ROAD_MAX_WIDTH_M);
    ck_assert_double_eq(saved.nodes[1].width, ROAD_MIN_WIDTH_M);
    headless_stop(&game);
    open_text("[tiles]\norigin = 401 0\nrow = \"->-\"\n");
    type("\rhhh");
    expect("no more tiles");
    headless_stop(&game);
}
END_TEST

START_TEST(properties_are_stepped_and_typed)
{
    open_text(SQUARE);
    type("p");
    headless_go_to(&game, "About");
    type("\rFour bends.\rjlljl");
    headless_go_to(&game, "Run-off");
    type("\r900\r\033");
    save();
    ck_assert_str_eq(saved.about, "Four bends.");
    ck_assert_int_eq(saved.laps, 2);
    ck_assert_double_eq(saved.nodes[3].width, 23);
    ck_assert_double_eq(saved.runoff, ROAD_MAX_RUNOFF_M);
    headless_stop(&game);
}
END_TEST

START_TEST(gains_are_tuned_while_a_rival_laps_and_nothing_is_recorded)
{
    open_text(SQUARE);
    type("wl");
    ck_assert_ptr_null(strstr(headless_draw(&game), "kp"));
    type("\rlljjh");
    expect("no lap yet");
    pass_time(35);
    expect("laps ");
    type("w");
    save();
    ck_assert_double_eq(saved.gains.kp, 22);
    ck_assert_double_eq(saved.gains.kd, 2.75);
    type("u");
    save();
    ck_assert(!saved.has_gains);
    headless_stop(&game);
    ck_assert(!file_exists(DATA "records") && !file_exists(DATA "replays") &&
              !file_exists(DATA "ghosts"));
}
END_TEST

START_TEST(a_test_drive_returns_by_the_same_key_with_a_lap_to_copy)
{
    open_text(SQUARE);
    type("t");
    expect("T editor");
    type("tc");
    expect("Drive a whole lap");
    game.app->config.settings.game.autopilot = true;
    type("t");
    pass_time(35);
    type("t");
    expect("C copies its speeds");
    type("c");
    save();
    for (int i = 0; i < saved.node_count; i++)
        ck_assert_double_gt(saved.nodes[i].speed_kmh, NODE_MIN_SPEED_KMH);
    headless_stop(&game);
}
END_TEST

START_TEST(a_test_drive_is_in_the_car_of_the_settings)
{
    static const enum car_kind cars[] = {CAR_AUTO, CAR_CLASSIC, CAR_MUSCLE};
    open_text(SQUARE);
    for (int i = 0; i < COUNT_OF(cars); i++) {
        game.app->config.settings.game.car = cars[i];
        type("t");
        const struct driving_screen *drive = game.app->screens[game.app->screen_count - 1].state;
        ck_assert_int_eq(drive->live.world->rules.models[0], i == 0 ? CAR_DRIFTER : cars[i]);
        type("t");
    }
    headless_stop(&game);
}
END_TEST

START_TEST(a_test_drive_has_the_hills_of_the_settings_and_the_track_stays_flat)
{
    open_text(SQUARE);
    for (enum hills hills = 0; hills < HILLS_CHOICES; hills++) {
        game.app->config.settings.game.hills = hills;
        type("t");
        const struct driving_screen *drive = game.app->screens[game.app->screen_count - 1].state;
        ck_assert_int_eq(track_has_heights(drive->live.world->track), hills == HILLS_ON);
        type("t");
    }
    save();
    ck_assert(!source_has_heights(&saved));
    headless_stop(&game);
}
END_TEST

START_TEST(hills_or_a_reversal_that_cannot_be_had_are_not_dropped_in_silence)
{
    headless_start(&game, false);
    struct error error;
    ck_assert(editor_screen_open_on(
        game.app, &(struct race_setup){.track = "floe", .hills = HILLS_ON}, &error));
    expect("--hills needs a road, and this is an arena");
    pass_time(10);
    ck_assert(editor_screen_open_on(
        game.app, &(struct race_setup){.track = "floe", .reverse = true}, &error));
    expect("--reverse needs a road");
    pass_time(10);
    ck_assert(editor_screen_open_on(
        game.app, &(struct race_setup){.track = "./new.track", .hills = HILLS_ON, .reverse = true},
        &error));
    expect("It has no hills");
    type("s");
    expect("Saved as new.track");
    headless_stop(&game);
}
END_TEST

START_TEST(it_asks_before_it_overwrites_or_discards)
{
    open_text(SQUARE);
    type("]s");
    expect("Overwrite?");
    type("\033q");
    expect("Unsaved work");
    type("\033");
    ck_assert_str_eq(text_file_read("./t.track"), SQUARE);
    save();
    type("]s");
    expect("Saved as");
    text_file_write("./t.track", SQUARE);
    type("]s");
    expect("Overwrite?");
    type("\rOval\r");
    expect("A shipped track has that name");
    type("\033q\t\r");
    ck_assert(game.app->done);
    headless_stop(&game);
    ck_assert_str_eq(text_file_read("./t.track"), SQUARE);
    ck_assert_int_eq(count_files(DATA "unsaved") + count_files(DATA "tracks"), 0);
}
END_TEST

START_TEST(a_save_that_fails_keeps_the_editor_open)
{
    text_file_write(DATA "tracks", "not a folder");
    open_editor("oval");
    type("]q\rMine\r");
    expect("Not saved");
    type("\r");
    expect("unsaved");
    headless_stop(&game);
}
END_TEST

START_TEST(each_ending_keeps_its_own_unsaved_work_until_that_is_saved)
{
    open_text(SQUARE);
    type("]");
    headless_stop(&game);
    open_editor("oval");
    expect("Recover it now?");
    type("\033]");
    headless_stop(&game);
    ck_assert_int_eq(count_files(DATA "unsaved"), 2);
    open_editor(NULL);
    type("\r");
    expect("unsaved");
    headless_stop(&game);
    ck_assert_int_eq(count_files(DATA "unsaved"), 2);
    open_editor("meadow");
    type("\rsKept\r");
    headless_stop(&game);
    ck_assert_int_eq(count_files(DATA "unsaved"), 1);
    read_saved(DATA "tracks/kept.track");
    ck_assert_double_eq(saved.nodes[0].width, saved.nodes[1].width + 2);
}
END_TEST

static void do_anything(struct rng *rng)
{
    static const char keys[] = "\r\r\r\r\rhhhjjjkkklll1234567890xuuyd[],.\t+-fe";
    static const uint32_t buttons[] = {CODE_MOUSE_LEFT, CODE_MOUSE_LEFT, CODE_MOUSE_MIDDLE,
                                       CODE_MOUSE_RIGHT};
    if (rng_chance(rng, 0.7)) {
        type((char[]){keys[rng_below(rng, (int)sizeof keys - 1)], '\0'});
        return;
    }
    const enum key_action action = (enum key_action)rng_below(rng, KEY_MOTION + 1);
    const uint32_t button = buttons[rng_below(rng, COUNT_OF(buttons))];
    const int x = 16 + rng_below(rng, 44);
    mouse(action, button, x, rng_below(rng, 18));
}

START_TEST(whatever_is_pressed_undo_leads_back_to_the_track_as_opened)
{
    static const char *const tracks[] = {"oval", "castle", "pinball"};
    enum { PRESSES = 500 };
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        struct rng rng = rng_make((uint64_t)i, 0);
        open_editor(tracks[i]);
        game.terminal.width = APP_MIN_WIDTH;
        game.terminal.height = APP_MIN_HEIGHT;
        for (int press = 0; press < PRESSES; press++)
            do_anything(&rng);
        type("1");
        expect("unsaved");
        for (int press = 0; press < PRESSES && !strstr(headless_draw(&game), "Undo: nothing");
             press++)
            type("u");
        type("q");
        ck_assert(game.app->done);
        headless_stop(&game);
    }
}
END_TEST

START_TEST(an_undo_keeps_the_landscape)
{
    open_text("[track]\nlandscape = desert\n" SQUARE);
    type("du");
    save();
    ck_assert_int_eq(saved.landscape, LANDSCAPE_DESERT);
    headless_stop(&game);
}
END_TEST

START_TEST(work_is_written_for_recovery_as_it_goes_on_and_no_other_editor_offers_it)
{
    open_text("; Mine.\n" SQUARE);
    for (int i = 0; i < 2; i++) {
        type("]");
        pass_time(1.5);
        ck_assert_int_eq(count_files(DATA "unsaved"), 1);
    }
    editor_screen_open(game.app);
    ck_assert_ptr_null(strstr(headless_draw(&game), "Recover"));
    type("\033uu");
    pass_time(1.5);
    ck_assert_int_eq(count_files(DATA "unsaved"), 0);
    type("]");
    save();
    ck_assert_contains(text_file_read("./t.track"), "; Mine.\n[track]");
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        raising_a_node_makes_a_smooth_hill_and_shows_the_profile,
        a_node_that_is_dropped_across_the_road_makes_a_bridge,
        a_long_road_is_checked_only_when_the_editing_pauses,
        a_deck_stays_where_it_is_when_the_road_is_reversed,
        a_landmark_and_the_landscape_are_chosen_by_keys,
        nodes_are_moved_widened_inserted_and_deleted_by_keys,
        the_mouse_alone_draws_and_furnishes_a_circuit,
        a_tile_track_is_drawn_in_one_stroke_and_saved_under_a_safe_name,
        a_walled_in_hunter_is_a_fault_until_the_wall_is_undone,
        a_track_that_does_not_build_opens_with_its_fault_marked,
        numbers_that_no_track_could_have_can_still_be_seen_and_mended,
        properties_are_stepped_and_typed,
        gains_are_tuned_while_a_rival_laps_and_nothing_is_recorded,
        a_test_drive_returns_by_the_same_key_with_a_lap_to_copy,
        a_test_drive_is_in_the_car_of_the_settings, it_asks_before_it_overwrites_or_discards,
        a_test_drive_has_the_hills_of_the_settings_and_the_track_stays_flat,
        hills_or_a_reversal_that_cannot_be_had_are_not_dropped_in_silence,
        a_save_that_fails_keeps_the_editor_open,
        each_ending_keeps_its_own_unsaved_work_until_that_is_saved,
        whatever_is_pressed_undo_leads_back_to_the_track_as_opened, an_undo_keeps_the_landscape,
        work_is_written_for_recovery_as_it_goes_on_and_no_other_editor_offers_it);
}
