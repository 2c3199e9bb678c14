/* Random input through every screen. It finds the most under the sanitizers. DRIFTTY_MONKEY_SEED
 * starts it elsewhere, and DRIFTTY_MONKEY_ROUNDS makes it go on for longer; past a few minutes, set
 * CK_TIMEOUT_MULTIPLIER too. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "audio/device.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/menus/title_screen.h"
#include "driftty/os/clock.h"
#include "driftty/os/file.h"
#include "menus/screens.h"
#include "support/monkey.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/visitors.h"

#define CONFIG ".config/driftty/config.ini"
#define DATA ".local/share/driftty/"
#define FIXTURES TEST_SOURCE_DIR "/tests/fixtures/"
#define START_S 1e9

enum { ROUTE_STEPS = 7, MOST_SCREENS = 64, GESTURES = 120, PAD_ODDS = 60 };

/* These stand in for os/clock.c, so that the time, new tracks and the daily one never vary.
 */
static struct rng fresh_seeds;

double clock_now(void)
{
    return START_S;
}

double clock_cpu(void)
{
    return 0;
}

bool clock_wait_to_retry(double deadline)
{
    (void)deadline;
    return false;
}

struct clock_date clock_today(void)
{
    return (struct clock_date){"2026-01-01"};
}

uint64_t clock_fresh_seed(void)
{
    return (uint64_t)rng_below(&fresh_seeds, INT_MAX);
}

/* The monkey may switch sound and gamepads on. These stand in for the machine's own. */
const bool device_supported = false;

const char *audio_library_version(void)
{
    return NULL;
}

bool device_play(const struct audio_options *options, struct sound_queue *queue,
                 device_report *report, void *owner)
{
    (void)options, (void)queue, (void)report, (void)owner;
    return false;
}

struct gamepads {
    struct rng rng;
};

static struct gamepads restless_pads;

struct gamepads *gamepads_new(void)
{
    return &restless_pads;
}

void gamepads_free(struct gamepads *gamepads)
{
    (void)gamepads;
}

void gamepads_poll(struct gamepads *gamepads, double now, struct pad_state pads[PADS])
{
    (void)now;
    struct rng *rng = &gamepads->rng;
    for (struct pad_state *pad = pads; pad < pads + PADS; pad++) {
        *pad = (struct pad_state){.connected = pad->connected != !rng_below(rng, 4 * PAD_ODDS)};
        if (!pad->connected || rng_below(rng, PAD_ODDS))
            continue;
        pad->down = pad->pressed = 1U << rng_below(rng, PAD_BUTTONS);
        const int axis = rng_below(rng, PAD_AXES);
        pad->axes[axis] = rng_between(rng, axis < PAD_LEFT_TRIGGER ? -1 : 0, 1);
    }
}

double gamepads_deadline(const struct gamepads *gamepads)
{
    (void)gamepads;
    return TERM_FOREVER;
}

struct gamepad_status gamepads_status(const struct gamepads *gamepads)
{
    (void)gamepads;
    return (struct gamepad_status){"a restless pad"};
}

/* The monkey is let loose at the end of each of these ways from the title. A step is a row to
 * choose, or keys to type, or a race to wait out. */
#define ROW(label) ">" label
#define MORE(label) ROW("More"), ROW(label)
#define TO_THE_END "..."
#define AS_A_NEWCOMER "!"
#define AS_A_CHAMPION "#"
#define WITH_A_KEY "@" /* in an arcade; it must be the first step */

static const struct route {
    const char *steps[ROUTE_STEPS];
    const char *shows;
    bool host_only; /* then a kiosk must never show those words */
} routes[] = {
    {{""}, "Career", false},
    {{AS_A_NEWCOMER, "\r"}, "I see boxes", false},
    {{"?"}, "How to play", false},
    {{ROW("Race online")}, "Make a room", false},
    {{ROW("Race online"), "\r"}, "Race now", false},
    {{ROW("Race online"), "\rt"}, "Say:", false},
    {{ROW("Race online"), "\rp"}, "practice", false},
    {{ROW("Race online"), "\r\r"}, "LAP 1/1", false},
    {{ROW("Race online"), "\r\r", TO_THE_END}, "To the lobby", false},
    {{ROW("Race online"), "\rn"}, "Put it on the ballot", false},
    {{ROW("Race online"), "\r", ROW("Players and votes")}, "Only watch", false},
    {{ROW("Race online"), "\r\r", TO_THE_END, "\r", ROW("Players and votes"), "\r", TO_THE_END},
     "Podium",
     false},
    {{ROW("Daily")}, "The same for everyone", false},
    {{ROW("Career")}, "Rookie", false},
    {{ROW("Career"), "\r"}, "press now", false},
    {{ROW("Career"), "\rp"}, "Back to the career", false},
    {{AS_A_CHAMPION, ROW("Career"), "e"}, "C H A M P I O N", false},
    {{ROW("Race"), MORE("Seed")}, "cancel", false},
    {{MORE("Garage")}, "Top speed", false},
    {{MORE("Tracks")}, "Harbour", false},
    {{ROW("Race"), "\t\r"}, "LAP 1/", false},
    {{ROW("Race"), ROW("Players"), ROW("Start")}, "1/1", false},
    {{ROW("Race"), "\t\t\t\t\r"}, "WAVE", false},
    {{ROW("Race"), "\rp"}, "Resume", false},
    {{ROW("Race"), "\rp", ROW("Settings"), ROW("Items"), "q"}, "Restart now", false},
    {{ROW("Race"), "\t\t\r", TO_THE_END}, "Watch", false},
    {{ROW("Race"), "\t\t\t\r", TO_THE_END}, "Standings", false},
    {{ROW("Race"), "\r", TO_THE_END}, "Save replay", true},
    {{MORE("Replays")}, "Replays", false},
    {{MORE("Replays"), "x"}, "Delete replay", true},
    {{MORE("Replays"), "\r"}, "REPLAY", false},
    {{ROW("Records")}, "17.85", false},
    {{ROW("Records"), "/"}, "Search", false},
    {{WITH_A_KEY, ROW("Leaderboards")}, "You are 1st", false},
    {{WITH_A_KEY, MORE("Account")}, "Forget me", false},
    {{ROW("Settings"), "\t"}, "Preview", false},
    {{ROW("Settings"), "\t\t", ROW("Brake")}, "Press the new key", false},
    {{ROW("Settings"), "\t\t", ROW("Try the controls")}, "/ Try the controls", false},
    {{ROW("Settings"), "["}, "xterm", false},
    {{MORE("Editor")}, "New circuit", true},
    {{MORE("Editor"), ROW("New circuit")}, "/ Editor", true},
    {{MORE("Editor"), ROW("New tile track")}, "/ Editor", true},
    {{MORE("Editor"), ROW("New arena")}, "/ Editor", true},
    {{MORE("Editor"), ROW("Track from a seed"), "\r?"}, "Commands", true},
    {{MORE("Editor"), ROW("Arena from a seed"), "\r"}, "/ Editor", true},
    {{MORE("Editor"), ROW("Harbour"), "\tp"}, "Properties", true},
    {{MORE("Editor"), ROW("Harbour"), "w\r"}, "Steering gains", true},
    {{MORE("Editor"), ROW("Pinball"), "\txs"}, "Name it", true},
};

struct tour {
    bool kiosk;
    int seed;
    struct screen_kind seen[MOST_SCREENS]; /* those that have had random input */
    int met_count;
};

static void note_screen(struct tour *tour, const struct app *app)
{
    const struct screen_kind *top = app->screens[app->screen_count - 1].kind;
    for (int i = 0; i < tour->met_count; i++)
        if (tour->seen[i].draw == top->draw)
            return;
    ck_assert_int_lt(tour->met_count, MOST_SCREENS);
    tour->seen[tour->met_count++] = *top;
}

static void check_picture(const struct tour *tour, const char *text)
{
    for (const char *rest = text; *rest;) {
        const uint32_t glyph = text_next(&rest);
        ck_require(glyph == '\n' || text_char_width(glyph) >= 0, "seed %d shows U+%04X:\n%.3000s",
                   tour->seed, glyph, text);
    }
    if (!tour->kiosk)
        return;
    bool too_much = strstr(text, "~/.local") || strstr(text, "~/.config") || strstr(text, "/tmp/");
    for (int i = 0; i < COUNT_OF(routes); i++)
        too_much |= routes[i].host_only && strstr(text, routes[i].shows);
    ck_require(!too_much, "seed %d shows a visitor too much:\n%.3000s", tour->seed, text);
}

static void wait_out_the_race(struct app *app)
{
    const struct screen_kind race = *app->screens[app->screen_count - 1].kind;
    app->config.settings.game.autopilot = true;
    for (int half_seconds = 0;
         app->screens[app->screen_count - 1].kind->draw == race.draw && half_seconds < 1000;
         half_seconds++)
        app_update(app, app->now + 0.5);
    app->config.settings.game.autopilot = false;
}

static void come_with_a_key(struct app *app)
{
    static struct visit visit;
    visitors_add_lap(clock_today().text, visitors_add("a key", "Ann"), 20);
    visit_identify(&visit, "a key");
    app->profile.visit = &visit;
    profile_use_visitor_files(&app->profile, &app->config);
}

/* The autopilot would not wait in a lobby. */
static void follow(const struct route *route, struct headless *game)
{
    const bool autopilot = game->app->config.settings.game.autopilot;
    game->app->config.settings.game.autopilot = false;
    const bool has_key = strcmp(route->steps[0], WITH_A_KEY) == 0;
    if (has_key)
        come_with_a_key(game->app);
    title_screen_open(game->app);
    for (int i = has_key; i < ROUTE_STEPS && route->steps[i]; i++) {
        const char *step = route->steps[i];
        if (step[0] == '>') {
            headless_go_to(game, step + 1);
            headless_press(game, CODE_ENTER);
        } else if (strcmp(step, AS_A_NEWCOMER) == 0) {
            headless_unchoose_picture(game);
            game->app->config.stored[setting_find("display.style") - setting_table] = false;
        } else if (strcmp(step, AS_A_CHAMPION) == 0) {
            career_progress_load(game->app)->cups[CAREER_CUPS - 1].trophy = MEDAL_GOLD;
        } else if (strcmp(step, TO_THE_END) == 0) {
            wait_out_the_race(game->app);
        } else {
            headless_type(game, step);
        }
    }
    ck_assert_contains(headless_draw(game), route->shows);
    game->app->config.settings.game.autopilot = autopilot;
}

static void copy_fixture(const char *name, const char *to)
{
    struct buffer bytes = {0};
    ck_require(file_read(name, 1 << 20, &bytes, NULL) &&
                   file_save_with_folders(to, bytes.data, bytes.size, NULL),
               "cannot copy %s", name);
    buffer_free(&bytes);
}

/* Each visit has a home of its own, so that its seed alone repeats it. */
static void populate_home(const struct tour *tour)
{
    char name[32];
    snprintf(name, sizeof name, "%d", tour->seed);
    const struct path home = paths_join(getenv("XDG_CONFIG_DIRS"), name);
    ck_assert(paths_make_folder(home.text, NULL) && chdir(home.text) == 0);
    setenv("HOME", home.text, 1);
    copy_fixture(FIXTURES "format1.records", DATA "records/0000000000000001.records");
    copy_fixture(FIXTURES "format1.replay", DATA "replays/last.replay");
    copy_fixture(FIXTURES "format1-pursuit.replay", DATA "replays/pursuit.replay");
    copy_fixture(FIXTURES "format1.ghost", DATA "replays/broken.replay");
    copy_fixture(FIXTURES "format1.track", DATA "tracks/own.track");
    copy_fixture(FIXTURES "config.ini", DATA "tracks/broken.track");
}

/* Races are short, so that some are finished. */
static void choose_settings(struct rng *rng, struct buffer *config)
{
    buffer_add_text(config, "[game]\nname =\nwidth = 3\nheight = 3\ntile_size = 15\nlaps = 1\n");
    buffer_printf(config, "seed = %d\n", rng_below(rng, 1000));
    buffer_printf(config, "autopilot = %d\n", rng_chance(rng, 0.5));
    buffer_printf(config, "items = %d\n", rng_chance(rng, 0.5));
    buffer_printf(config, "[display]\nstyle = %s\n", view_style_names[rng_chance(rng, 0.3)]);
    buffer_printf(config, "[controls]\nsteering = %s\n", steering_names[rng_below(rng, STEERINGS)]);
    text_file_write(CONFIG, config->data);
}

/* Whatever was changed, the next start finds it, with nothing to complain of. */
static void check_saved(const struct tour *tour, const struct config *in_force)
{
    static struct config saved;
    ck_require(config_load(&saved, NULL, NULL) && saved.warnings.count == 0, "seed %d: %s",
               tour->seed, saved.warnings.kept[0].text);
    if (!config_chosen(in_force, "game.difficulty")) /* the set-up screen's easy is not saved */
        saved.settings.game.difficulty = in_force->settings.game.difficulty;
    for (int i = 0; i < setting_count; i++)
        ck_require(in_force->overridden[i] ||
                       setting_same(&setting_table[i], &saved.settings, &in_force->settings),
                   "seed %d: %s is not \"%s\" in:\n%.3000s", tour->seed, setting_table[i].name,
                   setting_format(&setting_table[i], &in_force->settings).text,
                   text_file_read(CONFIG));
}

static void visit(struct tour *tour, const struct route *route)
{
    struct monkey monkey = {.rng = rng_make((uint64_t)tour->seed, tour->kiosk)};
    struct buffer config = {0};
    populate_home(tour);
    choose_settings(&monkey.rng, &config);
    fresh_seeds = monkey.rng;
    headless_start(&monkey.game, tour->kiosk);
    struct app *app = monkey.game.app;
    follow(route, &monkey.game);

    restless_pads.rng = rng_make(rng_next(&monkey.rng), 0);
    app->config.settings.input.gamepad = rng_chance(&monkey.rng, 0.2);
    monkey.game.terminal.utf8 = rng_chance(&monkey.rng, 0.8);
    for (int i = 0; i < GESTURES && !app->done; i++) {
        note_screen(tour, app);
        monkey_act(&monkey);
        check_picture(tour, headless_draw(&monkey.game));
    }
    if (tour->kiosk || app->profile.visit)
        ck_assert_str_eq(text_file_read(CONFIG), config.data);
    else
        check_saved(tour, &app->config);
    headless_stop(&monkey.game);
    buffer_free(&config);
}

static int number_from(const char *variable, int otherwise)
{
    const char *text = getenv(variable);
    int number = otherwise;
    ck_require(!text || (number_parse_int(text, &number) && number >= 0), "%s is not a count",
               variable);
    return number;
}

/* Returns how many kinds of screen it reached. */
static int tour_the_game(bool kiosk)
{
    struct tour tour = {.kiosk = kiosk, .seed = number_from("DRIFTTY_MONKEY_SEED", 0)};
    const int visits = number_from("DRIFTTY_MONKEY_ROUNDS", 1) * COUNT_OF(routes);
    for (int i = 0; i < visits; i++, tour.seed++) {
        const struct route *route = &routes[tour.seed % COUNT_OF(routes)];
        /* After a crash, Check names the last place that was marked. */
        _mark_point("seed", tour.seed);
        if (!(kiosk && route->host_only))
            visit(&tour, route);
    }
    return tour.met_count;
}

START_TEST(no_input_breaks_any_screen)
{
    const int seen = tour_the_game(false);
    const char *defined =
        shell_expect("cat '" TEST_SOURCE_DIR
                     "'/src/*/*.c | grep -cE 'static const struct (screen|driving)_kind '");
    ck_assert_msg(seen == strtol(defined, NULL, 10), "add a route: it met %d screens of %s", seen,
                  defined);
}
END_TEST

START_TEST(no_input_breaks_a_kiosk_or_leads_out_of_it)
{
    tour_the_game(true);
}
END_TEST

int main(void)
{
    return SUITE_RUN(no_input_breaks_any_screen, no_input_breaks_a_kiosk_or_leads_out_of_it);
}
