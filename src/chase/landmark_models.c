/* A landmark is only a few rows tall in a small window, so no part of one is much thinner than 2 m,
 * and few are taller than 40 m. Each is best known from its side. */
#include "chase/layers.h"

enum {
    WHITE,
    STONE,
    GREY,
    DARK,
    RED,
    BRICK,
    SAND,
    ROCK,
    GREEN,
    BLUE,
    ICE,
    YELLOW,
    LIGHT,
    FIRE,
    NEON,
    MATERIALS
};

/* clang-format off */
const struct material landmark_materials[MATERIALS] = {
    [WHITE] = {231, 231, 251, '#', 0}, [STONE] = {230, 187, 144, '#', 0},
    [GREY] = {246, 243, 240, '#', 0},  [DARK] = {237, 235, 234, ' ', 0},
    [RED] = {196, 160, 124, '#', 0},   [BRICK] = {173, 131, 95, '#', 0},
    [SAND] = {229, 221, 136, '#', 0},  [ROCK] = {209, 166, 88, '#', 0},
    [GREEN] = {82, 40, 28, '#', 0},    [BLUE] = {33, 26, 19, '#', 0},
    [ICE] = {231, 123, 38, '#', 0},    [YELLOW] = {226, 220, 172, '#', 0},
    [LIGHT] = {228, 228, 228, '#', 1}, [FIRE] = {202, 202, 202, '#', 1},
    [NEON] = {207, 201, 163, '#', 0},
};

/* It leans from one point of the side view to a higher one. */
#define BEAM(material, from, low, to, high, half_length, half_width, right) \
    {FORM(right), material, {low, (from) - (half_length), (from) + (half_length), half_width, right}, \
     {high, (to) - (half_length), (to) + (half_length), half_width, right}}
#define TURRET(high, half, ahead, right) \
    PILLAR(STONE, 0, high, half, half, ahead, right), PILLAR(RED, high, (high) + 9, (half) + 1.2, 0, ahead, right)
#define CHIMNEY(ahead) \
    PILLAR(WHITE, 0, 30, 2.8, 2, ahead, 0), PILLAR(RED, 19, 23, 2.5, 2.4, ahead, 0), \
    PILLAR(RED, 27, 31, 2.3, 2.2, ahead, 0), BALL(GREY, 35, 3.4, (ahead) - 2.5)
#define SAWTOOTH(rear) {SOLID_BOX, GREY, {11, rear, (rear) + 14, 12, 0}, {17, (rear) + 14, (rear) + 14, 12, 0}}
#define HUMP(ahead, high) \
    BEAM(NEON, (ahead) - 7, 0, (ahead) - 2, high, 2.6, 2.6, 0), \
    BEAM(NEON, (ahead) + 7, 0, (ahead) + 2, high, 2.6, 2.6, 0), ROOF(YELLOW, high, (high) + 3, (ahead) - 4, (ahead) + 4, 2.6)

const struct solid landmark_models[LANDMARKS][MODEL_SOLIDS] = {
    [LANDMARK_AIRCRAFT] = {
        BLOCK(WHITE, 5, 13, -20, 24, 4, 0), BLOCK(BLUE, 9, 11, -17, 25, 4.1, 0),
        {SOLID_BOX, WHITE, {5, 24, 33, 3, 0}, {13, 24, 24.5, 4, 0}},
        {SOLID_BOX, WHITE, {5, -21, -20, 4, 0}, {13, -35, -20, 2.5, 0}},
        {SOLID_BOX, RED, {13, -32, -18, 1.2, 0}, {27, -38, -32, 0.8, 0}},
        {SOLID_MIRRORED, GREY, {5.5, -6, 11, 4, 5}, {10, -15, -9, 4, 27}},
        {SOLID_MIRRORED, RED, {12, -33, -26, 2, 2}, {14.5, -37, -33, 2, 11}},
        BLOCK(RED, 2, 6.4, 1, 10, 2.2, 12), BLOCK(DARK, 0, 5, -4, -1, 1, 4), BLOCK(DARK, 0, 5, 20, 22, 1, 0)},
    [LANDMARK_ARCH] = {
        {SOLID_BOX, ROCK, {0, -40, -20, 9, 0}, {22, -30, -19, 6, 0}},
        {SOLID_BOX, ROCK, {0, 20, 38, 9, 0}, {22, 19, 29, 6, 0}},
        {SOLID_BOX, ROCK, {22, -30, -19, 6, 0}, {29, -26, -8, 6, 0}},
        {SOLID_BOX, ROCK, {22, 19, 29, 6, 0}, {29, 9, 26, 6, 0}},
        {SOLID_BOX, ROCK, {29, -26, 26, 6, 0}, {36, -15, 12, 4, 0}}},
    [LANDMARK_BALLOON] = {
        BLOCK(BRICK, 7, 10.5, -2.2, 2.2, 2.2, 0), BALL(FIRE, 12, 1.4, 0),
        PILLAR(RED, 13, 18, 2, 7, 0, 0), PILLAR(YELLOW, 18, 23, 7, 10, 0, 0), PILLAR(RED, 23, 28, 10, 10.5, 0, 0),
        PILLAR(YELLOW, 28, 33, 10.5, 8.5, 0, 0), PILLAR(RED, 33, 36.5, 8.5, 3.5, 0, 0)},
    [LANDMARK_BARN] = {
        BLOCK(RED, 0, 12, -20, 10, 10, 0), {SOLID_BOX, GREY, {12, -21, 11, 11, 0}, {19, -21, 11, 7, 0}},
        ROOF(GREY, 19, 23, -21, 11, 7), BLOCK(WHITE, 0, 8.5, -9, -1, 10.2, 0), BLOCK(WHITE, 0, 8.5, -20.2, 10.2, 4, 0),
        PILLAR(STONE, 0, 25, 4.6, 4.6, 17, 0), PILLAR(BLUE, 25, 30, 5, 1.5, 17, 0)},
    [LANDMARK_CASTLE] = {
        BLOCK(STONE, 0, 11, -24, 24, 14, 0), TURRET(19, 4.5, -25, 14), TURRET(19, 4.5, 25, 14),
        BLOCK(STONE, 11, 14, -17, -13, 1, 13), BLOCK(STONE, 11, 14, 13, 17, 1, 13),
        BLOCK(BRICK, 0, 21, -9, 9, 8, 0), BLOCK(BRICK, 21, 24, -9, -6, 8, 0), BLOCK(BRICK, 21, 24, 6, 9, 8, 0),
        TURRET(28, 3.5, 0, 0), BLOCK(YELLOW, 36, 39.5, 0, 6, 0.6, 0),
        BLOCK(DARK, 0, 8, -4, 4, 14.2, 0), BLOCK(DARK, 0, 8, -24.2, 24.2, 3.5, 0)},
    [LANDMARK_CHURCH] = {
        BLOCK(WHITE, 0, 11, -22, 10, 8, 0), ROOF(RED, 11, 20, -23, 10, 9),
        PILLAR(SAND, 0, 24, 5.5, 5.5, 14, 0), PILLAR(GREEN, 24, 40, 6.2, 0, 14, 0),
        BLOCK(DARK, 16, 21, 11.5, 16.5, 5.7, 0), BLOCK(DARK, 16, 21, 8.3, 19.7, 2.5, 0),
        BLOCK(BLUE, 3, 9, -18, -14, 8.2, 0), BLOCK(BLUE, 3, 9, -9, -5, 8.2, 0), BLOCK(BLUE, 3, 9, 0, 4, 8.2, 0)},
    [LANDMARK_CRANE] = {
        BLOCK(YELLOW, 0, 22, -13, -10, 1.4, 6), BLOCK(YELLOW, 0, 22, 3, 6, 1.4, 6),
        BLOCK(YELLOW, 22, 25.5, -22, 30, 2.5, 0), BLOCK(YELLOW, 19, 22, -13, 6, 7.4, 0),
        BLOCK(YELLOW, 25, 36, 3, 6, 1.5, 0), BEAM(YELLOW, 26, 25.5, 6, 35, 2, 1, 0), BEAM(YELLOW, -14, 25.5, 3, 35, 2, 1, 0),
        BLOCK(RED, 25.5, 30, -22, -14, 3, 0), BLOCK(DARK, 14, 22, 20.3, 21.7, 0.7, 0), BLOCK(RED, 9, 14, 15, 27, 2.5, 0),
        BLOCK(BLUE, 0, 5, -28, -15, 5, 0), BLOCK(GREEN, 0, 5, -9, 2, 4, 0)},
    [LANDMARK_FACTORY] = {
        BLOCK(BRICK, 0, 11, -30, 12, 12, 0), SAWTOOTH(-30), SAWTOOTH(-16), SAWTOOTH(-2),
        BLOCK(LIGHT, 4, 8, -27, 9, 12.2, 0), BLOCK(LIGHT, 4, 8, -30.2, 12.2, 8, 0), CHIMNEY(17), CHIMNEY(28)},
    [LANDMARK_ICEBERG] = {
        {SOLID_BOX, ICE, {0, -22, 12, 14, 0}, {34, -4, -2, 1, 2}},
        {SOLID_BOX, ICE, {0, 2, 28, 10, -4}, {19, 13, 20, 3, -4}},
        {SOLID_BOX, WHITE, {0, -30, -10, 9, 5}, {11, -26, -14, 6, 5}}},
    [LANDMARK_LIGHTHOUSE] = {
        PILLAR(GREY, 0, 4, 13, 9, 0, 0), PILLAR(WHITE, 4, 10, 5.6, 5.1, 0, 0), PILLAR(RED, 10, 16, 5.1, 4.6, 0, 0),
        PILLAR(WHITE, 16, 22, 4.6, 4.1, 0, 0), PILLAR(RED, 22, 28, 4.1, 3.6, 0, 0), PILLAR(DARK, 28, 29.5, 5, 5, 0, 0),
        PILLAR(LIGHT, 29.5, 34, 3, 3, 0, 0), PILLAR(RED, 34, 38, 4.2, 0, 0, 0),
        BLOCK(WHITE, 0, 8, 7, 18, 4, 0), ROOF(RED, 8, 12, 6, 19, 5)},
    [LANDMARK_OBSERVATORY] = {
        PILLAR(BRICK, 0, 13, 13, 12, 0, 0), PILLAR(BLUE, 13, 15, 13, 13, 0, 0), PILLAR(STONE, 15, 22, 12, 10.5, 0, 0),
        PILLAR(STONE, 22, 27, 10.5, 6.5, 0, 0), PILLAR(STONE, 27, 29, 6.5, 2, 0, 0), BEAM(BLUE, 4, 21, 17, 34, 3.2, 2.4, 0),
        BLOCK(BRICK, 0, 8, -28, -12, 7, 0), BLOCK(LIGHT, 3, 6, -25, -15, 7.2, 0)},
    [LANDMARK_PYRAMID] = {
        PILLAR(SAND, 0, 28, 26, 5.2, -8, 0), PILLAR(WHITE, 28, 35, 5.2, 0, -8, 0), PILLAR(SAND, 0, 17, 13, 0, 28, 0),
        BLOCK(DARK, 0, 6, -11, -5, 24, 0)},
    [LANDMARK_ROCKET] = {
        PILLAR(GREY, 0, 3, 14, 12, 0, 0), PILLAR(WHITE, 5, 30, 3.8, 3.8, 3, 0), PILLAR(RED, 30, 40, 3.8, 0, 3, 0),
        PILLAR(DARK, 19, 22, 3.9, 3.9, 3, 0), {SOLID_BOX, RED, {3, -7, 13, 1, 0}, {15, -0.5, 6.5, 1, 0}},
        {SOLID_BOX, RED, {3, 2, 4, 10, 0}, {15, 2, 4, 3.5, 0}},
        PILLAR(BLUE, 3, 33, 2.4, 1.8, -11, 0), BLOCK(BLUE, 25, 27.5, -11, 0, 1, 0)},
    [LANDMARK_SERPENT] = {
        HUMP(-20, 9), HUMP(2, 13), BEAM(NEON, -33, 0, -39, 10, 1.6, 1.6, 0), BEAM(NEON, 19, 0, 23, 23, 3.2, 3, 0),
        {SOLID_BOX, NEON, {23, 19, 37, 3.6, 0}, {30, 20, 29, 3, 0}}, BEAM(RED, 27, 17, 24, 23, 6, 2.4, 0),
        BLOCK(LIGHT, 26, 28.6, 25, 28, 3.7, 0), BEAM(YELLOW, 22, 29, 16, 35, 2, 1, 0)},
    [LANDMARK_SHIP] = {
        {SOLID_BOX, RED, {0, -36, 30, 7, 0}, {3, -37, 33, 7.6, 0}}, {SOLID_BOX, DARK, {3, -37, 33, 7.6, 0}, {10, -39, 42, 8.5, 0}},
        BLOCK(WHITE, 10, 24, -34, -20, 7, 0), BLOCK(BLUE, 19.5, 22, -34.2, -19.8, 7.2, 0),
        BLOCK(YELLOW, 24, 30, -32, -26, 2.5, 0), BLOCK(DARK, 30, 32, -32, -26, 2.5, 0),
        BLOCK(RED, 10, 19, -16, -4, 7, 0), BLOCK(YELLOW, 10, 14.5, -3, 9, 7, 0), BLOCK(GREEN, 14.5, 19, -3, 9, 7, 0),
        BLOCK(FIRE, 10, 14.5, 10, 22, 7, 0), BLOCK(WHITE, 10, 22, 31, 33, 1, 0)},
    [LANDMARK_SKYSCRAPER] = {
        PILLAR(BLUE, 0, 17, 12, 12, 0, 0), PILLAR(BLUE, 17, 29, 8, 8, 0, 0), PILLAR(BLUE, 29, 36, 4.5, 4.5, 0, 0),
        PILLAR(LIGHT, 5, 8, 12.2, 12.2, 0, 0), PILLAR(LIGHT, 12, 15, 12.2, 12.2, 0, 0), PILLAR(LIGHT, 22, 25, 8.2, 8.2, 0, 0),
        PILLAR(NEON, 36, 48, 3.5, 0, 0, 0)},
    [LANDMARK_TOWER] = {
        BLOCK(STONE, 0, 8, -20, 12, 8, 0), BLOCK(BLUE, 3, 6, -20.2, 12.2, 8.2, 0), PILLAR(WHITE, 8, 23, 3.8, 3.2, 4, 0),
        PILLAR(RED, 21, 25, 3.4, 7, 4, 0), PILLAR(BLUE, 25, 30, 7, 8.4, 4, 0), PILLAR(WHITE, 30, 32.5, 9, 7, 4, 0),
        PILLAR(RED, 32.5, 38, 1, 0.8, 4, 0)},
    [LANDMARK_TRAIN] = {
        BLOCK(GREEN, 5, 14, 14, 36, 4.5, 0), BLOCK(RED, 5, 19, 4, 14, 5, 0), BLOCK(LIGHT, 12.5, 17, 6.5, 11.5, 5.2, 0),
        PILLAR(YELLOW, 14, 21, 1.6, 2.8, 31, 0), BALL(WHITE, 25, 3.2, 28), BALL(WHITE, 29, 4.4, 20),
        {SOLID_BOX, RED, {0, 34, 42, 4.5, 0}, {6, 34, 36, 4.5, 0}},
        BLOCK(BLUE, 5, 15, -18, 1, 5, 0), BLOCK(YELLOW, 5, 15, -40, -21, 5, 0), BLOCK(GREY, 3, 5, -40, 36, 4, 0),
        BLOCK(STONE, 0, 4, 7, 14, 5, 0), BLOCK(STONE, 0, 4, 22, 29, 5, 0), BLOCK(STONE, 0, 4, -12, -5, 5, 0), BLOCK(STONE, 0, 4, -34, -27, 5, 0)},
    [LANDMARK_VOLCANO] = {
        PILLAR(GREEN, 0, 7, 32, 22, 0, 0), PILLAR(GREY, 7, 22, 22, 8.5, 0, 0), PILLAR(FIRE, 22, 26, 8.5, 6, 0, 0),
        {SOLID_BOX, FIRE, {9, -1, 2, 20.5, 0}, {22, -3, 3, 8.8, 0}}, {SOLID_BOX, FIRE, {9, -20.5, 20.5, 1.5, 0}, {22, -8.8, 8.8, 3, 0}},
        BALL(GREY, 30, 4.2, 1), BALL(STONE, 36, 5.5, 8)},
    [LANDMARK_WHEEL] = {
        BEAM(WHITE, -11, 0, 0, 21, 1.4, 1, 2), BEAM(WHITE, 11, 0, 0, 21, 1.4, 1, 2), BALL(LIGHT, 21, 3, 0),
        BLOCK(ICE, 20.3, 21.7, -17, 17, 0.7, 0), BLOCK(ICE, 4, 38, -0.7, 0.7, 0.7, 0),
        BEAM(NEON, 0, 4, 12, 9, 2.8, 1.2, 0), BEAM(NEON, 12, 9, 17, 21, 1.3, 1.2, 0), BEAM(NEON, 17, 21, 12, 33, 1.3, 1.2, 0),
        BEAM(NEON, 12, 33, 0, 38, 2.8, 1.2, 0), BEAM(NEON, 0, 4, -12, 9, 2.8, 1.2, 0), BEAM(NEON, -12, 9, -17, 21, 1.3, 1.2, 0),
        BEAM(NEON, -17, 21, -12, 33, 1.3, 1.2, 0), BEAM(NEON, -12, 33, 0, 38, 2.8, 1.2, 0),
        BALL(YELLOW, 9, 2.8, 12), BALL(YELLOW, 21, 2.8, 17), BALL(YELLOW, 33, 2.8, 12), BALL(YELLOW, 38, 2.8, 0),
        BALL(YELLOW, 9, 2.8, -12), BALL(YELLOW, 21, 2.8, -17), BALL(YELLOW, 33, 2.8, -12)},
    [LANDMARK_WINDMILL] = {
        PILLAR(BRICK, 0, 21, 8, 4.5, 0, 0), PILLAR(DARK, 21, 27, 5.5, 2, 0, 0), BLOCK(DARK, 0, 6, -2, 2, 8.1, 0),
        {SOLID_BOX, WHITE, {8, -18, -11, 1, 8.5}, {23, -1, 1, 1, 7}}, {SOLID_BOX, WHITE, {8, 11, 18, 1, 8.5}, {23, -1, 1, 1, 7}},
        {SOLID_BOX, WHITE, {23, -1, 1, 1, 7}, {38, 11, 18, 1, 5.5}}, {SOLID_BOX, WHITE, {23, -1, 1, 1, 7}, {38, -18, -11, 1, 5.5}}},
};
/* clang-format on */
