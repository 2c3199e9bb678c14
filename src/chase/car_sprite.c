#include "chase/layers.h"

#include <string.h>

#include "driftty/draw/colors.h"

#define WHEELS_NEARER_M 1.0 /* than the middle */
/* The car's length hides nothing of itself. */
#define HALF_LENGTH_M 2.6
/* Sines of the angle between the car and the line of sight. */
#define QUARTER_SINE 0.24
#define SIDE_SINE 0.85

enum { END_ON, QUARTER, SIDE_ON, ANGLES, CAR_ROWS = 8 };
enum { COLOR_GLASS = 17, COLOR_GLINT = 68, COLOR_LAMP = 229, FLASH_TICKS = TICKS_PER_SECOND / 4 };

/* The far end points to the right. A colon is glass, an O a lamp and an @ a tyre. */
/* clang-format off */
static const struct {
    double least_scale; /* samples a metre */
    const char *rows[ANGLES][CAR_ROWS];
} sprites[] = {
    {23, {{"      ___________      ",
           "     /:::::::::::\\     ",
           "    /:::::::::::::\\    ",
           " __/:::::::::::::::\\__ ",
           "/=====================\\",
           "[OOOO      _      OOOO]",
           "[_____===========_____]",
           " @@@@'-----------'@@@@ "},
          {"         ___________        ",
           "       /:::::::::::/:\\____  ",
           "     /::::::::::::/:::/   \\ ",
           "  __/::::::::::::/::/      ]",
           " /==================/   _@@'",
           "[OOOO     _     OOOO]_/'    ",
           "[_____=========_____]@@     ",
           " @@@@'---------'@@@@        "},
          {"          ____________           ",
           "        _/:::::|::::::\\_         ",
           "==    _/:::::::|::::::::\\_____   ",
           "_|___/         |  -           \\_ ",
           "[O    ____     |       ____     \\",
           "'---'@@@@@@'---------'@@@@@@'---'"}}},
    {14, {{"    _______    ",
           "   /:::::::\\   ",
           " _/:::::::::\\_ ",
           "/_____________\\",
           "[OOO=======OOO]",
           " @@@'-----'@@@ "},
          {"      _______     ",
           "    /:::::::/:\\__ ",
           "  _/:::::::/::/  \\",
           " /___________/  _/",
           "[OOO=====OOO]_@@' ",
           " @@'-------@@@    "},
          {"       ________       ",
           "     _/:::|::::\\_     ",
           "=___/:::::|::::::\\___ ",
           "[O        |  -       \\",
           "'--@@@---------@@@---'"}}},
    {8, {{"  _____  ",
          " /:::::\\ ",
          "/_______\\",
          "[OO===OO]",
          " @@   @@ "},
         {"    _____   ",
          "  /::::/:\\_ ",
          " /______/ _/",
          "[OO==OO]_@' ",
          " @@   @@    "},
         {"    _____     ",
          "=__/::|::\\___ ",
          "[O    |      \\",
          "'-@@------@@-'"}}},
    {5.2, {{"  ___  ", " /:::\\ ", "[O===O]"}, {"  ____  ", " /::/:\\_", "[O==O]@'"}, {"   ___   ", " _/:::\\_ ", "[_@___@_\\"}}},
    {3, {{" __ ", "[==]"}, {"  __ ", "[==]/"}, {" __  ", "[@_@\\"}}},
    {0, {{"=="}, {"=="}, {"==="}}},
};
/* clang-format on */

/* The outline is drawn in the car's colour over the road, and the rest is filled with it. */
static struct pen pen_of(const struct car_shape *car, char glyph, bool outline, bool front)
{
    if (car->transparent)
        return pen_over(car->livery.color);
    if (glyph == '@')
        return (struct pen){COLOR_DIM, COLOR_BLACK, 0};
    if (glyph == 'O' && (front || car->reversing))
        return pen_black_on(COLOR_LAMP);
    if (glyph == 'O')
        return car->braking ? (struct pen){COLOR_INDEX_WHITE, COLOR_RED, 0}
                            : (struct pen){COLOR_RED, 88, 0};
    if (glyph == ':')
        return (struct pen){
            COLOR_GLINT,
            car->hunter && car->tick / FLASH_TICKS % 2 ? COLOR_INDEX_WHITE : COLOR_GLASS, 0};
    return outline ? pen_bold_over(car->livery.color) : pen_black_on(car->livery.color);
}

void car_sprite_draw(const struct grid *grid, const struct car_shape *car, bool mirror)
{
    const struct projection *projection = &car->projection;
    const struct camera_point middle = projection_point(projection, car->at, 0);
    if (middle.depth < HALF_LENGTH_M + 1)
        return;
    const double scale = projection_scale(projection, car->at);
    const vec2 sight = vec_unit(vec_sub(car->at, projection->at));
    const double sine = vec_cross(sight, car->facing);
    const bool front = vec_dot(sight, car->facing) < 0;
    const int angle = fabs(sine) < QUARTER_SINE ? END_ON
                      : fabs(sine) < SIDE_SINE  ? QUARTER
                                                : SIDE_ON;
    const bool flipped = ((sine < 0) != (front && angle == QUARTER)) != mirror;
    int size = 0, height = 1;
    while (scale < sprites[size].least_scale)
        size++;
    const char *const *rows = sprites[size].rows[angle];
    while (height < CAR_ROWS && rows[height])
        height++;

    const int width = (int)strlen(rows[0]);
    const double centre = projection->vanishing.x + (mirror ? -scale : scale) * middle.right;
    const int left = int_round(centre / RASTER_CELL_WIDTH - width / 2.0);
    const struct camera_point wheels = {0, middle.depth - WHEELS_NEARER_M, middle.height};
    const int top =
        int_floor(projection_sample(projection, wheels).y / RASTER_CELL_HEIGHT) + 1 - height;
    const double nearest = projection->in_front ? INFINITY : 1 / (middle.depth - HALF_LENGTH_M);
    for (int y = 0; y < height; y++) {
        const int first = (int)strspn(rows[y], " ");
        int last = width - 1;
        while (rows[y][last] == ' ')
            last--;
        for (int i = first; i <= last; i++) {
            const int x = left + (flipped ? width - 1 - i : i);
            const bool outline = width > 3 && (y == 0 || (y == height - 1 && height > 3) ||
                                               (width > 5 && (i == first || i == last) &&
                                                rows[y][i] != '[' && rows[y][i] != ']'));
            if (!raster_hides(projection->raster, x, top + y, nearest))
                grid_put(grid, x, top + y,
                         (uint32_t)(flipped ? stroke_mirrored(rows[y][i]) : rows[y][i]),
                         pen_of(car, rows[y][i], outline, front && angle != SIDE_ON));
        }
    }
    /* Between the lamps, or on the door. */
    const int plate = angle == QUARTER ? width / 3 : (width - 1) / 2;
    const int x = left + (flipped ? width - 2 - plate : plate), y = top + int_max(height - 2, 2);
    if (car->livery.number && height > 2 && !raster_hides(projection->raster, x, y, nearest))
        grid_printf(grid, x, y, pen_black_on(COLOR_INDEX_WHITE), "%02d", car->livery.number);
}
