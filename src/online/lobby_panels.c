/* The lobby's picture: the tracks of the vote, the table of drivers, and the chat. */
#include "online/lobby_parts.h"

#include <stdio.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/minimap.h"

enum { CAR_WIDTH = 9, STATE_WIDTH = 6, POINTS_WIDTH = 4, WINS_WIDTH = 5 };
enum { TITLE_MARGIN = 6 }; /* of a box */
enum { NARROWEST_TABLE = NAME_WIDTH + 1 + CAR_WIDTH + STATE_WIDTH + POINTS_WIDTH };

struct rect lobby_track_area(const struct lobby *lobby, struct rect area, int choice)
{
    const int left = (area.width + 1) * choice / lobby->choice_count;
    const int right = (area.width + 1) * (choice + 1) / lobby->choice_count - 1;
    return (struct rect){area.x + left, area.y, right - left, area.height};
}

static void draw_votes(const struct room_client *client, int choice, const struct grid *line)
{
    const struct lobby *lobby = room_client_lobby(client);
    const int votes = lobby_votes(lobby, choice);
    const bool own = room_client_self(client)->choices.vote == choice;
    int x = 0;
    if (choice == lobby_leading_choice(lobby))
        x = grid_text(line, x, 0, pen_black_on(COLOR_GREEN), " NEXT ");
    if (votes > 0)
        grid_printf(line, x, 0, pens[own ? ROLE_GOOD : ROLE_TEXT], " %d vote%s ", votes,
                    votes == 1 ? "" : "s");
}

static void draw_track(const struct app *app, const struct room_client *client, int choice,
                       const struct canvas *canvas, struct rect area)
{
    const struct lobby *lobby = room_client_lobby(client);
    const struct track *track = room_client_track(client, choice);
    const struct race_setup *setup = room_client_setup(client, choice);
    const struct race_caption caption = race_setup_caption(setup, track);
    char title[sizeof caption.text + 16];
    snprintf(title, sizeof title, "%d %s", choice + 1, caption.text);
    if (text_width(title) > area.width - TITLE_MARGIN && race_setup_has_layout(setup))
        snprintf(title, sizeof title, "%d %s", choice + 1,
                 setup->day.text[0] ? "daily" : layout_names[race_setup_layout(setup)]);
    if (area.height < LOBBY_TRACK_MIN_ROWS) {
        canvas_label(canvas, area.x, area.y, area.width,
                     choice == lobby_leading_choice(lobby) ? pen_black_on(COLOR_GREEN)
                                                           : pens[ROLE_TEXT],
                     title);
        return;
    }
    struct rect inside = canvas_box(canvas, area, lobby->choice_count > 1 ? title : caption.text);
    const struct grid foot = grid_window(
        &canvas->grid, (struct rect){inside.x, area.y + area.height - 1, inside.width, 1});
    draw_votes(client, choice, &foot);
    inside.x--;
    inside.width += 2;
    const struct grid map = grid_window(&canvas->grid, inside);
    minimap_draw_preview(&map, track, view_glyphs(app_view_options(app)),
                         race_setup_plan(setup, track).rules.seed);
}

void lobby_draw_tracks(const struct app *app, const struct room_client *client,
                       const struct canvas *canvas, struct rect area)
{
    const struct lobby *lobby = room_client_lobby(client);
    for (int choice = 0; choice < lobby->choice_count; choice++)
        draw_track(app, client, choice, canvas, lobby_track_area(lobby, area, choice));
}

/* Either may be null: for a driver who has not raced yet, and for a rival or one who has left. */
struct table_row {
    const struct lobby_member *member;
    const struct standing *standing;
};

struct table {
    struct table_row rows[ROOM_STANDINGS + ROOM_DRIVERS];
    int count;
};

static const struct lobby_member *driver_of(const struct lobby *lobby,
                                            const struct standing *standing)
{
    for (int i = 0; i < lobby->member_count && !standing->rival; i++)
        if (!lobby->members[i].watching && text_same_name(lobby->members[i].name, standing->name))
            return &lobby->members[i];
    return NULL;
}

/* Every driver who is here, and the best `others` of the rest. */
static struct table table_of(const struct lobby *lobby, int others)
{
    struct table table = {0};
    bool listed[ROOM_MEMBERS] = {0};
    for (int i = 0; i < lobby->standing_count; i++) {
        const struct lobby_member *member = driver_of(lobby, &lobby->standings[i]);
        if (member)
            listed[member - lobby->members] = true;
        if (member || others-- > 0)
            table.rows[table.count++] = (struct table_row){member, &lobby->standings[i]};
    }
    for (int i = 0; i < lobby->member_count && table.count < COUNT_OF(table.rows); i++)
        if (!listed[i] && !lobby->members[i].watching)
            table.rows[table.count++] = (struct table_row){&lobby->members[i], NULL};
    return table;
}

int lobby_table_height(const struct lobby *lobby, bool full)
{
    return 1 + table_of(lobby, full ? ROOM_STANDINGS : 0).count;
}

static void draw_state(const struct grid *line, int x, struct table_row row)
{
    if (!row.member)
        grid_text(line, x, 0, pens[ROLE_DIM], row.standing->rival ? "rival" : "gone");
    else if (row.member->choices.presence != PRESENCE_HERE)
        grid_text(line, x, 0, pens[ROLE_BAD], "away");
    else if (row.member->choices.ready)
        grid_text(line, x, 0, pens[ROLE_GOOD], "READY");
    else
        grid_text(line, x, 0, pens[ROLE_DIM], "here");
}

/* From the right, as many as fit. A null standing gives the headings. */
static void draw_points(const struct lobby *lobby, const struct grid *line, struct pen pen,
                        const struct standing *standing)
{
    const struct standing none = {0};
    const struct standing *own = standing ? standing : &none;
    const struct {
        const char *heading;
        int value;
    } columns[] = {{"CUP", own->cup_points}, {"PTS", own->points}, {"WINS", own->wins}};
    const int first = lobby->cup_round > 0 ? 0 : 1;
    const int count =
        int_clamp(1 + (line->width - NARROWEST_TABLE) / WINS_WIDTH, 1, COUNT_OF(columns) - first);
    for (int i = 0; i < count; i++)
        grid_text_right(line, line->width - (count - 1 - i) * WINS_WIDTH, 0, pen,
                        standing ? number_grouped(columns[first + i].value).text
                                 : columns[first + i].heading);
}

static void draw_row(const struct room_client *client, const struct grid *line,
                     struct table_row row)
{
    const bool own = row.member == room_client_self(client);
    const struct pen pen = pens[own ? ROLE_ACCENT : row.member ? ROLE_STRONG : ROLE_DIM];
    const struct grid name = grid_window(line, (struct rect){0, 0, NAME_WIDTH, 1});
    grid_text(&name, 0, 0, pen, row.member ? row.member->name : row.standing->name);
    if (row.member)
        grid_text(line, NAME_WIDTH + 1, 0, pens[ROLE_TEXT],
                  car_models[row.member->choices.car].label);
    draw_state(line, NAME_WIDTH + 1 + CAR_WIDTH, row);
    if (row.standing)
        draw_points(room_client_lobby(client), line, pen, row.standing);
}

void lobby_draw_table(const struct room_client *client, const struct canvas *canvas,
                      struct rect area)
{
    const struct lobby *lobby = room_client_lobby(client);
    const int drivers = lobby_drivers(lobby);
    if (area.height > drivers) {
        const struct grid line = grid_window(&canvas->grid, rect_cut_top(&area, 1));
        grid_printf(&line, 0, 0, pens[ROLE_DIM], "%-*s CAR", NAME_WIDTH, "DRIVER");
        if (lobby->standing_count > 0)
            draw_points(lobby, &line, pens[ROLE_DIM], NULL);
    }
    const struct table table = table_of(lobby, area.height - drivers);
    for (int i = 0; i < table.count; i++) {
        const struct grid line = grid_window(&canvas->grid, rect_cut_top(&area, 1));
        draw_row(client, &line, table.rows[i]);
    }
}

void lobby_draw_chat(const struct chat *chat, const struct canvas *canvas, struct rect area)
{
    const int oldest = int_max(chat->count - ROOM_CHAT_LINES, 0);
    for (int n = chat->count - 1; n >= oldest && area.height > 0; n--) {
        const struct chat_line *line = &chat->lines[n % ROOM_CHAT_LINES];
        const int indent = line->name[0] ? text_width(line->name) + 2 : 0;
        const struct pen pen = pens[line->name[0] ? ROLE_TEXT : ROLE_DIM];
        const int rows =
            canvas_paragraph(canvas, (struct rect){.width = area.width - indent}, pen, line->text);
        struct rect lines = rect_cut_bottom(&area, int_clamp(rows, 1, area.height));
        const struct grid name = grid_window(&canvas->grid, rect_cut_left(&lines, indent));
        grid_printf(&name, 0, 0, pen_bold_over(COLOR_CYAN), "%s:", line->name);
        canvas_paragraph(canvas, lines, pen, line->text);
    }
}
