/* Scores a state of the first car's race for the search, by how far it could soon get. */
#ifndef DRIFTTY_TESTS_MODEL_FORECAST_H
#define DRIFTTY_TESTS_MODEL_FORECAST_H

#include "driftty/game/world.h"

struct model_forecast;

/* The track must outlive it. */
struct model_forecast *model_forecast_new(const struct track *track, const struct car_model *model,
                                          bool may_boost);
void model_forecast_free(struct model_forecast *forecast);
/* In metres: the best of a few quick drives on from there, with what the speed and the charge that
 * are left are worth. Any finish beats them all, and the earliest is best. */
double model_forecast_score(const struct model_forecast *forecast, const struct world *world,
                            bool may_brake);

#endif
