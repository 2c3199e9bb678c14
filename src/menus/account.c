/* The dialogs in which an arcade's visitor takes a name, adds a key, or is forgotten. */
#include "driftty/menus/title_screen.h"

#include "driftty/app/dialog.h"
#include "menus/screens.h"

enum account_choice { CLOSE, RENAME, ADD_KEY, FORGET };

static void ask_name(struct app *app, const char *refusal);

/* The settings that come with a code are put in force as if they had been changed. */
static bool take_name_or_code(struct app *app, const char *text, struct error *error)
{
    struct visit *visit = app->profile.visit;
    struct settings wanted = app->config.settings;
    if (visit && visit_is_code(text)) {
        if (!visit_use_code(visit, text, error))
            return false;
        profile_use_visitor_files(&app->profile, &app->config);
        wanted = app->config.settings;
        app_notice(app, "This key is now yours too, %s", visit->visitor.name);
    } else if (app_take_name(app, text, error)) {
        text_copy(wanted.game.names[0], NAME_SIZE, text);
    } else {
        return false;
    }
    app_change_settings(app, &wanted);
    return true;
}

static void name_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)owner;
    char name[NAME_SIZE], *current = app->config.settings.game.names[0];
    text_clean_name(name, NAME_SIZE, button == DIALOG_CANCELLED ? "" : text, NAME_WIDTH);
    struct error error;
    if (name[0] && !take_name_or_code(app, name, &error)) {
        ask_name(app, app_visit_error(app, &error));
        return;
    }
    if (!current[0])
        text_copy(current, NAME_SIZE, "Guest");
    void (*named)(struct app *, const void *) = app->after_name.call;
    app->after_name.call = NULL;
    if (named)
        named(app, app->after_name.owner);
}

static void ask_name(struct app *app, const char *refusal)
{
    const struct visit *visit = app->profile.visit;
    const bool known = app_has_visitor(app);
    const char *welcome = known ? "" : app->config.settings.arcade_welcome;
    struct buffer message = {0};
    if (refusal)
        buffer_printf(&message, "Sorry: %s.\n\n", refusal);
    else if (welcome[0])
        buffer_printf(&message, "%s\n\n", welcome);
    if (known)
        buffer_add_text(&message, "Type your new name. Your laps and your career go with you.");
    else if (visit && visit->key.text[0])
        buffer_add_text(&message, "Type your name. It is saved with your SSH key.\n"
                                  "Been here with another key? Type a code from its Account menu.");
    else
        buffer_add_text(&message, "Type your name, for the record table.");
    dialog_open(app, &(struct dialog){.title = known ? "Rename" : "Welcome",
                                      .message = message.data,
                                      .entry = known ? visit->visitor.name : "",
                                      .entry_width = NAME_WIDTH,
                                      .answered = name_answered});
    buffer_free(&message);
}

void title_screen_ask_name(struct app *app, void (*named)(struct app *app, const void *owner),
                           const void *owner)
{
    if (app_has_visitor(app)) {
        named(app, owner);
        return;
    }
    app->after_name.call = named;
    app->after_name.owner = owner;
    /* The config file's names are the host's. */
    for (int seat = 0; seat < MAX_SEATS; seat++)
        app->config.settings.game.names[seat][0] = '\0';
    ask_name(app, NULL);
}

static void show_code(struct app *app)
{
    char code[VISIT_CODE_SIZE] = "";
    struct error error;
    const bool made = visit_make_code(app->profile.visit, code, &error);
    const struct formatted_text steps =
        text_format("Log in here with your other key, and type this code in place of a name:\n\n"
                    "Code: %s\n\nIt works once, for %d minutes. Keep it to yourself.",
                    code, VISIT_CODE_MINUTES);
    dialog_message(app, "Add a key", made ? steps.text : app_visit_error(app, &error));
}

static void forget(struct app *app, void *owner)
{
    (void)owner;
    struct error error;
    if (!visit_forget(app->profile.visit, &error)) {
        dialog_message(app, "Not forgotten", app_visit_error(app, &error));
        return;
    }
    buffer_clear(&app->exit_text);
    buffer_add_text(&app->exit_text, "This arcade has forgotten you.\n");
    app->done = true;
}

static void chosen(struct app *app, void *owner, int button, const char *text)
{
    (void)owner, (void)text;
    if (button == RENAME)
        ask_name(app, NULL);
    else if (button == ADD_KEY)
        show_code(app);
    else if (button == FORGET)
        dialog_open(app, &(struct dialog){.title = "Forget me",
                                          .message = "This deletes your name, keys, career, "
                                                     "settings, records and laps here, for good.",
                                          .buttons = {"Keep them", "Delete them"},
                                          .confirmed = forget});
}

void account_open(struct app *app)
{
    const struct visitor *visitor = &app->profile.visit->visitor;
    if (!app_has_visitor(app)) {
        ask_name(app, NULL);
        return;
    }
    const struct formatted_text about = text_format(
        "You are %s, and this is visit %d. The arcade knows %d key%s of yours.", visitor->name,
        visitor->visits, visitor->key_count, visitor->key_count == 1 ? "" : "s");
    dialog_open(app, &(struct dialog){.title = "Account",
                                      .message = about.text,
                                      .buttons = {"Close", "Rename", "Add a key", "Forget me"},
                                      .answered = chosen});
}
