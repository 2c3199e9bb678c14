/* What a player must be able to see on hills and at bridges. */
#include "driftty/chase/chase.h"

#include <stdlib.h>

#include "driftty/base/color.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/landscape.h"
#include "driftty/store/catalog.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/track_check.h"
#include "support/tracks.h"
#include "support/view_rig.h"

enum { COLOR_TAIL_LIGHT = 88 };
enum { COLOR_GLASS = 17, COLOR_OIL = 53, COLOR_CONCRETE = 250, COLOR_UNDERSIDE = 235 };

static struct view_rig *rig;
static struct chase_camera camera;

static void finish(void)
{
    if (rig)
        view_rig_free(rig);
    rig = NULL;
}

/* The first car alone, in blocks and with no HUD or scenery. Frees the track. */
static void begin(struct track *track, enum landscape landscape, int columns, int rows)
{
    finish();
    track->source.landscape = landscape;
    rig = view_rig_new_on(&track->source, (struct rules){.cars = 2});
    track_free(track);
    rig->options.kind = VIEW_CHASE;
    rig->options.style = VIEW_STYLE_BLOCKS;
    rig->options.detail = VIEW_DETAIL_LOW;
    rig->options.minimap = rig->options.leaderboard = rig->scene.hud = false;
    rig->world->tick = 2 * COUNTDOWN_TICKS;
    rig->world->bodies[1].kind = BODY_ABSENT;
    grid_resize(&rig->grid, columns, rows);
}

static void on_hills(const char *name, enum landscape landscape, int columns, int rows)
{
    struct track track;
    ck_assert(catalog_load_shipped(name, &track, NULL));
    source_add_hills(&track.source, 1);
    begin(&track, landscape, columns, rows);
}

/* A figure of eight, whose deck is 12 m up. */
static const struct bridge *at_bridge(int columns, int rows)
{
    struct track track;
    track_check_load(&track, text_file_read(TEST_SOURCE_DIR "/tests/fixtures/format2.track"));
    begin(&track, LANDSCAPE_FOREST, columns, rows);
    return &rig->track.bridges[0];
}

static void put_camera(double distance)
{
    tracks_put_car(rig->world, 0, distance, 0, 0);
    struct chase_follow follow = {0};
    chase_follow_update(&follow, rig->world, 0, 0);
    camera = chase_follow_camera(&follow, rig->world, 0, 1, rig->grid.width, rig->grid.height);
}

/* After a change of size no cell is kept from an earlier frame. */
static void look_from(double distance)
{
    put_camera(distance);
    const struct grid corner = grid_window(&rig->grid, (struct rect){0, 0, 1, 1});
    view_draw(rig->view, &corner, &rig->scene);
    view_draw(rig->view, &rig->grid, &rig->scene);
}

/* The cells within that margin of a point. There are none if it is out of sight. */
static struct rect around(vec2 point, double height, int margin)
{
    vec2 cell;
    if (!chase_camera_project(&camera, point, height, &cell) ||
        !grid_contains(&rig->grid, int_floor(cell.x), int_floor(cell.y)))
        return (struct rect){0};
    return (struct rect){int_floor(cell.x) - margin, int_floor(cell.y) - margin, 2 * margin + 1,
                         2 * margin + 1};
}

static struct rect around_road(double distance, double right, double up, int margin)
{
    const struct track_spot spot = track_spot_at(&rig->track, distance);
    const vec2 at = vec_step(spot.centre, vec_right(spot.direction), right);
    return around(at, track_height(&rig->track, spot.gate, at) + up, margin);
}

static int count(struct rect area, uint8_t color)
{
    return view_count_color(&rig->grid, area, color);
}

static int count_all(uint8_t color)
{
    return count((struct rect){0, 0, rig->grid.width, rig->grid.height}, color);
}

static const struct color_scheme *colors(void)
{
    static struct color_scheme scheme;
    scheme = landscape_scheme(landscape_of(&rig->track, 0), &rig->options);
    return &scheme;
}

static uint8_t rival_color(void)
{
    return scene_livery(&rig->scene, 1).color;
}

/* How far the line of sight to a point passes above the ground, at the least. */
static double clearance(vec2 point, double height)
{
    double least = INFINITY;
    for (int step = 0; step < 36; step++)
        least = real_min(
            least, real_lerp(camera.base + camera.height, height, step / 40.0) -
                       ground_height(&rig->track.ground, vec_lerp(camera.at, point, step / 40.0)));
    return least;
}

START_TEST(the_car_keeps_its_place_and_no_ground_shows_through_the_road)
{
    for (int i = 0; i < 3; i++) {
        if (i < 2)
            on_hills(i ? "harbour" : "grandprix", i ? LANDSCAPE_WATER : LANDSCAPE_FOREST, 58, 21);
        else
            at_bridge(58, 21);
        for (int metres = 40; metres < rig->track.length - 40; metres += 23) {
            look_from(metres);
            const struct rect car = around_road(metres, 0, 0, 3);
            ck_require(car.x == 26 || car.x == 25, "case %d, %d m", i, metres);
            ck_require(abs(car.y - 14) <= 1 && count(car, COLOR_GLASS) > 1, "case %d, %d m", i,
                       metres);
            for (int ahead = 0; ahead < 20; ahead++)
                for (int tone = 0; tone < GROUND_TONES; tone++)
                    ck_require(!count(around_road(metres + ahead, ahead % 2 ? 3 : -3, 0, 0),
                                      colors()->ground[tone]),
                               "case %d, %d m", i, metres);
        }
    }
    finish();
}
END_TEST

START_TEST(a_road_that_climbs_far_ahead_is_unbroken)
{
    int seen = 0;
    on_hills("summit", LANDSCAPE_FOREST, 160, 50);
    for (int metres = 40; metres < rig->track.length - 200; metres += 90) {
        look_from(metres);
        for (int ahead = 30; ahead < 150; ahead += 2) {
            const struct gate *gate =
                &rig->track.gates[track_spot_at(&rig->track, metres + ahead).gate];
            const struct rect cell = around(gate->centre, gate->height, 0);
            if (!cell.width || clearance(gate->centre, gate->height) < 1.2 ||
                vec_dot(gate->direction, trig_direction(camera.heading)) < 0.9)
                continue;
            ck_require(count(cell, colors()->road) == 1, "%d m from %d", ahead, metres);
            seen++;
        }
    }
    ck_assert_int_gt(seen, 50);
    finish();
}
END_TEST

START_TEST(a_crest_hides_a_rival_and_a_slope_that_faces_the_camera_shows_it_on_the_road)
{
    int hidden = 0, shown = 0;
    on_hills("grandprix", LANDSCAPE_FOREST, 120, 40);
    const uint8_t color = rival_color();
    for (int metres = 40; metres < rig->track.length - 130; metres += 13) {
        put_camera(metres);
        tracks_put_car(rig->world, 1, metres + 60 + metres % 4 * 20, 0, 0);
        const vec2 at = rig->world->bodies[1].position;
        const double height = world_height(rig->world, 1);
        const bool behind_crest = clearance(at, height + 2.5) < 0;
        if (!around(at, height, 0).width || !(behind_crest || clearance(at, height) > 1))
            continue;
        look_from(metres);
        bool blue = false;
        const struct rect cells = around(at, height + 0.7, 1);
        for (int shade = 0; shade < 40; shade += 4)
            blue |= count(cells, color_mix(color, COLOR_BLACK, shade / 100.0)) > 0;
        ck_require(blue != behind_crest, "%d m", metres);
        ck_require((chase_camera_hidden_below(&camera, &rig->track.ground, at) > height + 1) ==
                       behind_crest,
                   "%d m", metres);
        ck_require(behind_crest || count(around(at, height, 3), colors()->road) > 0, "%d m",
                   metres);
        hidden += behind_crest;
        shown += !behind_crest;
    }
    ck_assert_msg(hidden >= 3 && shown >= 10, "%d, %d", hidden, shown);
    finish();
}
END_TEST

START_TEST(a_crest_never_hides_a_bend_without_a_sign_that_points_into_it)
{
    static const char *const tracks[] = {"grandprix", "canyon", "serpent",
                                         "oldtown",   "clover", "dunes"};
    int hidden = 0;
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        on_hills(tracks[i], LANDSCAPE_FOREST, 58, 21);
        for (int metres = 0; metres < rig->track.length; metres += 7) {
            put_camera(metres);
            const struct gate *gate =
                &rig->track.gates[track_spot_at(&rig->track, metres + 60 + metres % 4 * 15).gate];
            const struct rect cell = around(gate->centre, gate->height, 0);
            if (fabs(gate->curvature) < 1 / 70.0 || abs(cell.x - 29) > 16 ||
                clearance(gate->centre, gate->height) > 0)
                continue;
            look_from(metres);
            ck_require(view_count_glyphs(&rig->grid, gate->curvature > 0 ? ">" : "<") > 0,
                       "%s, %d m", tracks[i], metres);
            hidden++;
        }
    }
    ck_assert_int_ge(hidden, 10);
    finish();
}
END_TEST

START_TEST(slopes_are_lit_or_shaded_by_where_they_face_and_far_ones_are_hazy)
{
    const vec2 sun = {-0.8, -0.6};
    int seen[GROUND_TONES] = {0}, hazy = 0;
    on_hills("oval", LANDSCAPE_DESERT, 120, 40);
    for (int metres = 0; metres < rig->track.length; metres += 60) {
        look_from(metres);
        hazy += count_all(colors()->haze);
        ck_assert_int_eq(count((struct rect){0, 24, 120, 16}, colors()->haze), 0);
        for (int i = 0; i < 35; i++) {
            const vec2 at = vec_step(camera.at, trig_direction(camera.heading + (i % 7 - 3) * 0.18),
                                     60 + i * 4);
            const double height = ground_height(&rig->track.ground, at);
            const double rise = vec_dot(ground_slope(&rig->track.ground, at), sun);
            const int tone = rise > 0.14 ? GROUND_SHADED : rise < -0.14 ? GROUND_LIT : GROUND_LEVEL;
            const struct rect cells = around(at, height, 1);
            if (!cells.width || clearance(at, height) < 1.5 ||
                (tone == GROUND_LEVEL && fabs(rise) > 0.04) ||
                track_near_wall(&rig->track, 0, at, 25))
                continue;
            ck_require(count(cells, colors()->ground[tone]) > 0, "%d m, point %d", metres, i);
            seen[tone]++;
        }
    }
    ck_assert(seen[GROUND_SHADED] > 3 && seen[GROUND_LEVEL] > 3 && seen[GROUND_LIT] > 3 &&
              hazy > 100);
    finish();
}
END_TEST

START_TEST(hills_in_a_sea_are_islands_with_beaches_and_the_sea_is_level)
{
    int sea = 0, beach = 0, grass = 0, offshore = 0, far_grass = 0;
    on_hills("harbour", LANDSCAPE_WATER, 120, 40);
    const struct color_scheme land = landscape_scheme(&landscapes[LANDSCAPE_FOREST], &rig->options);
    for (int metres = 0; metres < rig->track.length; metres += 70) {
        look_from(metres);
        const int horizon = int_floor(camera.horizon + camera.slope * camera.focal / 2);
        ck_assert_int_eq(count((struct rect){0, 0, 120, horizon}, colors()->ground[GROUND_LEVEL]),
                         0);
        const struct gate *gate = &rig->track.gates[track_spot_at(&rig->track, metres + 20).gate];
        const vec2 verge = vec_step(gate->left, vec_right(gate->forward), -4);
        ck_assert_int_eq(count(around(verge, ground_height(&rig->track.ground, verge), 0),
                               colors()->ground[GROUND_LEVEL]),
                         0);
        for (int degrees = -30; degrees <= 30; degrees += 10) {
            const vec2 at =
                vec_step(camera.at, trig_direction(camera.heading + degrees * TRIG_DEGREE), 230);
            const double height = ground_height(&rig->track.ground, at);
            if (track_near_wall(&rig->track, 0, at, 60) || track_encloses(&rig->track, at) ||
                !around(at, height, 0).width)
                continue;
            for (int tone = 0; tone < GROUND_TONES; tone++)
                far_grass += count(around(at, height, 0), land.ground[tone]);
            offshore++;
        }
        sea += count_all(colors()->ground[GROUND_LEVEL]);
        beach += count_all(colors()->verge);
        grass += count_all(land.ground[GROUND_LEVEL]);
    }
    ck_assert_msg(5 * far_grass < offshore, "%d of %d", far_grass, offshore);
    ck_assert_msg(sea > 500 && beach > 100 && grass > beach, "%d, %d, %d", sea, beach, grass);
    finish();
}
END_TEST

/* The mean row of the tail light at one side of the car. */
static double light_row(int left)
{
    double sum = 0, cells = 0;
    for (int y = 25; y < 50; y++) {
        const int red = count((struct rect){left, y, 10, 1}, COLOR_TAIL_LIGHT);
        sum += y * red;
        cells += red;
    }
    return sum / cells;
}

START_TEST(a_car_leans_with_the_road_and_the_sky_grows_on_a_climb)
{
    int leaning = 0, climbs = 0, descents = 0;
    on_hills("grandprix", LANDSCAPE_FOREST, 160, 50);
    for (int metres = 40; metres < rig->track.length; metres += 83) {
        look_from(metres);
        const vec2 slope = ground_slope(&rig->track.ground, rig->world->bodies[0].position);
        const double bank = vec_dot(slope, vec_right(rig->world->cars[0].facing));
        if (fabs(bank) > 0.12) {
            ck_require((light_row(65) - light_row(85)) / bank > 3, "%d m: %g %g", metres, bank,
                       light_row(65) - light_row(85));
            leaning++;
        }
        const double rise = rig->track.gates[track_spot_at(&rig->track, metres + 45).gate].height -
                            world_height(rig->world, 0);
        const int top_band = count((struct rect){0, 0, 160, 50}, colors()->sky[0]);
        if (fabs(rise) > 7)
            ck_require(camera.slope * rise > 0 && fabs(camera.slope) < fabs(rise) / 45 &&
                           (rise > 0) == (top_band > 3 * 160),
                       "%d m: %g %d", metres, rise, top_band);
        climbs += rise > 7;
        descents += rise < -7;
    }
    ck_assert(leaning > 2 && climbs > 1 && descents > 1);
    finish();
}
END_TEST

START_TEST(the_camera_comes_down_smoothly_to_pass_under_a_deck)
{
    const struct bridge *bridge = at_bridge(58, 21);
    const double under = rig->track.gates[bridge->under].distance + rig->track.length;
    put_camera(under - 140);
    for (int metres = -139; metres < 140; metres++) {
        const double last = camera.slope;
        put_camera(under + metres);
        const double eye =
            camera.base + camera.height - ground_height(&rig->track.ground, camera.at);
        ck_require(fabs(camera.slope - last) < 0.02 && eye > 7, "%d m", metres);
        ck_require(vec_distance(camera.at, bridge->at) > 14 ||
                       fabs(camera.base + camera.height - 9) < 0.4,
                   "%d m", metres);
    }
    put_camera(rig->track.gates[bridge->over].distance + 15);
    ck_assert_double_gt(camera.base + camera.height, 12 + 9.5);
    finish();
}
END_TEST

START_TEST(from_below_a_bridge_has_a_deck_piers_and_a_shadow_and_hides_what_is_on_it)
{
    const struct bridge *bridge = at_bridge(160, 50);
    const double under = rig->track.gates[bridge->under].distance;
    rig->world->puddles[0] = (struct puddle){true, bridge->at, NO_CAR, bridge->over};
    look_from(under - 30);
    ck_assert_int_gt(count(around(bridge->at, 10.8, 1), COLOR_UNDERSIDE), 2);
    ck_assert_int_gt(count(around_road(under - 14, 0, 11.4, 1), COLOR_CONCRETE), 2);
    ck_assert_int_eq(count_all(COLOR_OIL), 0);
    const uint8_t shadow = grid_at(&rig->grid, 80, around_road(under, 0, 0, 0).y)->pen.bg;
    ck_assert_int_lt(color_rgb(shadow).g, color_rgb(colors()->road).g);
    const uint8_t pier = color_mix(COLOR_CONCRETE, COLOR_BLACK, 0.16);
    const int row = around(bridge->at, 5, 0).y;
    ck_assert_int_gt(count((struct rect){0, row, 160, 1}, pier), 2);
    ck_assert_int_eq(count((struct rect){55, row, 50, 1}, pier), 0);
    rig->world->puddles[0].gate = bridge->under;
    tracks_put_car(rig->world, 1, under + 5, 5, 0);
    look_from(under - 30);
    ck_assert_int_gt(count(around_road(under + 5, 5, 0.7, 2), rival_color()), 0);
    ck_assert_int_gt(count_all(COLOR_OIL), 0);
    finish();
}
END_TEST

START_TEST(from_above_a_deck_hides_the_road_under_it_but_shows_who_is_there_faintly)
{
    const struct bridge *bridge = at_bridge(160, 50);
    const double over = rig->track.gates[bridge->over].distance;
    const double under = rig->track.gates[bridge->under].distance;
    rig->options.detail = VIEW_DETAIL_MEDIUM;
    rig->world->puddles[0] = (struct puddle){true, bridge->at, NO_CAR, bridge->under};
    tracks_put_car(rig->world, 1, under + 9, 0, 0);
    look_from(over - 28);
    ck_assert_int_eq(count_all(COLOR_OIL) + count_all(rival_color()), 0);
    ck_assert_int_gt(
        count(around_road(under + 9, 0, 0.7, 3), color_mix(rival_color(), colors()->road, 0.55)),
        0);
    ck_assert_int_eq(count(around_road(over, 4, 0, 0), colors()->road), 1);
    ck_assert_int_gt(count(around_road(over - 10, 12.5, 0, 0), COLOR_DIM), 0);
    rig->world->puddles[0].gate = bridge->over;
    tracks_put_car(rig->world, 1, over + 8, 5, 0);
    look_from(over - 22);
    ck_assert_int_gt(count(around_road(over, 0, 0, 1), COLOR_OIL), 0);
    ck_assert_int_gt(count(around_road(over + 8, 5, 0.7, 2), rival_color()), 0);
    finish();
}
END_TEST

START_TEST(a_trackside_camera_sees_its_car_over_every_crest)
{
    for (int i = 0; i < 3; i++) {
        if (i < 2)
            on_hills(i ? "hairpins" : "grandprix", LANDSCAPE_FOREST, 58, 21);
        else
            at_bridge(58, 21);
        for (int metres = 0; metres < rig->track.length; metres += 3) {
            tracks_put_car(rig->world, 0, metres, 0, 0);
            camera = trackside_camera(rig->world, 0, 58, 21);
            const vec2 at = rig->world->bodies[0].position;
            const double height = world_height(rig->world, 0);
            ck_require(abs(around(at, height, 0).y - 12) <= 1 && clearance(at, height + 0.5) > 0,
                       "case %d, %d m", i, metres);
        }
    }
    finish();
}
END_TEST

START_TEST(the_haze_begins_at_one_distance_on_every_slope)
{
    int seen = 0, wrong = 0;
    on_hills("oval", LANDSCAPE_DESERT, 300, 100);
    const uint8_t *tones = colors()->ground;
    for (int metres = 0; metres < rig->track.length; metres += 170) {
        look_from(metres);
        const vec2 forward = trig_direction(camera.heading);
        for (int i = 0; i < 2 * 30; i++) {
            const int depth = i % 2 ? 252 : 268, right = (i - 30) * 5;
            const vec2 at =
                vec_step(vec_step(camera.at, forward, depth), vec_right(forward), right);
            const double height = ground_height(&rig->track.ground, at);
            const struct rect cell = around(at, height, 0);
            if (!cell.width || clearance(at, height) < 2 ||
                vec_dot(ground_slope(&rig->track.ground, at), forward) < 0.15 ||
                track_near_wall(&rig->track, 0, at, 30))
                continue;
            const bool clear =
                count(cell, tones[0]) + count(cell, tones[1]) + count(cell, tones[2]);
            const bool hazy = count(cell, colors()->haze) +
                              count(cell, color_mix(colors()->haze, tones[GROUND_LIT], 0.4));
            wrong += !(i % 2 ? clear : hazy);
            seen++;
        }
    }
    /* A cell is only so fine, and holds two colours. */
    ck_assert_msg(seen > 20 && 10 * wrong < seen, "%d of %d", wrong, seen);
    finish();
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_haze_begins_at_one_distance_on_every_slope,
                     a_road_that_climbs_far_ahead_is_unbroken,
                     the_car_keeps_its_place_and_no_ground_shows_through_the_road,
                     a_crest_hides_a_rival_and_a_slope_that_faces_the_camera_shows_it_on_the_road,
                     a_crest_never_hides_a_bend_without_a_sign_that_points_into_it,
                     slopes_are_lit_or_shaded_by_where_they_face_and_far_ones_are_hazy,
                     hills_in_a_sea_are_islands_with_beaches_and_the_sea_is_level,
                     a_car_leans_with_the_road_and_the_sky_grows_on_a_climb,
                     the_camera_comes_down_smoothly_to_pass_under_a_deck,
                     from_below_a_bridge_has_a_deck_piers_and_a_shadow_and_hides_what_is_on_it,
                     from_above_a_deck_hides_the_road_under_it_but_shows_who_is_there_faintly,
                     a_trackside_camera_sees_its_car_over_every_crest);
}
