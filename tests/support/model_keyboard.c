#include "support/model_keyboard.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/text.h"

void model_send(struct model_keyboard *keyboard, const char *bytes, double now)
{
    const int slot = keyboard->sent++ % MODEL_IN_FLIGHT;
    keyboard->in_flight[slot].due = now + keyboard->terminal.lag;
    text_copy(keyboard->in_flight[slot].bytes, sizeof keyboard->in_flight[slot].bytes, bytes);
}

static void report(struct model_keyboard *keyboard, uint32_t code, enum key_action action,
                   double now)
{
    const bool arrow = code >= CODE_UP && code <= CODE_RIGHT;
    const int final = arrow ? "ABDC"[code - CODE_UP] : 'u';
    char bytes[24];
    if (keyboard->terminal.releases)
        snprintf(bytes, sizeof bytes, "\033[%u;1:%d%c", arrow ? 1 : code, (int)action + 1, final);
    else if (action == KEY_RELEASE)
        return;
    else if (arrow)
        snprintf(bytes, sizeof bytes, "\033[%c", final);
    else
        text_encode(code, bytes);
    model_send(keyboard, bytes, now);
}

void model_key_down(struct model_keyboard *keyboard, uint32_t code, double now)
{
    report(keyboard, code, KEY_PRESS, now);
    keyboard->repeating = code;
    keyboard->repeat_at = now + keyboard->terminal.delay;
}

void model_key_up(struct model_keyboard *keyboard, uint32_t code, double now)
{
    report(keyboard, code, KEY_RELEASE, now);
    if (keyboard->repeating == code)
        keyboard->repeating = CODE_NONE;
}

void model_deliver(struct model_keyboard *keyboard, struct controls *controls, double now)
{
    if (keyboard->repeating != CODE_NONE && now >= keyboard->repeat_at) {
        report(keyboard, keyboard->repeating, KEY_REPEAT, now);
        keyboard->repeat_at += keyboard->terminal.interval;
    }
    for (; keyboard->received < keyboard->sent; keyboard->received++) {
        const int slot = keyboard->received % MODEL_IN_FLIGHT;
        if (keyboard->in_flight[slot].due > now)
            break;
        const char *bytes = keyboard->in_flight[slot].bytes;
        size_t size = strlen(bytes);
        struct parsed parsed;
        while (parser_next(&keyboard->parser, &bytes, &size, now, &parsed))
            if (parsed.kind == PARSED_KEY)
                controls_key(controls, &parsed.key, now);
    }
}
