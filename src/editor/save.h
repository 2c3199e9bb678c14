/* Saving the track in hand, and whatever must ask about that first. */
#ifndef DRIFTTY_EDITOR_SAVE_H
#define DRIFTTY_EDITOR_SAVE_H

#include "editor/editor.h"

void editor_save(struct editor *self);
void editor_save_as(struct editor *self);
void editor_race(struct editor *self);
/* To another track, and out of the editor. */
void editor_switch(struct editor *self);
void editor_leave(struct editor *self);

#endif
