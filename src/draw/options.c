#include "driftty/draw/options.h"

const char *const view_kind_names[VIEW_KINDS] = {"overhead", "chase"};
const char *const view_style_names[VIEW_STYLES] = {"ascii", "blocks"};
const char *const view_blocks_names[VIEW_BLOCK_SETS] = {"eighths", "halves"};
const char *const view_palette_names[VIEW_PALETTES] = {"standard", "colorblind"};
const char *const view_detail_names[VIEW_DETAILS] = {"auto", "full", "medium", "low"};
const char *const view_map_size_names[VIEW_MAP_SIZES] = {"small", "medium", "large"};
const char *const view_units_names[VIEW_UNITS] = {"km/h", "mph"};
const char *const view_order_names[VIEW_ORDERS] = {"auto", "place", "score"};

enum raster_glyphs view_glyphs(struct view_options options)
{
    if (options.style == VIEW_STYLE_ASCII)
        return RASTER_ASCII;
    return options.blocks == VIEW_BLOCKS_HALVES ? RASTER_HALVES : RASTER_EIGHTHS;
}
