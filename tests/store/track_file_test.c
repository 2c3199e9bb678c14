#include "driftty/store/track_file.h"

#include "driftty/ai/rivals.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/catalog.h"
#include "driftty/track/layout.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/format1.track"
#define ROAD "[road]\nnode = 0 0 22\nnode = 160 0 22\nnode = 120 170 18\n"

static struct track_source parse(const char *text, struct warnings *warnings)
{
    struct track_source source;
    struct error error = {0};
    ck_require(track_file_parse("t.track", text, strlen(text), &source, warnings, &error), "%s",
               error.text);
    return source;
}

static bool same_bytes(const void *a, const void *b, int count, size_t size)
{
    return count == 0 || !memcmp(a, b, (size_t)count * size);
}

/* The copy must build the same model to the last bit, and write the same text. */
static void check_round_trip(const struct track_source *source)
{
    struct buffer first = {0};
    struct buffer second = {0};
    track_file_write(source, &first);
    struct track_source copy = parse(first.data, NULL);
    track_file_write(&copy, &second);
    ck_require(!strcmp(first.data, second.data), "the text changed:\n%.500s", second.data);
    struct track a;
    struct track b;
    ck_assert(track_build(&a, source, NULL));
    ck_assert(track_build(&b, &copy, NULL));
    ck_assert(a.gate_count == b.gate_count && a.wall_count == b.wall_count &&
              a.box_count == b.box_count && a.patch_count == b.patch_count &&
              source->mover_count == copy.mover_count && source->laps == copy.laps);
    ck_assert(same_bytes(a.gates, b.gates, a.gate_count, sizeof *a.gates) &&
              same_bytes(a.walls, b.walls, a.wall_count, sizeof *a.walls) &&
              same_bytes(a.boxes, b.boxes, a.box_count, sizeof *a.boxes));
    ck_assert_str_eq(source->title, copy.title);
    track_free(&a);
    track_free(&b);
    source_free(&copy);
    buffer_free(&first);
    buffer_free(&second);
}

static void check_fixture(const struct track_source *source)
{
    ck_assert_str_eq(source->title, "Fixture; the first");
    ck_assert_str_eq(source->about, "One of everything.");
    ck_assert_int_eq(source->landscape, LANDSCAPE_CITY);
    ck_assert(source->kind == TRACK_CIRCUIT && source->laps == 4 && source->runoff == 6.5);
    ck_assert(source->node_count == 6 && source->nodes[2].speed_kmh == 110);
    ck_assert(source->shape_count == 3 && source->shapes[1].kind == SHAPE_WALL &&
              source->shapes[2].surface == SURFACE_ICE && source->shapes[2].points[2].y == 20);
    ck_assert_str_eq(source->shapes[0].name, "hut");
    ck_assert(source->movers[0].to.y == 95 && source->movers[0].radius == 2.5 &&
              source->movers[0].period == 7);
    ck_assert(source->box_count == 2 && source->boxes[1].at.y == 160);
    ck_assert(source->gains.kp == 7 && source->gains.ki == 0.25 && source->gains.kd == 1.5);
}

START_TEST(every_key_of_format_1_is_read_and_written)
{
    struct track track;
    struct warnings warnings = {0};
    struct buffer text = {0};
    ck_assert(catalog_load(FIXTURE, &track, &warnings, NULL));
    ck_assert_int_eq(warnings.count, 0);
    check_fixture(&track.source);
    track_file_write(&track.source, &text);
    struct track_source copy = parse(text.data, NULL);
    check_fixture(&copy);
    source_free(&copy);
    buffer_free(&text);
    track_free(&track);
}

START_TEST(any_track_reads_back_the_same)
{
    for (const struct shipped_track *shipped = shipped_tracks; shipped->name; shipped++) {
        struct track_source source = parse((const char *)shipped->bytes, NULL);
        check_round_trip(&source);
        source_free(&source);
    }
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct rng rng = rng_make(seed, 0);
        struct track_source wild = track_check_random_circuit(&rng);
        struct track_source tiles = layout_source(
            LAYOUT_RING, &(struct bubble_plan){seed, 5, 9, 0.7, rng_between(&rng, 15, 60)});
        text_copy(wild.title, sizeof wild.title, "\"Caf\u00e9\" ; #1 \\");
        check_round_trip(&wild);
        check_round_trip(&tiles);
        source_free(&wild);
        source_free(&tiles);
    }
}

START_TEST(what_is_left_out_takes_a_default)
{
    struct track_source source =
        parse("[ROAD]\r\n  Node = 1, 2\r\nnode=3 4 30 # wide\r\nnode\t= 5 6\r\n"
              "[Mover]\nfrom=0 0\nto=1 1\n[ai]\nKD = 2\n",
              NULL);
    ck_assert(source.laps == 0 && source.runoff == ROAD_DEFAULT_RUNOFF_M);
    ck_assert(source.nodes[0].at.y == 2 && source.nodes[0].width == ROAD_DEFAULT_WIDTH_M);
    ck_assert_double_eq(source.nodes[2].width, 30);
    ck_assert_double_eq(source.movers[0].period, MOVER_DEFAULT_PERIOD_S);
    ck_assert(source.gains.kp == RIVALS_DEFAULT_KP && source.gains.kd == 2);
    source_free(&source);
}

START_TEST(landmarks_are_read_and_written)
{
    struct track_source source = parse("[road]\n[Scenery]\r\nlandmark = Castle 10 -20\r\n"
                                       "landmark = ship, 1,5 2 -90 2,5\nlandmark=barn,3,4\n",
                                       NULL);
    struct buffer text = {0};
    track_file_write(&source, &text);
    ck_assert_str_eq(strstr(text.data, "[scenery]"), "[scenery]\n"
                                                     "landmark = castle 10 -20 0 1\n"
                                                     "landmark = ship 1.5 2 -90 2.5\n"
                                                     "landmark = barn 3 4 0 1\n");
    buffer_free(&text);
    source_free(&source);
}

START_TEST(numbers_may_be_pasted_from_a_web_page)
{
    struct track_source source = parse("[road]\nnode = \u22121,5\u00a02,\t2e1\n", NULL);
    ck_assert(source.nodes[0].at.x == -1.5 && source.nodes[0].at.y == 2 &&
              source.nodes[0].width == 20);
    source_free(&source);
}

START_TEST(a_misspelling_is_a_warning_with_a_suggestion)
{
    struct warnings warnings = {0};
    struct track_source source = parse("laps = 2\n[track]\nlpas = 5\ncolour = red\nname = a\n"
                                       "name = b\n[obstacel x]\npoint = 1 1\n" ROAD,
                                       &warnings);
    ck_assert_int_eq(warnings.count, 5);
    ck_assert_contains(warnings.kept[0].text, ":1: \"laps\" is ignored; it needs a heading");
    ck_assert_str_eq(warnings.kept[1].text,
                     "t.track:3: unknown key \"lpas\" is ignored; did you mean laps?");
    ck_assert_contains(warnings.kept[2].text,
                       "expected format, name, about, landscape, laps or hills");
    ck_assert_contains(warnings.kept[3].text, ":6: name was already given on line 5");
    ck_assert_contains(warnings.kept[4].text, "did you mean obstacle?");
    ck_assert_str_eq(source.title, "b");
    source_free(&source);
}

START_TEST(a_bad_value_is_refused_by_line)
{
    static const char *const cases[][2] = {
        {ROAD "node = nan 0 20\n", "t.track:5: node must be finite numbers"},
        {ROAD "node = 1e999 0 20\n", ":5: node must be finite"},
        {ROAD "node = 1 2 3 4 5\n", ":5: node must be"},
        {ROAD "node = 1e9 0 20\n", ":5: 1e+09 0 is too far out"},
        {ROAD "runoff = -1\n", ":5: runoff must be a number from 0 to 50 m, not \"-1\""},
        {ROAD "[track]\nlaps = three\n", ":6: laps must be a whole number from 1 to 99"},
        {ROAD "[surface a]\ntype = lava\n", ":6: type must be asphalt, grass, sand or ice"},
        {ROAD "[mover a]\nfrom = 1 1\n[ai]\n", ":5: this mover needs a line \"to = x y\""},
        {ROAD "[mover a]\nperiod = 0\n", ":6: period must be"},
        {ROAD "[items]\nbox = 1\n", ":6: box must be two finite numbers"},
        {ROAD "[scenery]\nlandmark = hut 1 1\n", ":6: there is no landmark \"hut\"; choose air"},
        {ROAD "[scenery]\nlandmark =\n", "wheel or windmill"},
        {ROAD "[scenery]\nlandmark = ship 1\n", ":6: landmark must be a kind, x, y"},
        {ROAD "[scenery]\nlandmark = ship 1 1 0 5\n", "a size from 0.5 to 4"},
        {ROAD "[scenery]\nlandmark = ship 1e9 1\n", "too far out"},
        {ROAD "[tiles]\n", ":5: a track has only one of"},
        {ROAD "node 1 2 20\n", ":5: expected key = value"},
        {"[tiles]\nrow = \"/>\\\"\nrow = \"| x\"\n", ":3: \"x\" at row 2, column 3 is no tile"},
        {"[tiles]\nrow = \"|\t|\"\n", ":2: there is a tab at row 1, column 2"},
        {"[tiles]\norigin = 0.5 0\n", ":2: origin must be two whole numbers"},
        {"[road]\nnode = new syntax\n[track]\nformat = 3\n", ":4: format 3 is newer"},
        {"", ":1: there is no track here"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        track_check_refused(cases[i][0], cases[i][1]);
}

START_TEST(the_limits_are_enforced_as_the_file_is_read)
{
    static const struct {
        const char *head, *line;
        int count;
        const char *refusal;
    } cases[] = {
        {"[road]\n", "node = 1 1\n", SOURCE_NODES + 9, ":2002: there are too many nodes"},
        {"[tiles]\n", "row = --\n", SOURCE_TILES, "too many tiles; the limit is 4000"},
        {"[wall]\n", "point = 1 1\n", SOURCE_POINTS + 1, "too many points"},
        {"", "[wall]\n", SOURCE_SHAPES + 1, "too many obstacles"},
        {"", "[mover]\nfrom = 1 1\nto = 1 1\n", SOURCE_MOVERS + 1, "too many movers"},
        {"[items]\n", "box = 1 1\n", SOURCE_BOXES + 1, "too many boxes"},
        {"[arena]\n", "hunter = 1 1\n", SOURCE_HUNTERS + 1, "too many hunters"},
        {"[scenery]\n", "landmark = ship 1 1\n", SOURCE_LANDMARKS + 1, "too many landmarks"},
        {ROAD, "; padding padding\n", TRACK_FILE_MAX_BYTES / 16, "too large"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct buffer text = {0};
        buffer_add_text(&text, cases[i].head);
        for (int line = 0; line < cases[i].count; line++)
            buffer_add_text(&text, cases[i].line);
        track_check_refused(text.data, cases[i].refusal);
        buffer_free(&text);
    }
}

START_TEST(a_damaged_file_is_refused_or_builds_a_valid_road)
{
    static const char damage[] = "0123456789-. \n[]=e";
    struct buffer text = {0};
    ck_assert(file_read(FIXTURE, TRACK_FILE_MAX_BYTES, &text, NULL));
    struct rng rng = rng_make(1, 0);
    int built = 0;
    for (int round = 0; round < 300; round++) {
        char *byte = &text.data[rng_below(&rng, (int)text.size)];
        const char was = *byte;
        *byte = damage[rng_below(&rng, COUNT_OF(damage))];
        struct track track;
        struct error error = {0};
        if (track_file_load_bytes("t", text.data, text.size, &track, NULL, &error)) {
            ck_require(!track_check_road(&track), "unsound:\n%s", text.data);
            track_free(&track);
            built++;
        } else {
            ck_require(error.text[2] >= '1' && error.text[2] <= '9', "no line in %s", error.text);
        }
        *byte = was;
    }
    ck_assert(built > 30 && built < 270);
    buffer_free(&text);
}

START_TEST(any_dash_is_a_minus_sign)
{
    struct track_source source = parse("[road]\nnode = \u201340 \u201411\nnode = \x96"
                                       "7 0\n",
                                       NULL);
    ck_assert(source.nodes[0].at.x == -40 && source.nodes[0].at.y == -11);
    ck_assert_double_eq(source.nodes[1].at.x, -7);
    source_free(&source);
}

START_TEST(what_may_have_been_misread_is_warned_of)
{
    static const char *const cases[][2] = {
        {ROAD "node = 160,0 24\n", ":5: this node is read as x 160, y 24,"},
        {ROAD "node = 160 0,24\n", ":5: this node is read as x 160, y 0.24,"},
        {"[road]\nnode = 0,0 24\nnode = 160,0 24\n", ":2: this node is read as x 0, y 24,"},
        {"[road]\nnode = 0 0 24 90\nnode = 160,0 24 90\n",
         ":3: this node is read as x 160, y 24, width 90,"},
        {ROAD "[track]\nname = Route #66\n", ":6: \"#66\" is read as a comment"},
        {ROAD "[track]\nname = The long way round by the harbour, the mill and the old gas works\n",
         ":6: name is too long, and is cut after 59 columns"},
        {ROAD "node = 160,5 0 24\nnode = 7,5 9\n", NULL},
        {ROAD "node = 160,5 0,5\nnode = 7,5 9\n", NULL},
        {ROAD "node = 160 0\nnode = 7,5 9\n", NULL},
        {ROAD "node = 160,0,24\nnode = 7, 9 #bend\n", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct warnings warnings = {0};
        struct track_source source = parse(cases[i][0], &warnings);
        ck_assert_msg(warnings.count == (cases[i][1] != NULL), "%s", cases[i][0]);
        if (cases[i][1])
            ck_assert_contains(warnings.kept[0].text, cases[i][1]);
        source_free(&source);
    }
}

int main(void)
{
    return SUITE_RUN(every_key_of_format_1_is_read_and_written, any_track_reads_back_the_same,
                     what_is_left_out_takes_a_default, landmarks_are_read_and_written,
                     numbers_may_be_pasted_from_a_web_page,
                     a_misspelling_is_a_warning_with_a_suggestion, a_bad_value_is_refused_by_line,
                     the_limits_are_enforced_as_the_file_is_read,
                     a_damaged_file_is_refused_or_builds_a_valid_road, any_dash_is_a_minus_sign,
                     what_may_have_been_misread_is_warned_of);
}
