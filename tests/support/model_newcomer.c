#include "support/model_newcomer.h"

#include "support/model_hands.h"

const char *const newcomer_habit_names[NEWCOMER_HABITS] = {"presses once", "holds",
                                                           "every other bend", "throttle alone"};

struct player {
    struct newcomer newcomer;
    struct hands hands;
    struct corner last, next; /* the bends that it has pressed for, and has yet to */
    double jitter;            /* seconds by which the next press will be late */
    int bends;
};

static void let_go(struct hands *hands)
{
    hands_key(hands, ACTION_LEFT, false);
    hands_key(hands, ACTION_RIGHT, false);
}

static void press_for_next_bend(struct player *player)
{
    struct hands *hands = &player->hands;
    player->last = player->next;
    player->next = corner_after(hands->rig->world.track, player->last.end_gate);
    player->jitter = hands_draw_error(hands, MODEL_JITTER_S);
    player->bends++;
    let_go(hands);
    if (player->newcomer.habit != NEWCOMER_THROTTLE_ONLY &&
        (player->newcomer.habit != NEWCOMER_SKIPS || player->bends % 2))
        hands_key(hands, player->last.side < 0 ? ACTION_LEFT : ACTION_RIGHT, true);
}

static void act(struct player *player, const struct observation *seen)
{
    struct hands *hands = &player->hands;
    if (hands->down_at[ACTION_THROTTLE] == 0) {
        hands_key(hands, ACTION_THROTTLE, true);
        hands_key(hands, ACTION_THROTTLE, false);
    }
    const double lead = player->newcomer.lead - player->jitter;
    if (player->next.side &&
        seen->distance + vec_length(seen->velocity) * lead >= player->next.entry)
        press_for_next_bend(player);
    else if (player->newcomer.habit != NEWCOMER_HOLDS || seen->distance >= player->last.exit)
        let_go(hands);
}

struct newcomer_result newcomer_run(struct newcomer newcomer, const struct track *track,
                                    const struct race_plan *plan,
                                    const struct model_watcher *watcher)
{
    struct model_habit habit = {.terminal = RIG_XTERM};
    habit.terminal.lag = MODEL_LAG_S;
    struct rig *rig = rig_race(track, plan, STEERING_GUIDED, habit.terminal);
    struct player player = {newcomer, hands_make(&habit, rig, 0, plan->rules.seed),
                            .next = corner_after(track, rig->world.progress[0].gate)};
    struct model_result result = {0};
    while (!model_result_is_final(rig)) {
        struct observation seen;
        if (hands_observe(&player.hands, &seen))
            act(&player, &seen);
        model_result_step(&result, rig, watcher);
    }
    rig_free(rig);
    return (struct newcomer_result){result, player.bends};
}
