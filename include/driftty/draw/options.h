/* What the player can choose about the picture. */
#ifndef DRIFTTY_DRAW_OPTIONS_H
#define DRIFTTY_DRAW_OPTIONS_H

#include <stdbool.h>

#include "driftty/draw/raster.h"

enum view_kind { VIEW_OVERHEAD, VIEW_CHASE, VIEW_KINDS };
/* Blocks needs a UTF-8 locale; whoever fills in the options sees to that. */
enum view_style { VIEW_STYLE_ASCII, VIEW_STYLE_BLOCKS, VIEW_STYLES };
/* Which block characters the blocks style may use. */
enum view_blocks { VIEW_BLOCKS_EIGHTHS, VIEW_BLOCKS_HALVES, VIEW_BLOCK_SETS };
enum view_palette { VIEW_PALETTE_STANDARD, VIEW_PALETTE_COLORBLIND, VIEW_PALETTES };
/* Auto is as much as the link allows. Medium has no scenery, and low has no effects either. */
enum view_detail {
    VIEW_DETAIL_AUTO,
    VIEW_DETAIL_FULL,
    VIEW_DETAIL_MEDIUM,
    VIEW_DETAIL_LOW,
    VIEW_DETAILS,
};
enum view_map_size { VIEW_MAP_SMALL, VIEW_MAP_MEDIUM, VIEW_MAP_LARGE, VIEW_MAP_SIZES };
enum view_units { VIEW_UNITS_KMH, VIEW_UNITS_MPH, VIEW_UNITS };
/* Auto is by score in drift mode, and otherwise by place. */
enum view_order { VIEW_ORDER_AUTO, VIEW_ORDER_PLACE, VIEW_ORDER_SCORE, VIEW_ORDERS };

extern const char *const view_kind_names[VIEW_KINDS];
extern const char *const view_style_names[VIEW_STYLES];
extern const char *const view_blocks_names[VIEW_BLOCK_SETS];
extern const char *const view_palette_names[VIEW_PALETTES];
extern const char *const view_detail_names[VIEW_DETAILS];
extern const char *const view_map_size_names[VIEW_MAP_SIZES];
extern const char *const view_units_names[VIEW_UNITS];
extern const char *const view_order_names[VIEW_ORDERS];

enum { VIEW_MIN_ZOOM = 50, VIEW_MAX_ZOOM = 200, VIEW_MIN_MAP_HZ = 1, VIEW_MAX_MAP_HZ = 60 };

struct view_options {
    enum view_kind kind;
    enum view_style style;
    enum view_blocks blocks;
    enum view_palette palette;
    enum view_detail detail;
    bool skid_marks, corner_grades, bend_arrow, medal_ghost;
    bool minimap, leaderboard, speedometer, fps_counter;
    enum view_map_size minimap_size;
    int minimap_hz;
    enum view_units units;
    enum view_order order;
    int zoom;        /* per cent; more draws larger */
    int ansi_colors; /* 8 or 16 where the terminal shows no others, or else 0; not a setting */
    bool blue_road;  /* where the terminal itself has only 8; not a setting */
};

#define VIEW_DEFAULTS                                                                       \
    {                                                                                       \
        .skid_marks = true, .corner_grades = true, .bend_arrow = true, .medal_ghost = true, \
        .minimap = true, .leaderboard = true, .speedometer = true,                          \
        .minimap_size = VIEW_MAP_MEDIUM, .minimap_hz = 15, .zoom = 100                      \
    }

enum raster_glyphs view_glyphs(struct view_options options);

#endif
