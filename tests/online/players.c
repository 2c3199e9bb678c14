#include "online/players.h"

#include "driftty/base/text.h"
#include "driftty/menus/title_screen.h"
#include "driftty/screens/driving_screen.h"
#include "support/quick_race.h"

struct headless games[PLAYERS];
struct headless *const ann = &games[0], *const bob = &games[1], *const cy = &games[2];
double now;

void run(double seconds)
{
    now = real_max(now, clock_now());
    for (const double end = now + seconds; now < end;) {
        now += STEP_S;
        for (struct headless *game = games; game < games + PLAYERS; game++)
            if (game->app && !game->app->done)
                app_update(game->app, now);
    }
}

bool shows(struct headless *game, const char *text)
{
    return strstr(headless_draw(game), text) != NULL;
}

void wait_for(struct headless *game, const char *text)
{
    for (const double start = now; !shows(game, text); run(0.25))
        ck_require(now < start + LONGEST_WAIT_S, "no \"%s\" in:\n%.3000s", text, game->text.data);
}

void type(struct headless *game, const char *keys)
{
    while (app_guards_keys(game->app))
        run(STEP_S);
    headless_type(game, keys);
    run(0.2);
}

void log_in(struct headless *game, const char *name)
{
    quick_race_configure();
    headless_start(game, false);
    text_copy(game->app->config.settings.game.names[0], NAME_SIZE, name);
    title_screen_open(game->app);
    run(STEP_S);
}

void log_out(struct headless *game)
{
    headless_stop(game);
    game->app = NULL;
}

void log_all_out(void)
{
    for (struct headless *game = games; game < games + PLAYERS; game++)
        if (game->app)
            log_out(game);
}

void join(struct headless *game, const char *name)
{
    log_in(game, name);
    headless_go_to(game, "Race online");
    type(game, "\r\r");
}

struct join_request request_of(struct headless *game, enum mode mode)
{
    const struct settings *settings = &game->app->config.settings;
    struct join_request request = {.room = ROOM_DEFAULT_NAME,
                                   .setup = race_setup_make_for_menu(settings, 1)};
    request.setup.plan.rules.mode = mode;
    lobby_screen_fill_request(&request, settings);
    return request;
}

void join_with(struct headless *game, struct join_request request,
               struct membership_options options)
{
    options.open_proposal = proposal_screen_open;
    lobby_screen_join(game->app, &(struct net_address){0}, &request, options);
    run(0.2);
}

const struct live_race *live_race_of(const struct headless *game)
{
    const struct driving_screen *screen = game->app->screens[game->app->screen_count - 1].state;
    return &screen->live;
}
