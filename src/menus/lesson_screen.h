/* A lesson being driven, with its coaching under the picture. */
#ifndef DRIFTTY_MENUS_LESSON_SCREEN_H
#define DRIFTTY_MENUS_LESSON_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/career/lesson.h"

/* It goes on to the later lessons, and saves each pass. The career must have been loaded. */
void lesson_screen_open(struct app *app, enum lesson_kind lesson);

#endif
