#include "driftty/edit/history.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/rng.h"
#include "driftty/base/scalar.h"
#include "driftty/base/trig.h"
#include "driftty/edit/edit.h"
#include "driftty/edit/property.h"
#include "driftty/edit/road_outline.h"
#include "driftty/edit/tile_brush.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "support/suite.h"

enum { SEEDS = 24, OPERATIONS = 120, OPERATION_KINDS = 12 };

static struct part any_part(const struct track_source *source, struct rng *rng)
{
    const struct handles handles = part_handles(source);
    struct part part =
        handles.count ? handles.list[rng_below(rng, handles.count)].part : (struct part){0};
    free(handles.list);
    if ((part.kind == PART_SHAPE || part.kind == PART_MOVER) && rng_chance(rng, 0.3))
        part.point = PART_WHOLE;
    return part;
}

static void add_ground(struct track_source *source, struct rng *rng, vec2 at)
{
    if (source->kind != TRACK_TILES) {
        edit_insert_point(
            source, (struct part){.kind = source->kind == TRACK_ARENA ? PART_BOUNDARY : PART_NODE},
            at);
        return;
    }
    struct tile_brush tile_brush = {0};
    tile_brush_begin(&tile_brush, tile_brush_square(source, at));
    for (int i = 0; i < 12; i++)
        tile_brush_step(&tile_brush, source, (enum compass)rng_below(rng, COMPASS_POINTS));
    tile_brush_end(&tile_brush);
}

static void operate(struct track_source *source, struct rng *rng)
{
    const double x = rng_between(rng, -200, 200);
    const vec2 at = vec(x, rng_between(rng, -200, 200));
    const struct part part = any_part(source, rng);
    const enum property property = (enum property)rng_below(rng, PROPERTY_KP);
    switch (rng_below(rng, OPERATION_KINDS)) {
    case 0:
        part_move(source, part, at);
        break;
    case 1:
        part_delete(source, part);
        break;
    case 2:
        if (part.kind == PART_SHAPE)
            edit_insert_point(source, part, at);
        else
            edit_add_shape(source, (enum shape_kind)rng_below(rng, SHAPE_KINDS), SURFACE_ICE, at);
        break;
    case 3:
        edit_add(source, x > 0 ? PART_MOVER : PART_LANDMARK, at);
        break;
    case 4:
        edit_add(source, source->kind == TRACK_ARENA ? PART_HUNTER : PART_BOX, at);
        break;
    case 5:
        edit_set_finish(source, at);
        break;
    case 6:
        (x > 0 ? edit_reverse_road : edit_finish_on_straight)(source);
        break;
    case 7:
    case 8:
        if (property_applies(property, source, part))
            property_set(property, source, part, x);
        break;
    default:
        add_ground(source, rng, at);
    }
}

/* The file's text is a check that does not depend on the snapshots. */
static struct buffer written(const struct track_source *source)
{
    struct buffer text = {0};
    track_file_write(source, &text);
    return text;
}

static void require_text(const struct track_source *source, const struct buffer *wanted)
{
    struct buffer text = written(source);
    ck_require(strcmp(buffer_text(&text), buffer_text(wanted)) == 0, "%.1500s\nis not\n%.1500s",
               text.data, wanted->data);
    buffer_free(&text);
}

static void require_readable_and_drawable(const struct track_source *source,
                                          const struct buffer *text)
{
    struct track_source read;
    struct error error;
    ck_require(track_file_parse("t", text->data, text->size, &read, NULL, &error), "%s",
               error.text);
    require_text(&read, text);
    source_free(&read);
    struct road_outline road_outline = road_outline_make(source, NULL);
    ck_require(isfinite(vec_distance(road_outline.bounds.min, road_outline.bounds.max)),
               "no bounds");
    road_outline_free(&road_outline);
}

static void edit_at_random(int seed)
{
    struct rng rng = rng_make((uint64_t)seed, 0);
    struct track_source source = edit_new_track((enum track_kind)(seed % TRACK_KINDS));
    struct history history = history_new(&source);
    struct buffer texts[OPERATIONS + 1] = {written(&source)};
    for (int i = 0; i < OPERATIONS; i++) {
        if (rng_chance(&rng, 0.2) &&
            (rng_chance(&rng, 0.6) ? history_undo : history_redo)(&history, &source)) {
            require_text(&source, &texts[history.done]);
            continue;
        }
        operate(&source, &rng);
        history_record(&history, &source, "edit");
        if (rng_chance(&rng, 0.7))
            history_end_step(&history);
        buffer_free(&texts[history.done]);
        texts[history.done] = written(&source);
    }
    require_readable_and_drawable(&source, &texts[history.done]);
    ck_assert_int_gt(history.count, OPERATIONS / 10);
    while (history_undo(&history, &source))
        require_text(&source, &texts[history.done]);
    while (history_redo(&history, &source))
        require_text(&source, &texts[history.done]);
    ck_assert_int_eq(history.done, history.count);
    for (int i = 0; i < COUNT_OF(texts); i++)
        buffer_free(&texts[i]);
    history_free(&history);
    source_free(&source);
}

START_TEST(random_edits_undo_and_redo_exactly_and_always_read_back)
{
    for (int seed = 0; seed < SEEDS; seed++)
        edit_at_random(seed);
}
END_TEST

static void nudge(struct history *history, struct track_source *source, double by)
{
    part_move(source, (struct part){.kind = PART_PLAYER}, vec(by, 0));
    history_record(history, source, "move");
}

START_TEST(a_drag_is_one_step_or_none_if_it_comes_back_or_is_abandoned)
{
    struct track_source source = edit_new_track(TRACK_ARENA);
    struct history history = history_new(&source);
    const double start = source.player.at.x;
    nudge(&history, &source, 5);
    nudge(&history, &source, -5);
    ck_assert_int_eq(history.count, 0);
    for (int i = 0; i < 10; i++)
        nudge(&history, &source, 1);
    history_end_step(&history);
    nudge(&history, &source, 7);
    history_abandon(&history, &source);
    ck_assert_double_eq(source.player.at.x, start + 10);
    ck_assert_ptr_null(history_redo(&history, &source));
    ck_assert_str_eq(history_undo(&history, &source), "move");
    ck_assert_double_eq(source.player.at.x, start);
    ck_assert_ptr_null(history_undo(&history, &source));
    history_free(&history);
    source_free(&source);
}
END_TEST

START_TEST(a_step_on_the_largest_circuit_keeps_only_the_node_that_changed)
{
    struct track_source source = edit_new_track(TRACK_CIRCUIT);
    const struct part road = {.kind = PART_NODE};
    for (int i = 0; i < SOURCE_NODES; i++)
        edit_append_point(&source, road,
                          vec_scale(trig_direction(i * TRIG_TURN / SOURCE_NODES), 3000));
    ck_assert_int_eq(edit_append_point(&source, road, vec(0, 0)).kind, PART_NONE);
    struct history history = history_new(&source);
    part_delete(&source, (struct part){PART_NODE, SOURCE_NODES / 2, 0});
    history_record(&history, &source, "delete");
    ck_assert_uint_le(history.steps[0].size, sizeof(struct source_node));
    history_free(&history);
    source_free(&source);
}
END_TEST

/* A field that is added to the source and not to the snapshot would be lost at the first undo. */
START_TEST(a_snapshot_holds_all_that_a_shipped_track_says)
{
    for (const struct shipped_track *track = shipped_tracks; track->name; track++) {
        struct track_source source;
        struct path path;
        ck_assert(catalog_read(track->name, &source, &path, NULL, NULL));
        struct buffer snapshot = snapshot_take(&source);
        struct track_source restored = snapshot_restore(&snapshot);
        struct buffer before = {0}, after = {0};
        track_file_write(&source, &before);
        track_file_write(&restored, &after);
        ck_assert_msg(strcmp(before.data, after.data) == 0, "%s has changed", track->name);
        buffer_free(&before);
        buffer_free(&after);
        buffer_free(&snapshot);
        source_free(&restored);
        source_free(&source);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(random_edits_undo_and_redo_exactly_and_always_read_back,
                     a_drag_is_one_step_or_none_if_it_comes_back_or_is_abandoned,
                     a_step_on_the_largest_circuit_keeps_only_the_node_that_changed,
                     a_snapshot_holds_all_that_a_shipped_track_says);
}
