/* A modal dialog: a message, a question with buttons, or a text prompt. */
#ifndef DRIFTTY_APP_DIALOG_H
#define DRIFTTY_APP_DIALOG_H

#include "driftty/app/app.h"

enum { DIALOG_BUTTONS = 5, DIALOG_CANCELLED = -1 };

struct dialog {
    const char *title; /* this and the buttons must outlive the dialog; the texts are copied */
    const char *message;
    const char *buttons[DIALOG_BUTTONS]; /* the first is the default; none gives "OK" */

    const char *entry; /* if not null, a text field that starts with this replaces the buttons */
    int entry_width;

    /* Called, if not null, once the dialog has closed. Entered text counts as button 0. */
    void (*answered)(struct app *app, void *owner, int button, const char *text);
    /* Or this, only for the second button: the risky answer to a question of yes or no. */
    void (*confirmed)(struct app *app, void *owner);
    void *owner;
};

void dialog_open(struct app *app, const struct dialog *dialog);
void dialog_message(struct app *app, const char *title, const char *message);

#endif
