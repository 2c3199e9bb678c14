#include "driftty/career/career.h"

/* The first is the one to beat. */
#define FIELD(...)                                            \
    {                                                         \
        CAREER_CARS - 1, {__VA_ARGS__}, .has_top_rival = true \
    }

/* clang-format off */
const struct career_cup career_cups[CAREER_CUPS] = {
    {"rookie", "Rookie Cup", DIFFICULTY_EASY, {"oval", "meadow", "block", "harbour", "serpent"},
     FIELD(RIVAL_OGRE, RIVAL_TURTLE, RIVAL_LUCKY, RIVAL_COMET, RIVAL_GRANNY)},
    {"touring", "Touring Cup", DIFFICULTY_NORMAL, {"clover", "castle", "icelake", "dunes", "yard"},
     FIELD(RIVAL_BARON, RIVAL_PIRATE, RIVAL_SNAKE, RIVAL_TURTLE, RIVAL_YETI)},
    {"pro", "Pro Cup", DIFFICULTY_HARD, {"orchard", "airfield", "hairpins", "islands", "spiral"},
     FIELD(RIVAL_VIXEN, RIVAL_ACE, RIVAL_OGRE, RIVAL_LUCKY, RIVAL_PIRATE)},
    {"masters", "Masters Cup", DIFFICULTY_EXPERT, {"rink", "foundry", "canyon", "oldtown", "grandprix"},
     FIELD(RIVAL_RHINO, RIVAL_ACE, RIVAL_BARON, RIVAL_VIXEN, RIVAL_SNAKE)},
    {"hills", "Hills Cup", DIFFICULTY_HARD, {"eight", "viaduct", "corkscrew", "summit", "flyover"},
     FIELD(RIVAL_YETI, RIVAL_COMET, RIVAL_BARON, RIVAL_GRANNY, RIVAL_LUCKY)},
};
/* clang-format on */

struct goal career_cup_goal(const struct career *career, int cup)
{
    return (struct goal){GOAL_CUP, cup, career->cups[cup].standings.rounds};
}

struct goal career_medal_goal(int cup, int round)
{
    return (struct goal){round < CUP_ROUNDS ? GOAL_MEDAL : GOAL_CONTEST, cup, round};
}

const struct contest *career_contest(struct goal goal)
{
    return goal.kind == GOAL_CONTEST
               ? &contests[goal.index * CUP_CONTESTS + goal.round - CUP_ROUNDS]
               : NULL;
}

const char *career_track(struct goal goal)
{
    const struct contest *contest = career_contest(goal);
    return contest ? contest->track : career_cups[goal.index].tracks[goal.round];
}

int career_count_medals(const struct career *career, enum medal medal)
{
    int count = 0;
    for (int cup = 0; cup < CAREER_CUPS; cup++)
        for (int round = 0; round < CUP_MEDALS; round++)
            count += career->cups[cup].medals[round] == medal;
    return count;
}

bool career_has_won_every_cup(const struct career *career)
{
    for (int cup = 0; cup < CAREER_CUPS; cup++)
        if (career->cups[cup].trophy != MEDAL_GOLD)
            return false;
    return true;
}

/* The first trophy or medal that is less than this one, from the first cup on. */
static bool find_less_than(const struct career *career, enum medal wanted, struct goal *goal)
{
    for (int cup = 0; cup < CAREER_CUPS; cup++) {
        *goal = career_cup_goal(career, cup);
        if (career->cups[cup].trophy < wanted)
            return true;
        for (int round = CUP_ROUNDS; round < CUP_MEDALS; round++) {
            *goal = career_medal_goal(cup, round);
            if (career->cups[cup].medals[round] < wanted)
                return true;
        }
    }
    for (int track = 0; track < CAREER_CUPS * CUP_ROUNDS; track++) {
        *goal = career_medal_goal(track / CUP_ROUNDS, track % CUP_ROUNDS);
        if (career->cups[goal->index].medals[goal->round] < wanted)
            return true;
    }
    return false;
}

struct goal career_next_goal(const struct career *career)
{
    for (int cup = 0; cup < CAREER_CUPS; cup++)
        if (career->cups[cup].standings.rounds > 0)
            return career_cup_goal(career, cup);
    for (int lesson = 0; lesson < LESSONS; lesson++)
        if (career->lessons[lesson] == LESSON_OPEN)
            return (struct goal){GOAL_LESSON, lesson, 0};
    struct goal goal;
    for (int wanted = MEDAL_BRONZE; wanted < MEDALS; wanted++)
        if (find_less_than(career, (enum medal)wanted, &goal))
            return goal;
    return career_cup_goal(career, CAREER_CUPS - 1);
}

struct race_setup career_setup(const struct career *career, struct goal goal, enum car_kind car)
{
    if (goal.kind == GOAL_CONTEST)
        return contest_setup(career_contest(goal), race_setup_fresh_seed());
    const struct career_cup *cup = &career_cups[goal.index];
    const bool in_cup = goal.kind == GOAL_CUP;
    struct race_setup setup = {
        .plan.rules = {.mode = in_cup ? MODE_CUP : MODE_TRIAL,
                       .cars = CAREER_CARS,
                       .players = 1,
                       .seed = race_setup_fresh_seed()},
        .plan.difficulty = cup->difficulty,
        .round = in_cup ? goal.round : 0,
        .fixed_terms = true,
    };
    rules_set_car(&setup.plan.rules, setup.round > 0 ? career->cups[goal.index].car : car);
    if (setup.round == 0 || career->cups[goal.index].has_own_field)
        setup.plan.rules.field = cup->field;
    text_copy(setup.track, sizeof setup.track, cup->tracks[goal.round]);
    return setup;
}

static void keep_better(enum medal *medal, enum medal other)
{
    *medal = other > *medal ? other : *medal;
}

void career_restart_cup(struct career *career, int cup)
{
    career->cups[cup].standings = (struct cup){0};
    career->cups[cup].changes++;
}

bool career_add_race(struct career *career, struct goal goal, const struct race_session *session)
{
    const struct race *race = session->race;
    if (race->assisted)
        return false;
    struct cup_progress *progress = &career->cups[goal.index];
    const enum car_kind car = race->plan.rules.models[0];
    const double lap = laps_best_time(&race->world.progress[0]);
    if (goal.kind == GOAL_CONTEST) {
        keep_better(&progress->medals[goal.round],
                    targets_award(session->setup.targets, &race->world));
    } else if (lap > 0 && progress->medals[goal.round] < MEDAL_GOLD) {
        const struct targets medals = medals_for_track(&session->track, car);
        keep_better(&progress->medals[goal.round], medals_award(&medals, lap));
    }
    if (goal.kind != GOAL_CUP || session->cup.rounds == goal.round)
        return false;
    progress->standings = session->cup;
    progress->car = car;
    progress->has_own_field = race->plan.rules.field.count > 0;
    progress->changes++;
    if (session->cup.rounds < CUP_ROUNDS)
        return false;
    const enum medal before = progress->trophy,
                     trophy = medals_for_place(cup_place(&session->cup, 0));
    keep_better(&progress->trophy, trophy);
    career_restart_cup(career, goal.index);
    return trophy == MEDAL_GOLD && (goal.index == CAREER_CUPS - 1 ||
                                    (before != MEDAL_GOLD && career_has_won_every_cup(career)));
}

void career_set_lesson(struct career *career, enum lesson_kind lesson, enum lesson_state state)
{
    if (state > career->lessons[lesson])
        career->lessons[lesson] = state;
}

static void merge_cup(struct cup_progress *progress, const struct cup_progress *other)
{
    const struct cup_progress older = other->changes > progress->changes ? *progress : *other;
    if (other->changes > progress->changes)
        *progress = *other;
    keep_better(&progress->trophy, older.trophy);
    for (int round = 0; round < CUP_MEDALS; round++)
        keep_better(&progress->medals[round], older.medals[round]);
}

void career_merge(struct career *career, const struct career *other)
{
    for (int lesson = 0; lesson < LESSONS; lesson++)
        career_set_lesson(career, (enum lesson_kind)lesson, other->lessons[lesson]);
    for (int cup = 0; cup < CAREER_CUPS; cup++)
        merge_cup(&career->cups[cup], &other->cups[cup]);
    if (other->look_changes > career->look_changes) {
        career->look = other->look;
        career->look_changes = other->look_changes;
    }
    daily_merge(&career->daily, &other->daily);
}

const int career_paint_medals[CAR_PAINTS] = {0, 2, 6, 12, 20, 30, 42, 56, 72, 90};

int career_medal_total(const struct career *career)
{
    int count = 0;
    for (int cup = 0; cup < CAREER_CUPS; cup++) {
        count += (int)career->cups[cup].trophy;
        for (int round = 0; round < CUP_MEDALS; round++)
            count += (int)career->cups[cup].medals[round];
    }
    return count;
}

int career_lowest_number(const struct career *career)
{
    return int_max(CAR_MAX_NUMBER + 1 - career_medal_total(career), 1);
}

struct car_look career_look(const struct career *career)
{
    struct car_look look = career->look;
    if (career_medal_total(career) < career_paint_medals[look.paint])
        look.paint = 0;
    if (look.number < career_lowest_number(career))
        look.number = 0;
    return look;
}
