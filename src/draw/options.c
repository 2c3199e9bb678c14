#include "driftty/draw/options.h"

const char *const view_style_names[VIEW_STYLES] = {"ascii", "blocks"};
const char *const view_palette_names[VIEW_PALETTES] = {"standard", "colorblind"};
const char *const view_detail_names[VIEW_DETAILS] = {"auto", "full", "medium", "low"};
const char *const view_map_size_names[VIEW_MAP_SIZES] = {"small", "medium", "large"};
const char *const view_units_names[VIEW_UNITS] = {"km/h", "mph"};
const char *const view_order_names[VIEW_ORDERS] = {"auto", "place", "score"};
