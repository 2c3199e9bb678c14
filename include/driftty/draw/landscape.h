/* The landscapes that a race is set in. Each is one row, which holds its colours, sky and scenery
 * for both views. */
#ifndef DRIFTTY_DRAW_LANDSCAPE_H
#define DRIFTTY_DRAW_LANDSCAPE_H

#include "driftty/draw/options.h"
#include "driftty/draw/viewport.h"
#include "driftty/track/track.h"

/* How far the verge runs out from a barrier. */
#define LANDSCAPE_VERGE_M 12.0

enum { SPRITE_COLORS = 5, SPRITE_ROWS = 4, LANDSCAPE_SPRITES = 4, LANDSCAPE_PROPS = 5 };
enum { SKY_BANDS = 5, SKY_LAYERS = 5, SKY_TONES = 3 };

/* A tree, a boat or a house from above. The letters a to e stand for the sprite colours. */
struct scenery_sprite {
    const char *glyphs[SPRITE_ROWS];
    const char *row_colors; /* one for each row of glyphs */
    const char *pixels[2 * SPRITE_ROWS];
};

/* Characters need a dark ground and sky to stand out on, so ascii has a scheme of its own. So have
 * blocks on a terminal with only 16 colours, or 8. The 8 have no dark grey, so their road is
 * blue, on which tyres and white lines both show. With so few colours, ascii takes
 * their road, and keeps its ground dark. */
enum scheme_kind { SCHEME_BLOCKS, SCHEME_ASCII, SCHEME_16_COLORS, SCHEME_8_COLORS, SCHEME_KINDS };
enum ground_tone { GROUND_SHADED, GROUND_LEVEL, GROUND_LIT, GROUND_TONES };

/* The colours of the chase view. A haze or a verge of 0 is left out. */
struct color_scheme {
    uint8_t sky[SKY_BANDS]; /* from the top down */
    uint8_t ground[GROUND_TONES];
    uint8_t haze, verge, runoff, road;
    uint8_t barrier_stripes[2], far_barrier;
};

enum sky_shape {
    SKY_STAR,
    SKY_SUN,
    SKY_CLOUD,
    SKY_HILL,
    SKY_PEAK,
    SKY_MESA,
    SKY_TOWER,
    SKY_SHAPES
};

/* Shapes of one kind, spread round the horizon. Lengths are in heights of the sky. */
struct sky_layer {
    enum sky_shape shape;
    int count;
    double half_width, height; /* of the largest */
    double lowest, highest;    /* where their bases lie */
    uint8_t tones[SKY_TONES];  /* lit, shaded and highlight; 0 leaves that part out */
};

/* The solid models beside the road. */
enum prop_kind {
    PROP_GREEN_PINE,
    PROP_SNOWY_PINE,
    PROP_GREEN_OAK,
    PROP_GOLDEN_OAK,
    PROP_COTTAGE,
    PROP_CHALET,
    PROP_CACTUS,
    PROP_RED_ROCK,
    PROP_GREY_ROCK,
    PROP_BUTTE,
    PROP_PALM,
    PROP_YACHT,
    PROP_LIGHTHOUSE,
    PROP_STREET_LAMP,
    PROP_WARM_TOWER,
    PROP_COOL_TOWER,
    PROP_NEON_SHOP,
    PROP_GRANDSTAND,
    PROP_KINDS
};

/* The chance that a plot of ground has the prop, if its nearest wall is within these metres. */
struct prop_placement {
    enum prop_kind kind;
    double chance, nearest, furthest;
};

struct landscape_style {
    /* From above. */
    uint8_t ground, runoff;
    uint8_t contour; /* in blocks; 0 for a sea, which has none in either style */
    uint8_t wall;    /* in blocks */
    struct pen rail; /* a wall in ascii */
    uint8_t sprite_colors[SPRITE_COLORS];
    struct scenery_sprite sprites[LANDSCAPE_SPRITES]; /* the most common first */

    /* In the chase view. */
    struct color_scheme schemes[SCHEME_KINDS];
    char texture;                         /* of the ground in ascii */
    struct sky_layer skyline[SKY_LAYERS]; /* the furthest first */
    struct prop_placement props[LANDSCAPE_PROPS];
};

extern const struct landscape_style landscapes[LANDSCAPES];

/* The seed picks it, unless the track's author has. */
const struct landscape_style *landscape_of(const struct track *track, uint64_t seed);
struct color_scheme landscape_scheme(const struct landscape_style *landscape,
                                     const struct view_options *options);
/* Whether the point is so near a landmark that other scenery would hide it. */
bool scenery_near_landmark(const struct track *track, vec2 point);
/* The sprites, from above. Where they stand depends only on the seed and the scale. `whole` leaves
 * out those that the edge of the grid would cut. */
void scenery_draw(const struct viewport *viewport, const struct track *track, uint64_t seed,
                  bool whole);

#endif
