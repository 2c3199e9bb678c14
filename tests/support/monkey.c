#include "support/monkey.h"

#include "driftty/base/text.h"

#define FRAME_S (1.0 / 30)
/* Any longer between two updates, and a race pauses. */
#define LONG_STEP_S 0.9

enum { LONGEST_RUN = 16, LONGEST_TEXT = 70, WIDEST = 170, TALLEST = 55, LONGEST_WAIT_STEPS = 20 };

static int random_below(struct monkey *monkey, int count)
{
    return rng_below(&monkey->rng, count);
}

#define PICK(monkey, choices) ((choices)[random_below(monkey, COUNT_OF(choices))])

static void pass_time(struct monkey *monkey, double seconds)
{
    struct app *app = monkey->game.app;
    if (!app->done)
        app_update(app, app->now + seconds);
}

static void emit(struct monkey *monkey, struct key_event event)
{
    app_key(monkey->game.app, &event);
    pass_time(monkey, random_below(monkey, 2) * FRAME_S);
}

static struct key_event key_of(uint32_t character)
{
    const bool types = character < CODE_UP && character != '/' && text_char_width(character) >= 0;
    return (struct key_event){.code = key_code_of(character), .text = types ? character : 0};
}

static void press(struct monkey *monkey, uint32_t character)
{
    struct key_event event = key_of(character);
    emit(monkey, event);
    event.action = KEY_RELEASE;
    if (monkey->game.terminal.keyboard != TERM_KEYBOARD_PLAIN && random_below(monkey, 8))
        emit(monkey, event);
}

static uint32_t any_character(struct monkey *monkey)
{
    /* Accented, Cyrillic, wide, an emoji, a combining mark, and what INI and printf care about. */
    static const uint32_t odd[] = {0xe9, 0x446, 0x65e5, 0x1f697, 0x301, '"', ';', '%', '\\', ' '};
    return random_below(monkey, 4) ? ' ' + (uint32_t)random_below(monkey, '~' - ' ' + 1)
                                   : PICK(monkey, odd);
}

static void press_menu_key(struct monkey *monkey)
{
    static const uint32_t codes[] = {CODE_ENTER, CODE_ENTER, CODE_ESCAPE, CODE_TAB,  CODE_SPACE,
                                     '?',        CODE_UP,    CODE_DOWN,   CODE_LEFT, CODE_RIGHT};
    press(monkey, PICK(monkey, codes));
}

static void press_shortcut(struct monkey *monkey)
{
    static const char keys[] = "abcdefghijklmnopqrstuvwxyz0123456789+-[],.";
    press(monkey, (uint32_t)keys[random_below(monkey, COUNT_OF(keys) - 1)]);
}

static void send_any_key(struct monkey *monkey)
{
    const uint32_t special = CODE_UP + (uint32_t)random_below(monkey, CODE_ALT - CODE_UP + 1);
    const uint32_t character = random_below(monkey, 6) ? any_character(monkey) : CODE_BACKSPACE;
    struct key_event event = key_of(random_below(monkey, 2) ? special : character);
    if (!random_below(monkey, 3))
        event.action = random_below(monkey, 2) ? KEY_REPEAT : KEY_RELEASE;
    if (!random_below(monkey, 3))
        event.modifiers = 1U << random_below(monkey, 4);
    if (event.modifiers & (MODIFIER_CONTROL | MODIFIER_ALT))
        event.text = 0;
    emit(monkey, event);
}

/* Single keys would seldom get far down a list. */
static void run_and_choose(struct monkey *monkey)
{
    static const uint32_t codes[] = {CODE_DOWN, CODE_DOWN,  CODE_UP,
                                     CODE_LEFT, CODE_RIGHT, CODE_TAB};
    const uint32_t code = PICK(monkey, codes);
    for (int left = random_below(monkey, LONGEST_RUN); left > 0; left--)
        press(monkey, code);
    if (random_below(monkey, 4))
        press(monkey, CODE_ENTER);
}

static void type_or_paste(struct monkey *monkey)
{
    const bool pasted = random_below(monkey, 3);
    for (int left = random_below(monkey, pasted ? LONGEST_TEXT : LONGEST_RUN); left > 0; left--) {
        const struct key_event key = key_of(any_character(monkey));
        if (!pasted)
            emit(monkey, key);
        else if (key.text)
            emit(monkey, (struct key_event){.kind = KEY_KIND_PASTE, .text = key.text});
    }
}

/* A little past the edge too, as when a window has just shrunk. */
static void point(struct monkey *monkey, struct key_event *event)
{
    event->x = random_below(monkey, monkey->game.terminal.width + 2);
    event->y = random_below(monkey, monkey->game.terminal.height + 2);
}

static void use_mouse(struct monkey *monkey)
{
    static const uint32_t buttons[] = {CODE_MOUSE_LEFT,   CODE_MOUSE_LEFT,  CODE_MOUSE_LEFT,
                                       CODE_MOUSE_MIDDLE, CODE_MOUSE_RIGHT, CODE_WHEEL_UP,
                                       CODE_WHEEL_DOWN,   CODE_NONE};
    struct key_event event = {.kind = KEY_KIND_MOUSE, .code = PICK(monkey, buttons)};
    event.action = event.code == CODE_NONE ? KEY_MOTION : KEY_PRESS;
    point(monkey, &event);
    emit(monkey, event);
    if (event.code == CODE_NONE || event.code >= CODE_WHEEL_UP)
        return;
    event.action = KEY_MOTION;
    while (!random_below(monkey, 3)) {
        point(monkey, &event);
        emit(monkey, event);
    }
    event.action = KEY_RELEASE;
    if (random_below(monkey, 8))
        emit(monkey, event);
}

static void change_focus(struct monkey *monkey)
{
    emit(monkey, (struct key_event){.kind = random_below(monkey, 2) ? KEY_KIND_FOCUS_OUT
                                                                    : KEY_KIND_FOCUS_IN});
}

/* Layouts are tightest at the smallest size that plays. */
static void resize(struct monkey *monkey)
{
    struct term_status *terminal = &monkey->game.terminal;
    const int spread = random_below(monkey, 3);
    terminal->width = APP_MIN_WIDTH + random_below(monkey, spread ? 3 : WIDEST - APP_MIN_WIDTH);
    terminal->height = APP_MIN_HEIGHT + random_below(monkey, spread ? 3 : TALLEST - APP_MIN_HEIGHT);
}

static void shrink_for_a_moment(struct monkey *monkey)
{
    struct term_status *terminal = &monkey->game.terminal;
    terminal->width = 1 + random_below(monkey, APP_MIN_WIDTH + 2);
    terminal->height = 1 + random_below(monkey, APP_MIN_HEIGHT + 2);
    headless_draw(&monkey->game);
    send_any_key(monkey);
    resize(monkey);
}

static void change_link(struct monkey *monkey)
{
    struct term_status *terminal = &monkey->game.terminal;
    terminal->keyboard = (enum term_keyboard)random_below(monkey, TERM_KEYBOARD_WIN32 + 1);
    terminal->detail = (enum term_detail)random_below(monkey, TERM_DETAIL_NO_COLOR + 1);
    terminal->slow = terminal->detail != TERM_DETAIL_FULL;
    terminal->round_trip = rng_unit(&monkey->rng) / 2;
    terminal->stalled = !random_below(monkey, 4);
    if (terminal->stalled)
        app_interrupt(monkey->game.app);
}

static void wait_a_while(struct monkey *monkey)
{
    for (int left = random_below(monkey, LONGEST_WAIT_STEPS); left > 0; left--)
        pass_time(monkey, LONG_STEP_S);
}

void monkey_act(struct monkey *monkey)
{
    static const struct {
        void (*make)(struct monkey *monkey);
        int weight;
    } gestures[] = {
        {press_menu_key, 22}, {run_and_choose, 20},     {press_shortcut, 14}, {send_any_key, 14},
        {use_mouse, 14},      {type_or_paste, 3},       {change_focus, 1},    {resize, 3},
        {change_link, 1},     {shrink_for_a_moment, 1}, {wait_a_while, 5},
    };
    int total = 0;
    for (int i = 0; i < COUNT_OF(gestures); i++)
        total += gestures[i].weight;
    int chosen = 0;
    for (int roll = random_below(monkey, total); roll >= gestures[chosen].weight; chosen++)
        roll -= gestures[chosen].weight;
    gestures[chosen].make(monkey);
}
