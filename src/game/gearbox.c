#include "driftty/game/car.h"

#include "driftty/game/rules.h"

/* A car reaches its top speed in three seconds. Its gears take longer, so that they last down a
 * straight. */
#define FIRST_GEAR_S 0.7
#define TOP_GEAR_S 2.8
/* A driver who holds a speed by taps on the throttle is not coasting. */
#define COASTS_AFTER_S 0.3
#define BOOST_PULL 1.8
#define PULL_PER_SLOPE 2.0
#define LEAST_PULL 0.4
#define BOOSTED_TOP_PROGRESS 1.5
#define DOWNSHIFT_PROGRESS (-0.2)
#define AFTER_DOWNSHIFT_PROGRESS 0.55

/* Where the revs have nowhere to go, the driver lifts for a moment and pulls again. */
#define LONGEST_STEADY_S 0.9
#define LIFT_PROGRESS 0.55

/* A slip is the sine of the slide's angle. */
#define SLIDE_BEGINS_SLIP 0.2
#define SLIDE_ENDS_SLIP 0.1
#define SLOWEST_SLIDE_MPS 15.0
#define SLIDING_TOP_PROGRESS 0.7
#define FAR_TOO_LOW_PROGRESS 2.2
#define FLARE_REVS 0.45
/* The spinning tyres grip and let go. */
#define FLARE_WAVER 0.3
#define FLARE_WAVER_HZ 1.3

#define BOOST_REVS 0.1
#define REVS_PER_SLOPE 0.35
#define REVS_FOLLOW_S 0.06

static void shift(struct gearbox *gearbox, int by)
{
    gearbox->gear += by;
    gearbox->progress = by > 0 ? 0 : AFTER_DOWNSHIFT_PROGRESS;
    gearbox->steady_s = 0;
}

/* The progress that the speed would give in this gear. */
static double allowed_progress(const struct gearbox *gearbox, const struct car_model *model,
                               double speed)
{
    return speed / model->gear_span - gearbox->gear;
}

/* A slide begins with a shift down, unless that gear would be too low. */
static void follow_slide(struct gearbox *gearbox, double slip, double allowed)
{
    const bool was_sliding = gearbox->slide_s > 0;
    const bool slides = slip > (was_sliding ? SLIDE_ENDS_SLIP : SLIDE_BEGINS_SLIP);
    gearbox->slide_s = slides ? gearbox->slide_s + TICK_S : 0;
    if (slides && !was_sliding && gearbox->gear > 1 && allowed + 1 < FAR_TOO_LOW_PROGRESS)
        shift(gearbox, -1);
}

static void pull(struct gearbox *gearbox, const struct car_model *model, double allowed,
                 double strength)
{
    const double height = (double)gearbox->gear / (model->gears - 1);
    const bool holds_gear =
        gearbox->slide_s > 0 && gearbox->gear > 0 && allowed < FAR_TOO_LOW_PROGRESS;
    const double most = holds_gear ? SLIDING_TOP_PROGRESS : BOOSTED_TOP_PROGRESS;
    const double limit = real_clamp(allowed, 0, most);
    const double pulled =
        gearbox->progress + strength * TICK_S / real_lerp(FIRST_GEAR_S, TOP_GEAR_S, height);
    gearbox->progress = real_min(pulled, limit);
    gearbox->steady_s = strength > 0 && pulled >= limit ? gearbox->steady_s + TICK_S : 0;

    if (allowed < DOWNSHIFT_PROGRESS)
        shift(gearbox, -1);
    else if (gearbox->progress >= 1 && gearbox->gear < model->gears - 1)
        shift(gearbox, 1);
    else if (gearbox->steady_s > LONGEST_STEADY_S)
        gearbox->progress -= LIFT_PROGRESS;
}

void gearbox_step(struct gearbox *gearbox, const struct car *car, const struct body *body)
{
    const struct car_model *model = car->model;
    const double speed = vec_length(body->velocity);
    const double slip = fabs(car_slide(car, body)) / real_max(speed, SLOWEST_SLIDE_MPS);
    const bool boosted = car->boost.burning || car->thunder_ticks;
    gearbox->coast_s = car_engine_load(car) > 0 ? 0 : gearbox->coast_s + TICK_S;
    const double load = gearbox->coast_s < COASTS_AFTER_S;

    follow_slide(gearbox, slip, allowed_progress(gearbox, model, speed));
    pull(gearbox, model, allowed_progress(gearbox, model, speed),
         load * (boosted ? BOOST_PULL : 1) * real_max(1 - PULL_PER_SLOPE * car->slope, LEAST_PULL));

    const double waver = FLARE_WAVER * trig_sin(TRIG_TURN * FLARE_WAVER_HZ * gearbox->slide_s);
    const double revs = real_lerp(model->gear_low_revs[gearbox->gear], 1, gearbox->progress) +
                        load * (FLARE_REVS * slip * (1 + waver) - REVS_PER_SLOPE * car->slope) +
                        (boosted ? BOOST_REVS : 0);
    gearbox->revs = real_lerp(gearbox->revs, real_max(revs, 0), TICK_S / REVS_FOLLOW_S);
}
