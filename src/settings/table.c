#include "driftty/settings/settings.h"

enum { DEFAULT_FPS = 60, MIN_FPS = 1, MAX_FPS = 240 };
enum { DEFAULT_FALLBACK_RATE = 16, MIN_FALLBACK_RATE = 1, MAX_FALLBACK_RATE = 1000 };
enum { DEFAULT_VISITORS = 24, MAX_VISITORS = 256 };

static const char *const toggle_names[] = {"off", "on"};
static const char *const hills_names[HILLS_CHOICES] = {"auto", "on", "off"};
static const char *const color_names[] = {"auto", "none", "8", "16", "256"};
static const char *const follow_names[FOLLOWS] = {
    "player", "leader", "rival1", "rival2", "rival3",  "rival4",  "rival5",
    "rival6", "rival7", "rival8", "rival9", "rival10", "rival11",
};

_Static_assert(sizeof(enum follow) == sizeof(int), "a choice is stored as an int");

#define FIELD(kind, field)                                      \
    .type = (kind), .offset = offsetof(struct settings, field), \
    .size = sizeof(((struct settings *)0)->field)
#define TOGGLE(field) FIELD(SETTING_BOOL, field), .choices = toggle_names, .max = 1, .step = 1
#define WHOLE(field, low, high, by) \
    FIELD(SETTING_INT, field), .min = (low), .max = (high), .step = (by)
#define REAL(field, low, high, by) \
    FIELD(SETTING_REAL, field), .min = (low), .max = (high), .step = (by)
#define CHOICE(field, names) \
    FIELD(SETTING_CHOICE, field), .choices = (names), .max = COUNT_OF(names) - 1, .step = 1
#define VOLUME(channel) WHOLE(audio.volumes[channel], 0, AUDIO_FULL_VOLUME, 5), .unit = "%"
#define BINDING(player, action)                                                            \
    FIELD(SETTING_BINDING, input.bindings.of[player][action]), .target = {player, action}, \
                                                               .tab = TAB_CONTROLS
#define BOTH_PLAYERS(key, label, help, action)              \
    {"controls." key, label, help, BINDING(0, action)},     \
    {                                                       \
        "controls.p2_" key, label, help, BINDING(1, action) \
    }

#define GAME .tab = TAB_GAME
#define RACE GAME, .flags = SETTING_DEFINES_RACE
#define TRACK GAME, .flags = SETTING_DEFINES_RACE | SETTING_SHAPES_TRACK
#define DISPLAY .tab = TAB_DISPLAY
#define CONTROLS .tab = TAB_CONTROLS
#define GAMEPAD CONTROLS, .flags = SETTING_HOST_ONLY
#define AUDIO .tab = TAB_AUDIO
#define OUTPUT AUDIO, .flags = SETTING_HOST_ONLY

/* clang-format off */
const struct setting setting_table[] = {
    {"game.name", "Name", "Your name in the standings and the records.",
     FIELD(SETTING_NAME, game.names[0]), GAME},
    {"game.p2_name", "Second player", "The second player's name.",
     FIELD(SETTING_NAME, game.names[1]), GAME},
    {"game.seed", "Seed", "A number or word picks the track. Leave it empty for new ones.",
     FIELD(SETTING_TEXT, game.seed), TRACK},
    {"game.layout", "Layout", "The kind of generated track. In the menus, auto means mixed.",
     CHOICE(game.layout, layout_names), TRACK},
    {"game.width", "Width", "The width of a generated track, in tiles.",
     WHOLE(game.width, BUBBLE_MIN_SIDE, BUBBLE_MAX_SIDE, 1), TRACK},
    {"game.height", "Height", "The height of a generated track, in tiles.",
     WHOLE(game.height, BUBBLE_MIN_SIDE, BUBBLE_MAX_SIDE, 1), TRACK},
    {"game.tile_size", "Tile size", "Larger tiles make a wider road and gentler corners.",
     REAL(game.tile_size, TILE_MIN_SIZE_M, TILE_MAX_SIZE_M, 1), .unit = "m", TRACK},
    {"game.detour", "Detours", "The chance that the road bulges out along each side.",
     REAL(game.detour, 0, 1, 0.05), TRACK},
    {"game.hills", "Hills", "Adds hills to any road. Auto adds them to new roads in the menus.",
     CHOICE(game.hills, hills_names), RACE},
    {"game.mode", "Mode", "The kind of race.",
     CHOICE(game.mode, mode_names), RACE},
    {"game.laps", "Laps", "Laps in a race, unless the track has its own number.",
     WHOLE(game.laps, 1, RULES_MAX_LAPS, 1), RACE},
    {"game.cars", "Cars", "The number of cars, including the players.",
     WHOLE(game.cars, 1, RULES_MAX_CARS, 1), RACE},
    {"game.car", "Car", "The car that you drive. In the menus, auto means the drifter.",
     CHOICE(game.car, car_names), RACE},
    {"game.mixed", "Mixed field", "Each rival drives its favourite car instead of yours.",
     TOGGLE(game.mixed), RACE},
    {"game.difficulty", "Difficulty", "How well the rivals drive.",
     CHOICE(game.difficulty, difficulty_names), RACE},
    {"game.items", "Items", "Boxes on the road hold thunder, oil and darts.",
     TOGGLE(game.items), RACE},
    {"display.zoom", "Zoom", "A higher zoom draws larger cars and less of the road.",
     WHOLE(view.zoom, VIEW_MIN_ZOOM, VIEW_MAX_ZOOM, 10), .unit = "%", GAME},
    {"game.camera", "Camera follows", "The car that the camera follows.",
     CHOICE(game.camera, follow_names), GAME},
    {"game.autopilot", "Autopilot", "The computer drives your car. Such a race sets no records.",
     TOGGLE(game.autopilot), GAME},
    {"online.folder", "Rooms folder", "A folder where this machine's users can share rooms.",
     FIELD(SETTING_TEXT, online_folder), GAME, .flags = SETTING_HOST_ONLY},
    {"online.remote_program", "Remote program", "The path of driftty on the machine that --via connects to.",
     FIELD(SETTING_TEXT, online_remote_program), GAME, .flags = SETTING_HOST_ONLY},
    {"arcade.welcome", "Welcome line", "A line that greets your arcade's visitors.",
     FIELD(SETTING_TEXT, arcade_welcome), GAME, .flags = SETTING_HOST_ONLY},
    {"arcade.max_visitors", "Most visitors", "How many visitors can be in your arcade at once.",
     WHOLE(arcade_max_visitors, 1, MAX_VISITORS, 1), GAME, .flags = SETTING_HOST_ONLY},

    {"display.view", "View", "From above, or in three dimensions from behind the car.",
     CHOICE(view.kind, view_kind_names), DISPLAY},
    {"display.style", "Style", "Blocks give a finer picture than ascii, but need UTF-8.",
     CHOICE(view.style, view_style_names), DISPLAY},
    {"display.blocks", "Blocks", "Choose halves if you see boxes or question marks.",
     CHOICE(view.blocks, view_blocks_names), DISPLAY},
    {"display.colors", "Colours", "How many colours to use; auto follows TERM and NO_COLOR.",
     CHOICE(colors, color_names), DISPLAY},
    {"display.palette", "Palette", "The colorblind palette never relies on red against green.",
     CHOICE(view.palette, view_palette_names), DISPLAY},
    {"display.fps", "Frame cap", "The most frames a second. A slow link gets fewer.",
     WHOLE(fps, MIN_FPS, MAX_FPS, 5), .unit = "fps", DISPLAY},
    {"display.fallback_rate", "Fallback rate", "The most to send over an SSH link that is not measured.",
     WHOLE(fallback_rate, MIN_FALLBACK_RATE, MAX_FALLBACK_RATE, 4), .unit = "kB/s", DISPLAY},
    {"display.detail", "Detail", "Medium has no scenery, and low no effects. Auto adapts to the link.",
     CHOICE(view.detail, view_detail_names), DISPLAY},
    {"display.skid_marks", "Skid marks", "Sliding tyres leave marks on the road.",
     TOGGLE(view.skid_marks), DISPLAY},
    {"display.corner_grades", "Corner grades", "Says whether each turn was early, perfect or late.",
     TOGGLE(view.corner_grades), DISPLAY},
    {"display.bend_arrow", "Bend arrow", "Shows the side and sharpness of the coming bend.",
     TOGGLE(view.bend_arrow), DISPLAY},
    {"display.medal_ghost", "Medal ghost", "In a time trial, shows a ghost that drives the time to beat.",
     TOGGLE(view.medal_ghost), DISPLAY},
    {"display.minimap", "Minimap", "Shows the whole track and every car on it.",
     TOGGLE(view.minimap), DISPLAY},
    {"display.minimap_size", "Minimap size", "How much room the minimap takes.",
     CHOICE(view.minimap_size, view_map_size_names), DISPLAY},
    {"display.minimap_rate", "Minimap rate", "How many times a second the minimap is updated.",
     WHOLE(view.minimap_hz, VIEW_MIN_MAP_HZ, VIEW_MAX_MAP_HZ, 5), .unit = "Hz", DISPLAY},
    {"display.leaderboard", "Leaderboard", "Shows each car's place, gap and drift score.",
     TOGGLE(view.leaderboard), DISPLAY},
    {"display.leaderboard_order", "Sorted by", "Auto sorts a drift race by score, and others by place.",
     CHOICE(view.order, view_order_names), DISPLAY},
    {"display.speedometer", "Speedometer", "Shows your speed and gear.",
     TOGGLE(view.speedometer), DISPLAY},
    {"display.units", "Units", "Kilometres or miles an hour.",
     CHOICE(view.units, view_units_names), DISPLAY},
    {"display.fps_counter", "FPS counter", "Shows how many frames a second reach the terminal.",
     TOGGLE(view.fps_counter), DISPLAY},

    {"controls.steering", "Steering", "How keys steer the car. Auto chooses for your terminal.",
     CHOICE(input.steering, steering_names), CONTROLS},
    {"controls.assists", "Assists", "With hold steering, the car helps you to turn and brake.",
     TOGGLE(input.assists), CONTROLS},
    {"controls.auto_rescue", "Auto rescue", "Rescues a car that has been stuck for three seconds.",
     TOGGLE(input.auto_rescue), CONTROLS},
    BOTH_PLAYERS("throttle", "Throttle", "Speeds up.", ACTION_THROTTLE),
    BOTH_PLAYERS("brake", "Brake", "Brakes, and at a standstill reverses.", ACTION_BRAKE),
    BOTH_PLAYERS("left", "Left", "Steers left.", ACTION_LEFT),
    BOTH_PLAYERS("right", "Right", "Steers right.", ACTION_RIGHT),
    BOTH_PLAYERS("handbrake", "Handbrake", "Starts a slide.", ACTION_HANDBRAKE),
    BOTH_PLAYERS("boost", "Boost", "Fires the boost that drifting has charged.", ACTION_BOOST),
    BOTH_PLAYERS("use", "Item or fire", "Uses an item, or fires in a pursuit.", ACTION_USE),
    BOTH_PLAYERS("rescue", "Rescue", "Puts the car back on the road.", ACTION_RESCUE),
    BOTH_PLAYERS("look_behind", "Look behind", "Looks behind you in the chase view.", ACTION_LOOK_BEHIND),
    {"controls.pause", "Pause", "Pauses the race.", BINDING(0, ACTION_PAUSE)},
    {"controls.view", "Change view", "Switches between the overhead and chase views.", BINDING(0, ACTION_VIEW)},
    {"controls.style", "Change style", "Switches between the ascii and blocks styles.", BINDING(0, ACTION_STYLE)},
    {"controls.mute", "Mute", "Turns the sound off or on.", BINDING(0, ACTION_MUTE)},
    {"controls.help", "Help", "Shows the keys.", BINDING(0, ACTION_HELP)},
    {"controls.camera", "Next car", "Follows the next car.", BINDING(0, ACTION_CAMERA)},
    {"controls.overlay", "Overlay", "Shows the hunters' paths.", BINDING(0, ACTION_OVERLAY)},
    {"controls.restart", "Restart", "Starts a time trial again.", BINDING(0, ACTION_RESTART)},
    {"controls.zoom_in", "Zoom in", "Draws the cars larger.", BINDING(0, ACTION_ZOOM_IN)},
    {"controls.zoom_out", "Zoom out", "Shows more of the road.", BINDING(0, ACTION_ZOOM_OUT)},
    {"controls.gamepad", "Gamepad", "Uses gamepads that are plugged in, except over SSH.",
     TOGGLE(input.gamepad), GAMEPAD},
    {"controls.steer_axis", "Steering axis", "The stick that steers.",
     CHOICE(input.steer_axis, pad_axis_names), GAMEPAD},
    {"controls.throttle_axis", "Throttle axis", "The trigger or stick that speeds up.",
     CHOICE(input.throttle_axis, pad_axis_names), GAMEPAD},
    {"controls.brake_axis", "Brake axis", "The trigger or stick that brakes.",
     CHOICE(input.brake_axis, pad_axis_names), GAMEPAD},
    {"controls.invert_steer", "Invert steering", "Swaps left and right on the steering axis.",
     TOGGLE(input.invert_steer), GAMEPAD},
    {"controls.invert_pedals", "Invert pedals", "Swaps the throttle and brake axes.",
     TOGGLE(input.invert_pedals), GAMEPAD},
    {"controls.dead_zone", "Dead zone", "How far a stick moves before it counts.",
     WHOLE(input.dead_zone, 0, DEAD_ZONE_MAX_PERCENT, 1), .unit = "%", GAMEPAD},

    {"audio.enabled", "Sound", "Auto is off over SSH, where the sound would play on the server.",
     CHOICE(audio.mode, audio_mode_names), OUTPUT},
    {"audio.backend", "Sound system", "Auto uses the first sound system that answers.",
     CHOICE(audio.backend, audio_backend_names), OUTPUT},
    {"audio.device", "Device", "The name of the output. Leave it empty for the default.",
     FIELD(SETTING_TEXT, audio.device), OUTPUT},
    {"audio.master", "Master", "The volume of everything.", VOLUME(AUDIO_MASTER), AUDIO},
    {"audio.engine", "Engine", "The volume of the engines.", VOLUME(AUDIO_ENGINE), AUDIO},
    {"audio.tyres", "Tyres", "The volume of squealing tyres.", VOLUME(AUDIO_TYRES), AUDIO},
    {"audio.wall", "Walls", "The volume of hits and shots.", VOLUME(AUDIO_WALL), AUDIO},
    {"audio.ui", "Interface", "The volume of menus, the countdown, laps and items.",
     VOLUME(AUDIO_UI), AUDIO},
};
/* clang-format on */

const int setting_count = COUNT_OF(setting_table);
_Static_assert(COUNT_OF(setting_table) <= SETTINGS_MAX, "raise SETTINGS_MAX");

struct settings settings_default(void)
{
    const struct bubble_plan track = BUBBLE_DEFAULTS;
    return (struct settings){
        .game = {.layout = LAYOUT_AUTO,
                 .width = track.width,
                 .height = track.height,
                 .tile_size = track.tile_size,
                 .detour = track.detour,
                 .laps = 3,
                 .cars = 5,
                 .car = CAR_AUTO,
                 .difficulty = DIFFICULTY_NORMAL},
        .view = VIEW_DEFAULTS,
        .fps = DEFAULT_FPS,
        .fallback_rate = DEFAULT_FALLBACK_RATE,
        .input = input_options_default(),
        .audio = audio_defaults,
        .arcade_max_visitors = DEFAULT_VISITORS,
    };
}
