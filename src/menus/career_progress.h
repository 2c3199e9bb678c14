/* The career of whoever is playing. */
#ifndef DRIFTTY_MENUS_CAREER_PROGRESS_H
#define DRIFTTY_MENUS_CAREER_PROGRESS_H

#include "driftty/app/app.h"
#include "driftty/career/career.h"

/* With whatever other games have stored meanwhile. It stays at one address while the app lasts. */
struct career *career_progress_load(struct app *app);
/* A failure is a warning, and the next save makes up for it. */
void career_progress_save(struct app *app);

#endif
