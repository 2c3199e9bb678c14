#include "driftty/export/track_export.h"

#include "driftty/track/layout.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"

static const struct track unbuilt;
static const struct race_setup named = {.track = "some/t.track"};

START_TEST(a_plan_dumps_as_documented)
{
    const struct race_setup setup = {.plan.rules.seed = 42, .bubble = BUBBLE_DEFAULTS};
    struct buffer out = {0};
    track_json(&setup, &unbuilt, &out);
    ck_assert_contains(out.data,
                       "{\"format\":1,\"seed\":\"42\",\"width\":7,\"height\":7,\"detour\":0.7,"
                       "\"tile_size\":30,\"layout\":\"ring\",\"reverse\":false,"
                       "\"tiles\":[{\"x\":3,\"y\":0,\"kind\":\"finish\"},"
                       "{\"x\":4,\"y\":0,\"kind\":\"straight\"},");
    ck_assert_contains(out.data, "{\"x\":6,\"y\":0,\"kind\":\"corner\"}");
    ck_assert_contains(out.data, "],\"waypoints\":[{\"x\":105,\"y\":15,\"kind\":\"straight\"},");
    ck_assert_str_eq(strrchr(out.data, ']'),
                     "],\"kind\":\"tiles\",\"length\":762.5,\"laps\":null}\n");
    buffer_free(&out);
}

START_TEST(a_built_track_lists_the_same_tiles_as_its_plan)
{
    const struct bubble_plan plan = {7, 4, 9, 1, 22.5};
    struct track_source source = layout_source(LAYOUT_RING, &plan);
    struct track track;
    struct buffer planned = {0};
    struct buffer built = {0};
    ck_assert(track_build(&track, &source, NULL));
    track_json(&(struct race_setup){.plan.rules.seed = plan.seed, .bubble = plan}, &unbuilt,
               &planned);
    track_json(&named, &track, &built);
    char *summary = strrchr(planned.data, ']') + 1;
    *strchr(summary, '}') = '\0';
    ck_assert_contains(built.data, summary);
    *summary = '\0';
    ck_assert_contains(built.data, strstr(planned.data, "\"tiles\":["));
    buffer_free(&planned);
    buffer_free(&built);
    track_free(&track);
    source_free(&source);
}

static void check_dump(const char *text, const char *part)
{
    struct track track;
    struct buffer out = {0};
    track_check_load(&track, text);
    track_json(&named, &track, &out);
    ck_assert_contains(out.data, part);
    ck_assert_ptr_null(strstr(out.data, "\"tiles\""));
    buffer_free(&out);
    track_free(&track);
}

START_TEST(circuits_and_arenas_have_no_tiles)
{
    check_dump("[road]\nnode = 0 0\nnode = 160 0\nnode = 120 170\n",
               "\"runoff\":8,\"waypoints\":[{\"x\":0,\"y\":0,\"width\":22,\"kind\":\"corner\"},");
    check_dump("[arena]\npoint = 0 0\npoint = 40 0\npoint = 0 30\nplayer = 5 5\nhunter = 20 5\n",
               "\"kind\":\"arena\",\"length\":120,\"laps\":null,\"boundary\":[{\"x\":0,\"y\":0},"
               "{\"x\":40,\"y\":0},{\"x\":0,\"y\":30}],\"player\":{\"x\":5,\"y\":5},"
               "\"hunters\":[{\"x\":20,\"y\":5}],\"obstacles\":[],");
}

START_TEST(what_stands_on_a_track_is_listed)
{
    check_dump(
        "[road]\nnode = 0 0\nnode = 160 0\nnode = 120 170\n[items]\nbox = 0 1\n"
        "[wall w]\npoint = 60 60\npoint = 70 60\n[mover m]\nfrom = 1 90\nto = 2 90\n"
        "[surface s]\ntype = ice\npoint = 0 0\npoint = 1 0\npoint = 0 1\n",
        "\"obstacles\":[],\"walls\":[{\"name\":\"w\",\"points\":[{\"x\":60,\"y\":60},"
        "{\"x\":70,\"y\":60}]}],\"surfaces\":[{\"name\":\"s\",\"type\":\"ice\",\"points\":["
        "{\"x\":0,\"y\":0},{\"x\":1,\"y\":0},{\"x\":0,\"y\":1}]}],\"movers\":[{\"name\":\"m\","
        "\"from\":{\"x\":1,\"y\":90},\"to\":{\"x\":2,\"y\":90},\"radius\":3,\"period\":6}],"
        "\"boxes\":[{\"x\":0,\"y\":1}]}\n");
}

START_TEST(an_entry_gives_its_names_and_figures)
{
    struct catalog_entry entry = {
        .name = "a", .title = "A", .kind = TRACK_CIRCUIT, .laps = 3, .length = 840.04};
    struct buffer out = {0};
    struct json json = json_start(&out);
    track_json_entry_fields(&entry, &json);
    ck_assert_str_eq(out.data,
                     "{\"name\":\"a\",\"title\":\"A\",\"kind\":\"circuit\",\"length\":840,"
                     "\"laps\":3,\"about\":\"\",\"file\":null");
    buffer_free(&out);
}

int main(void)
{
    return SUITE_RUN(a_plan_dumps_as_documented, a_built_track_lists_the_same_tiles_as_its_plan,
                     circuits_and_arenas_have_no_tiles, what_stands_on_a_track_is_listed,
                     an_entry_gives_its_names_and_figures);
}
