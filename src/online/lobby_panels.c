/* The lobby's picture: the tracks of the vote, the table of drivers, and the chat. */
#include "online/lobby_parts.h"

#include <string.h>

#include "driftty/draw/colors.h"

enum { CAR_WIDTH = 9, STATE_WIDTH = 6, POINTS_WIDTH = 4, WINS_WIDTH = 5 };
enum { TITLE_MARGIN = 6, NARROWEST_TRACK = 24 }; /* of a box */
enum { NARROWEST_TABLE = NAME_WIDTH + 1 + CAR_WIDTH + STATE_WIDTH + POINTS_WIDTH };

struct rect lobby_track_area(const struct room_state *room, struct rect area, int choice)
{
    const struct lobby *lobby = &room->lobby;
    const int vote = room->self->choices.vote;
    const int shown =
        int_min(lobby->choice_count, int_max(area.width / NARROWEST_TRACK, ROOM_CHOICES));
    const int needed = vote == ROOM_NO_VOTE ? lobby_leading_choice(lobby) : vote;
    const int column = choice - int_max(needed + 1 - shown, 0);
    if (column < 0 || column >= shown)
        return (struct rect){0};
    const int left = (area.width + 1) * column / shown;
    const int right = (area.width + 1) * (column + 1) / shown - 1;
    return (struct rect){area.x + left, area.y, right - left, area.height};
}

struct formatted_text lobby_describe_terms(const struct ballot_race *race)
{
    const struct race_plan plan = race_setup_plan(&race->setup, &race->track);
    const struct rules *rules = &plan.rules;
    const struct formatted_text laps =
        text_format(", %d lap%s", rules->laps, rules->laps == 1 ? "" : "s");
    return text_format("%s%s%s%s%s, %s", modes[rules->mode].label,
                       modes[rules->mode].has_laps ? laps.text : "", race->one_car ? ", all " : "",
                       race->one_car ? car_names[rules->models[0]] : "",
                       rules->items ? ", items" : "", difficulty_names[plan.difficulty]);
}

static void draw_votes(const struct room_state *room, int choice, const struct grid *line)
{
    const struct lobby *lobby = &room->lobby;
    const int votes = lobby_votes(lobby, choice);
    const bool own = room->self->choices.vote == choice;
    int x = 0;
    if (choice == lobby_leading_choice(lobby))
        x = grid_text(line, x, 0, pen_black_on(COLOR_GREEN), " NEXT ");
    if (votes > 0)
        x = grid_printf(line, x, 0, pens[own ? ROLE_GOOD : ROLE_TEXT], " %d vote%s ", votes,
                        votes == 1 ? "" : "s");
    const struct lobby_member *proposer = lobby_proposer(lobby, choice);
    /* Part of a name may be the whole of another. */
    if (proposer && x + !votes + text_width(proposer->name) <= line->width)
        grid_printf(line, x, 0, pen_bold_over(COLOR_CYAN), "%s%s ", votes ? "" : " ",
                    proposer->name);
}

static void draw_track(const struct app *app, const struct room_state *room, int choice,
                       const struct canvas *canvas, struct rect area)
{
    const struct ballot_race *race = &room->ballot[choice];
    const struct race_setup *setup = &race->setup;
    const struct race_caption caption = race_setup_caption(setup, &race->track);
    struct formatted_text title = text_format("%d %s", choice + 1, caption.text);
    if (text_width(title.text) > area.width - TITLE_MARGIN && race_setup_has_layout(setup))
        title = text_format("%d %s%s", choice + 1,
                            setup->day.text[0] ? "daily" : layout_names[race_setup_layout(setup)],
                            race_setup_has_hills(setup) ? " hilly" : "");
    const bool boxed = area.height >= LOBBY_TRACK_MIN_ROWS;
    struct rect inside = area;
    if (boxed) {
        inside = canvas_box(canvas, area, room->lobby.choice_count > 1 ? title.text : caption.text);
        inside.height++;
    } else {
        const bool leads = choice == lobby_leading_choice(&room->lobby);
        inside.height = int_min(inside.height, 3);
        canvas_label(canvas, area.x, rect_cut_top(&inside, 1).y, area.width,
                     leads ? pen_black_on(COLOR_GREEN) : pens[ROLE_STRONG], title.text);
    }
    if (inside.height < 2)
        return;
    const struct grid foot = grid_window(&canvas->grid, rect_cut_bottom(&inside, 1));
    draw_votes(room, choice, &foot);
    struct formatted_text terms = lobby_describe_terms(race);
    while (text_width(terms.text) > inside.width + boxed && strchr(terms.text, ','))
        *strrchr(terms.text, ',') = '\0';
    grid_text(&canvas->grid, inside.x, rect_cut_bottom(&inside, 1).y, pens[ROLE_DIM], terms.text);
    const struct rect map = {inside.x - 1, inside.y, inside.width + 2, inside.height};
    if (boxed)
        track_card_draw_map(app, canvas, map, &race->track,
                            race_setup_plan(setup, &race->track).rules.seed);
}

void lobby_draw_tracks(const struct app *app, const struct room_state *room,
                       const struct canvas *canvas, struct rect area)
{
    bool passed = false;
    for (int choice = 0; choice < room->lobby.choice_count; choice++) {
        const struct rect own = lobby_track_area(room, area, choice);
        passed |= own.width > 0;
        if (own.width > 0)
            draw_track(app, room, choice, canvas, own);
        else
            grid_put(&canvas->grid, passed ? area.x + area.width : area.x - 1,
                     area.y + area.height / 2, passed ? '>' : '<', pens[ROLE_ACCENT]);
    }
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
    const struct lobby_member *member = lobby_find(lobby, standing->name);
    return member && !member->watching && !standing->rival ? member : NULL;
}

/* Every driver who is here, and the best `others` of the rest. */
static struct table table_of(const struct lobby *lobby, int others)
{
    struct table table = {0};
    for (int i = 0; i < lobby->standing_count; i++) {
        const struct lobby_member *member = driver_of(lobby, &lobby->standings[i]);
        if (member || others-- > 0)
            table.rows[table.count++] = (struct table_row){member, &lobby->standings[i]};
    }
    for (int i = 0; i < lobby->member_count && table.count < COUNT_OF(table.rows); i++)
        if (!lobby->members[i].watching && standings_find(lobby, lobby->members[i].name, false) < 0)
            table.rows[table.count++] = (struct table_row){&lobby->members[i], NULL};
    return table;
}

int lobby_table_height(const struct lobby *lobby, bool full)
{
    const bool other_leads = lobby->standing_count > 0 && !driver_of(lobby, &lobby->standings[0]);
    return 1 + table_of(lobby, full ? ROOM_STANDINGS : other_leads).count;
}

static void draw_state(const struct lobby *lobby, const struct grid *line, int x,
                       struct table_row row)
{
    if (!row.member && row.standing->rival)
        grid_text(line, x, 0, pens[ROLE_DIM], "rival");
    else if (!row.member)
        grid_text(line, x, 0, pens[ROLE_DIM],
                  lobby_find(lobby, row.standing->name) ? "watch" : "gone");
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
    const struct standing *own = standing ? standing : &(struct standing){0};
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

static void draw_row(const struct room_state *room, const struct grid *line, struct table_row row)
{
    const bool own = row.member == room->self;
    const struct pen pen = pens[own ? ROLE_ACCENT : row.member ? ROLE_STRONG : ROLE_DIM];
    const struct grid name = grid_window(line, (struct rect){0, 0, NAME_WIDTH, 1});
    grid_text(&name, 0, 0, pen, row.member ? row.member->name : row.standing->name);
    if (row.member)
        grid_text(line, NAME_WIDTH + 1, 0, pens[ROLE_TEXT],
                  car_models[row.member->choices.car].label);
    draw_state(&room->lobby, line, NAME_WIDTH + 1 + CAR_WIDTH, row);
    if (row.standing)
        draw_points(&room->lobby, line, pen, row.standing);
}

void lobby_draw_table(const struct room_state *room, const struct canvas *canvas, struct rect area)
{
    const struct lobby *lobby = &room->lobby;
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
        draw_row(room, &line, table.rows[i]);
    }
}

void lobby_draw_chat(const struct chat *chat, const struct canvas *canvas, struct rect area)
{
    const int oldest = int_max(chat->count - ROOM_CHAT_LINES, 0);
    for (int n = chat->count - 1; n >= oldest && area.height > 0; n--) {
        const struct chat_line *line = &chat->lines[n % ROOM_CHAT_LINES];
        const int indent = text_width(line->name) + 2;
        const int rows = canvas_paragraph_rows(area.width - indent, line->text);
        struct rect lines = rect_cut_bottom(&area, int_clamp(rows, 1, area.height));
        const struct grid name = grid_window(&canvas->grid, rect_cut_left(&lines, indent));
        grid_printf(&name, 0, 0, pen_bold_over(COLOR_CYAN), "%s:", line->name);
        canvas_paragraph(canvas, lines, pens[ROLE_TEXT], line->text);
    }
}
