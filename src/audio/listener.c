#include "audio/listener.h"

#include <string.h>

#define EARSHOT_M 110.0
#define FULL_PAN_M 35.0
#define WIDEST_PAN 0.85
#define SPLIT_PAN 0.6
#define RIVAL_GAIN 0.36
#define FAR_EFFECT_GAIN 0.6
/* Once the race is run, the tune and the results matter more than the engine. */
#define FINISHED_GAIN 0.35
#define SOUND_MPS 343.0
#define DOPPLER_MOST 0.25
/* Rivals in step would merge into one engine. */
#define DETUNE_FRACTION 0.035

#define GRID_REVS 0.6
#define GRID_BLIP_REVS 0.16
#define GRID_BLIP_HZ 2.0
#define CLUTCH_REVS 0.25
#define HIGHEST_REVS 1.4

#define SQUEAL_FROM_MPS 3.0
#define SQUEAL_FULL_MPS 28.0
#define HANDBRAKE_SLIDE_FRACTION 0.4
#define RUMBLE_FULL_MPS 25.0
#define SCRAPE_FULL_MPS 120.0
#define HARDEST_HIT_MPS 30.0
#define SOFTEST_HIT_GAIN 0.2
#define SOFTEST_HIT_PITCH 1.25
#define HARDEST_HIT_PITCH 0.9
#define CHAIN_STEP_PITCH 1.1225 /* a whole tone */
#define FULL_BOOST_PITCH 1.5    /* a fifth */
#define RELOAD_STEP_PITCH 0.06

enum audience {
    AUDIENCE_DRIVER,   /* only in the car concerned */
    AUDIENCE_NEARBY,   /* fades with distance */
    AUDIENCE_EVERYONE, /* from the middle */
    AUDIENCE_WARNED,   /* at any distance, and from its side */
};

static const struct event_sound {
    enum effect effect;
    enum audience audience;
} event_sounds[EVENT_KINDS] = {
    [EVENT_COUNTDOWN] = {EFFECT_COUNT, AUDIENCE_EVERYONE},
    [EVENT_WALL_HIT] = {EFFECT_THUD, AUDIENCE_NEARBY},
    [EVENT_CAR_HIT] = {EFFECT_CRUNCH, AUDIENCE_NEARBY},
    [EVENT_LAP] = {EFFECT_LAP, AUDIENCE_DRIVER},
    [EVENT_FINISH] = {EFFECT_FINISH, AUDIENCE_DRIVER},
    [EVENT_TIME_UP] = {EFFECT_LOSE, AUDIENCE_DRIVER},
    [EVENT_KNOCKOUT_WARNING] = {EFFECT_COUNT, AUDIENCE_DRIVER},
    [EVENT_RESCUE] = {EFFECT_RESCUE, AUDIENCE_DRIVER},
    [EVENT_CHAIN_UP] = {EFFECT_CHAIN_UP, AUDIENCE_DRIVER},
    [EVENT_CHAIN_BANKED] = {EFFECT_CHAIN_BANKED, AUDIENCE_DRIVER},
    [EVENT_CHAIN_LOST] = {EFFECT_CHAIN_LOST, AUDIENCE_DRIVER},
    [EVENT_PICK_UP] = {EFFECT_ROULETTE, AUDIENCE_DRIVER},
    [EVENT_ITEM_READY] = {EFFECT_ITEM_READY, AUDIENCE_DRIVER},
    [EVENT_ITEM_USED] = {EFFECT_THUNDER, AUDIENCE_NEARBY},
    [EVENT_OILED] = {EFFECT_SPLASH, AUDIENCE_NEARBY},
    [EVENT_SPUN] = {EFFECT_SPIN, AUDIENCE_NEARBY},
    [EVENT_SHOT_FIRED] = {EFFECT_SHOT, AUDIENCE_NEARBY},
    [EVENT_SHOT_BOUNCED] = {EFFECT_RICOCHET, AUDIENCE_NEARBY},
    [EVENT_RELOADED] = {EFFECT_RELOAD, AUDIENCE_DRIVER},
    [EVENT_WAVE] = {EFFECT_WAVE, AUDIENCE_EVERYONE},
    [EVENT_WAVE_CLEARED] = {EFFECT_FINISH, AUDIENCE_EVERYONE},
    [EVENT_HUNTER_DUE] = {EFFECT_HUNTER_DUE, AUDIENCE_WARNED},
    [EVENT_HUNTER_DESTROYED] = {EFFECT_EXPLOSION, AUDIENCE_WARNED},
    [EVENT_LIFE_LOST] = {EFFECT_LIFE_LOST, AUDIENCE_WARNED},
    [EVENT_BOOST_READY] = {EFFECT_BOOST_READY, AUDIENCE_DRIVER},
    [EVENT_BOOST_FIRED] = {EFFECT_BOOST_FIRED, AUDIENCE_NEARBY},
    [EVENT_BOOST_LOST] = {EFFECT_BOOST_LOST, AUDIENCE_DRIVER},
    [EVENT_CORNER] = {EFFECT_PERFECT, AUDIENCE_DRIVER},
};

static const enum effect grade_effects[CORNER_GRADES] = {
    [CORNER_EARLY] = EFFECT_EARLY, [CORNER_PERFECT] = EFFECT_PERFECT, [CORNER_LATE] = EFFECT_LATE};

/* A position as the nearest listener hears it. */
struct source {
    int listener;
    double loudness; /* from 1 there to 0 out of earshot */
    double pan;
};

static double fraction_of(double value, double from, double full)
{
    return real_clamp((value - from) / (full - from), 0, 1);
}

static bool is_listener(struct listeners listeners, int car)
{
    return car >= listeners.first && car < listeners.first + listeners.count;
}

static double seat_pan(struct listeners listeners, int car)
{
    if (listeners.count == 1)
        return 0;
    return car == listeners.first ? -SPLIT_PAN : SPLIT_PAN;
}

static struct source locate_source(const struct world *world, struct listeners listeners, vec2 at)
{
    const struct body *bodies = world->bodies;
    int nearest = listeners.first;
    for (int car = nearest + 1; is_listener(listeners, car); car++)
        if (vec_distance(at, bodies[car].position) < vec_distance(at, bodies[nearest].position))
            nearest = car;
    const vec2 offset = vec_sub(at, bodies[nearest].position);
    const double left = 1 - fraction_of(vec_length(offset), 0, EARSHOT_M);
    const double right =
        vec_dot(offset, trig_direction(listeners.turned[nearest - listeners.first]));
    const double pan = seat_pan(listeners, nearest) + right / FULL_PAN_M / listeners.count;
    return (struct source){nearest, left * left, real_clamp(pan, -WIDEST_PAN, WIDEST_PAN)};
}

static struct engine_drive drive_of(const struct car *car, const struct gearbox *gearbox)
{
    const double load = car_engine_load(car);
    const double revs = real_clamp(gearbox->revs, CLUTCH_REVS * load, HIGHEST_REVS);
    return (struct engine_drive){car->model->engine.pitch *
                                     real_lerp(ENGINE_IDLE_HZ, ENGINE_REDLINE_HZ, revs),
                                 load, gearbox->gear + 1, (enum car_kind)(car->model - car_models)};
}

struct car_sound listener_lone_car(enum car_kind kind, double seconds)
{
    struct car car = {.model = &car_models[kind]};
    struct body body = {0};
    struct gearbox gearbox = {0};
    car_face(&car, 0);
    for (int tick = 0; tick <= seconds * TICKS_PER_SECOND; tick++) {
        car_drive(&car, &body, (struct command){.throttle = COMMAND_FULL_PEDAL});
        gearbox_step(&gearbox, &car, &body);
    }
    return (struct car_sound){.gain = 1, .drive = drive_of(&car, &gearbox)};
}

static struct car_sound car_sound(const struct world *world, int index, double gain, double pan)
{
    const struct car *car = &world->cars[index];
    const double speed = world_speed(world, index);
    struct gearbox gearbox = world->gearboxes[index];
    if (world_time(world) < 0) {
        const double blip = sin(TRIG_TURN * GRID_BLIP_HZ * world_time(world) + index);
        gearbox.revs = car_engine_load(car) * (GRID_REVS + GRID_BLIP_REVS * blip);
    }
    struct car_sound sound = {.gain = gain, .pan = pan, .drive = drive_of(car, &gearbox)};

    double slide = fabs(car_slide(car, &world->bodies[index]));
    if (car->command.buttons & COMMAND_HANDBRAKE)
        slide = real_max(slide, HANDBRAKE_SLIDE_FRACTION * speed);
    const bool grips = car->surface == SURFACE_ASPHALT && !car->oil_ticks;
    sound.frictions[grips ? FRICTION_SQUEAL : FRICTION_HISS] =
        fraction_of(slide, SQUEAL_FROM_MPS, SQUEAL_FULL_MPS);
    if (car->surface == SURFACE_GRASS || car->surface == SURFACE_SAND)
        sound.frictions[FRICTION_RUMBLE] = fraction_of(speed, 0, RUMBLE_FULL_MPS);
    if (car->wall_ticks)
        sound.frictions[FRICTION_SCRAPE] = fraction_of(speed, COLLISION_HIT_MPS, SCRAPE_FULL_MPS);
    sound.frictions[FRICTION_WIND] = car->slipstream;
    sound.frictions[FRICTION_ROAR] = car->boost.burning;
    return sound;
}

static struct car_sound rival_sound(const struct world *world, int car, struct source source)
{
    const struct body *rival = &world->bodies[car];
    const struct body *listener = &world->bodies[source.listener];
    const double closing = vec_dot(vec_sub(rival->velocity, listener->velocity),
                                   vec_unit(vec_sub(listener->position, rival->position)));
    struct car_sound sound = car_sound(world, car, RIVAL_GAIN * source.loudness, source.pan);
    sound.frictions[FRICTION_WIND] = 0; /* it would pass for the listener's own */
    sound.drive.hz *= 1 + real_clamp(closing / SOUND_MPS, -DOPPLER_MOST, DOPPLER_MOST);
    sound.drive.hz *= 1 - DETUNE_FRACTION * (1 + car % LISTENER_RIVALS);
    return sound;
}

static void add_rival_sounds(const struct world *world, struct listeners listeners,
                             struct car_sound sounds[WORLD_CARS])
{
    struct source sources[WORLD_CARS] = {0};
    for (int car = 0; car < world->car_count; car++)
        if (world_has(world, car) && !is_listener(listeners, car))
            sources[car] = locate_source(world, listeners, world->bodies[car].position);

    for (int heard = 0; heard < LISTENER_RIVALS; heard++) {
        int nearest = 0;
        for (int car = 1; car < world->car_count; car++)
            if (sources[car].loudness > sources[nearest].loudness)
                nearest = car;
        if (sources[nearest].loudness == 0)
            return;
        sounds[nearest] = rival_sound(world, nearest, sources[nearest]);
        sources[nearest].loudness = 0;
    }
}

void listener_cars(const struct world *world, struct listeners listeners,
                   struct car_sound sounds[WORLD_CARS])
{
    memset(sounds, 0, WORLD_CARS * sizeof *sounds);
    add_rival_sounds(world, listeners, sounds);
    for (int car = listeners.first; is_listener(listeners, car); car++)
        if (world_has(world, car))
            sounds[car] =
                car_sound(world, car, 1 / sqrt(listeners.count), seat_pan(listeners, car));
    for (int car = 0; car < world->car_count; car++)
        if (world->progress[car].car_state != CAR_RACING)
            sounds[car].gain *= FINISHED_GAIN;
}

/* Fits the kind's usual sound to this one event. */
static void adjust_to_event(struct effect_request *request, const struct world *world,
                            const struct event *event)
{
    const double hardness = fraction_of(event->value, COLLISION_HIT_MPS, HARDEST_HIT_MPS);
    switch (event->kind) {
    case EVENT_COUNTDOWN:
        request->effect = event->value > 0 ? EFFECT_COUNT : EFFECT_GO;
        break;
    case EVENT_WALL_HIT:
    case EVENT_CAR_HIT:
        request->gain *= real_lerp(SOFTEST_HIT_GAIN, 1, sqrt(hardness));
        request->pitch = real_lerp(SOFTEST_HIT_PITCH, HARDEST_HIT_PITCH, hardness);
        break;
    case EVENT_LAP:
        if (world->progress[event->car].laps >= world->rules.laps)
            request->effect = EFFECT_NONE; /* the finish has its own */
        else if (world->progress[event->car].laps == world->rules.laps - 1)
            request->effect = EFFECT_FINAL_LAP;
        break;
    case EVENT_FINISH:
        request->effect = world->progress[event->car].place == 1 ? EFFECT_WIN : EFFECT_FINISH;
        break;
    case EVENT_CHAIN_UP:
        request->pitch =
            pow(CHAIN_STEP_PITCH, real_clamp(event->value, 2, DRIFT_MAX_MULTIPLIER) - 2);
        break;
    case EVENT_RELOADED:
        request->pitch = 1 + RELOAD_STEP_PITCH * real_clamp(event->value, 0, PURSUIT_MAGAZINE);
        break;
    case EVENT_BOOST_READY:
        request->pitch = event->value >= 1 ? FULL_BOOST_PITCH : 1;
        break;
    case EVENT_BOOST_LOST:
        request->gain *= real_clamp(event->value / BOOST_READY_CHARGE, 0, 1);
        break;
    case EVENT_CORNER:
        request->effect = grade_effects[(int)real_clamp(event->value, 0, CORNER_GRADES - 1)];
        break;
    case EVENT_ITEM_USED:
        if (event->value != ITEM_THUNDER)
            request->effect = event->value == ITEM_OIL ? EFFECT_OIL : EFFECT_DART;
        break;
    default:
        break;
    }
}

struct effect_request listener_event(const struct world *world, struct listeners listeners,
                                     const struct event *event)
{
    const struct event_sound *sound = &event_sounds[event->kind];
    const struct source source = locate_source(world, listeners, event->at);
    const bool own = is_listener(listeners, event->car);
    struct effect_request request = {sound->effect, .gain = 1, .pan = source.pan, .pitch = 1};
    switch (sound->audience) {
    case AUDIENCE_DRIVER:
        request.gain = own;
        request.pan = seat_pan(listeners, event->car);
        break;
    case AUDIENCE_NEARBY:
        request.gain = source.loudness * (own ? 1 : FAR_EFFECT_GAIN);
        break;
    case AUDIENCE_EVERYONE:
        request.pan = 0;
        break;
    case AUDIENCE_WARNED:
        request.gain = real_lerp(FAR_EFFECT_GAIN, 1, source.loudness);
        break;
    }
    if (request.gain == 0)
        return (struct effect_request){.effect = EFFECT_NONE};
    adjust_to_event(&request, world, event);
    return request;
}
