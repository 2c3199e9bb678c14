#include "screens/settings_about.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "config.h"
#include "driftty/audio/device.h"

#if defined __clang__
#define COMPILER "clang " __clang_version__
#elif defined __GNUC__
#define COMPILER "gcc " __VERSION__
#else
#define COMPILER "a C11 compiler"
#endif

#ifdef HAVE_SDL
#define GAMEPAD_LIBRARY ", SDL2"
#else
#define GAMEPAD_LIBRARY ""
#endif

enum { MARGIN = 2, LABEL_WIDTH = 11, FACT_SIZE = PATH_SIZE + 64 };

/* The facts are written twice: once on no canvas, to learn their height. */
struct sheet {
    struct canvas canvas;
    int width, y;
};

PRINTF_LIKE(4, 5)
static void fact(struct sheet *sheet, enum role role, const char *label, const char *format, ...)
{
    char text[FACT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const int x = MARGIN + LABEL_WIDTH;
    grid_text(&sheet->canvas.grid, MARGIN, sheet->y, pens[role == ROLE_BAD ? role : ROLE_DIM],
              label);
    const struct rect area = {x, sheet->y, sheet->width - x, sheet->canvas.grid.height};
    sheet->y += canvas_prose(&sheet->canvas, area, pens[role == ROLE_BAD ? ROLE_TEXT : role], text);
}

/* With ~ for the home folder, which saves a line on a small screen. */
static void located(struct sheet *sheet, enum role role, const char *label, const char *text)
{
    const char *home = getenv("HOME");
    const size_t length = home ? strlen(home) : 0;
    if (length > 1 && strncmp(text, home, length) == 0 && text[length] == '/')
        fact(sheet, role, label, "~%s", text + length);
    else
        fact(sheet, role, label, "%s", text[0] ? text : "none");
}

static void write_warnings(struct sheet *sheet, const struct warnings *warnings)
{
    for (int i = 0; i < int_min(warnings->count, WARNINGS_KEPT); i++)
        located(sheet, ROLE_BAD, "Warning", warnings->kept[i].text);
    if (warnings->count > WARNINGS_KEPT)
        fact(sheet, ROLE_BAD, "", "and %d more", warnings->count - WARNINGS_KEPT);
    sheet->y += warnings->count > 0;
}

static void write_build(struct sheet *sheet)
{
    struct utsname system = {0};
    uname(&system);
    fact(sheet, ROLE_STRONG, "Version", "driftty %s, rules version %d", DRIFTTY_VERSION,
         RULES_VERSION);
    fact(sheet, ROLE_TEXT, "Build", "%s, %s %s", COMPILER, system.sysname, system.machine);
    const char *sound = device_library_version();
    fact(sheet, ROLE_TEXT, "Libraries", "%s%s%s, inih" GAMEPAD_LIBRARY, term_library(),
         sound ? ", libsoundio " : "", sound ? sound : "");
    sheet->y++;
}

static void write_terminal(struct sheet *sheet, const struct term_status *terminal)
{
    static const char *const keyboards[] = {
        [TERM_KEYBOARD_PLAIN] = "reports no key releases",
        [TERM_KEYBOARD_KITTY] = "reports key releases (kitty protocol)",
        [TERM_KEYBOARD_WIN32] = "reports key releases (win32-input-mode)",
    };
    fact(sheet, ROLE_TEXT, "Terminal", "%s, %dx%d, %d colours, %s", terminal->name, terminal->width,
         terminal->height, terminal->colors, terminal->utf8 ? "UTF-8" : "ASCII only");
    fact(sheet, ROLE_TEXT, "Keyboard", "%s", keyboards[terminal->keyboard]);
    if (terminal->answers)
        fact(sheet, ROLE_TEXT, "Link", "%.0f ms round trip%s", terminal->round_trip * 1000,
             terminal->slow ? ", and too slow for every frame" : "");
    else
        fact(sheet, ROLE_TEXT, "Link", "not measured: the terminal answers no queries");
}

static void write_host(struct sheet *sheet, const struct app *app)
{
    fact(sheet, ROLE_TEXT, "Sound", "%s", audio_status(app->audio).text);
    fact(sheet, ROLE_TEXT, "Gamepad", "%s",
         app->gamepads ? gamepads_status(app->gamepads).text : "turned off");
    sheet->y++;
    located(sheet, ROLE_TEXT, "Settings", app->config.path.text);
    located(sheet, ROLE_TEXT, "Data", paths_user(PATH_DATA, "").text);
    located(sheet, ROLE_TEXT, "Log", app->log ? log_path(app->log) : "");
}

static void write_all(struct sheet *sheet, const struct app *app)
{
    if (!app->options.kiosk)
        write_warnings(sheet, &app->config.warnings);
    write_build(sheet);
    write_terminal(sheet, app->terminal);
    if (app->options.kiosk)
        fact(sheet, ROLE_TEXT, "Settings", "last until you leave");
    else
        write_host(sheet, app);
}

int settings_about_draw(const struct app *app, const struct canvas *canvas, struct rect area,
                        int top)
{
    struct sheet sheet = {.width = area.width};
    write_all(&sheet, app);
    grid_resize(&sheet.canvas.grid, area.width, sheet.y);
    grid_clear(&sheet.canvas.grid, pens[ROLE_TEXT]);
    sheet.y = 0;
    write_all(&sheet, app);

    const int last = int_max(sheet.y - area.height, 0);
    top = int_clamp(top, 0, last);
    const struct grid window = grid_window(&canvas->grid, area);
    grid_blit(&window, 0, -top, &sheet.canvas.grid);
    grid_free(&sheet.canvas.grid);
    if (top > 0)
        grid_put(&window, 0, 0, '^', pens[ROLE_ACCENT]);
    if (top < last)
        grid_put(&window, 0, area.height - 1, 'v', pens[ROLE_ACCENT]);
    return top;
}
