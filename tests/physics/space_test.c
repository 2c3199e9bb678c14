#include "driftty/physics/space.h"

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"
#include "support/suite.h"

#define STEP_S (1.0 / 120)

static const struct segment room[] = {
    {{0, 0}, {40, 0}}, {{40, 0}, {40, 40}}, {{40, 40}, {0, 40}}, {{0, 40}, {0, 0}}};
static const vec2 pillar_points[] = {{100, 0}, {110, 0}, {110, 10}, {100, 10}};
static const struct polygon pillar = {pillar_points, COUNT_OF(pillar_points)};

static struct body ball(vec2 position, vec2 velocity)
{
    return (struct body){BODY_DYNAMIC, position, velocity, 2, 1, 0.25, .layer = 1, .mask = 1};
}

/* Returns the contacts of the last step. */
static struct contacts run(struct body *bodies, int count, int steps)
{
    struct spatial_grid walls;
    struct spatial_grid solids;
    const struct box pillar_box = polygon_bounds(pillar);
    spatial_grid_build_segments(&walls, room, COUNT_OF(room));
    spatial_grid_build(&solids, LIST_CLONE(&pillar_box, 1), 1);
    struct contacts contacts = {0};
    for (int i = 0; i < steps; i++)
        space_step(&(struct space){room, &walls, &pillar, &solids, NULL, {0}}, bodies, count,
                   STEP_S, &contacts);
    spatial_grid_free(&walls);
    spatial_grid_free(&solids);
    return contacts;
}

static double energy(const struct body *bodies, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += vec_dot(bodies[i].velocity, bodies[i].velocity) / bodies[i].inverse_mass / 2;
    return sum;
}

START_TEST(a_wall_gives_back_a_share_along_its_normal)
{
    struct body body = ball(vec(20, 2.05), vec(5, -20));
    const struct contacts contacts = run(&body, 1, 1);
    ck_assert_int_eq(contacts.count, 1);
    ck_assert_int_eq(contacts.list[0].b, SPACE_WALL);
    ck_assert_double_eq(contacts.list[0].speed, 20);
    ck_assert_double_eq(body.velocity.x, 5);
    ck_assert_double_eq(body.velocity.y, 5);
}
END_TEST

START_TEST(two_bodies_keep_their_momentum)
{
    struct body bodies[] = {ball(vec(15, 20), vec(30, 0)), ball(vec(20, 20), vec(0, 0))};
    bodies[1].inverse_mass = 0.5;
    run(bodies, 2, 10);
    ck_assert_double_eq_tol(bodies[0].velocity.x + 2 * bodies[1].velocity.x, 30, 1e-9);
    ck_assert_double_eq_tol(bodies[1].velocity.x - bodies[0].velocity.x, 7.5, 1e-9);
}
END_TEST

START_TEST(collisions_add_no_energy_and_nothing_tunnels_at_any_speed)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct rng rng = rng_make(seed, 0);
        struct body bodies[6];
        const double top = seed % 50 ? 100 : 20000;
        for (int i = 0; i < COUNT_OF(bodies); i++) {
            bodies[i] = ball(vec(5 + 6 * i, rng_between(&rng, 3, 37)), vec(0, 0));
            bodies[i].velocity.x = rng_between(&rng, -top, top);
            bodies[i].velocity.y = rng_between(&rng, -top, top);
            bodies[i].inverse_mass = rng_between(&rng, 0.2, 5);
            bodies[i].restitution = rng_unit(&rng);
        }
        for (int burst = 0; burst < 10; burst++) {
            const double before = energy(bodies, COUNT_OF(bodies));
            run(bodies, COUNT_OF(bodies), 4);
            ck_require(energy(bodies, COUNT_OF(bodies)) <= before * (1 + 1e-12), "energy grew");
            for (int i = 0; i < COUNT_OF(bodies); i++)
                ck_require(box_contains((struct box){{1.9, 1.9}, {38.1, 38.1}}, bodies[i].position),
                           "seed %d: a body left the room", (int)seed);
        }
    }
}
END_TEST

START_TEST(nothing_pushes_a_kinematic_body_and_it_crushes_nothing_through_a_wall)
{
    struct body bodies[] = {ball(vec(20, 5), vec(0, 0)), ball(vec(20, 20), vec(0, -30))};
    bodies[1].kind = BODY_KINEMATIC;
    bodies[1].inverse_mass = 0;
    bodies[1].radius = 8;
    run(bodies, 2, 120);
    ck_assert_double_eq_tol(bodies[1].position.y, -10, 1e-9);
    ck_assert_double_gt(bodies[0].position.y, 0);
}
END_TEST

START_TEST(masks_part_bodies_and_sensors_only_report)
{
    struct body bodies[] = {ball(vec(19, 20), vec(1, 0)), ball(vec(20, 20), vec(0, 0))};
    bodies[1].mask = 2;
    ck_assert_int_eq(run(bodies, 2, 1).count, 0);
    bodies[1].mask = 1;
    bodies[1].sensor = true;
    ck_assert_int_eq(run(bodies, 2, 1).count, 1);
    ck_assert_double_eq(bodies[0].velocity.x, 1);
}
END_TEST

START_TEST(a_body_put_inside_a_solid_comes_out)
{
    struct body body = ball(vec(108, 5), vec(0, 0));
    run(&body, 1, 1);
    ck_assert_double_eq(body.position.x, 112);
}
END_TEST

START_TEST(the_end_of_a_wall_pushes_a_body_straight_away_from_it)
{
    struct body body = ball(vec(-0.6, -0.8), vec(0, 0));
    run(&body, 1, 1);
    ck_assert_double_lt(vec_distance(body.position, vec(-1.2, -1.6)), 1e-9);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_end_of_a_wall_pushes_a_body_straight_away_from_it,
                     a_wall_gives_back_a_share_along_its_normal, two_bodies_keep_their_momentum,
                     collisions_add_no_energy_and_nothing_tunnels_at_any_speed,
                     nothing_pushes_a_kinematic_body_and_it_crushes_nothing_through_a_wall,
                     masks_part_bodies_and_sensors_only_report,
                     a_body_put_inside_a_solid_comes_out);
}
