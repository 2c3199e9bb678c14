/* What the records cost when the folder is as full as it gets. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "driftty/os/file.h"
#include "driftty/store/records.h"

static const struct record_result result = {
    .plan.rules = {.laps = 3, .cars = 5, .players = 1},
    .values = {18.5, 58.25, 2130},
    .who = {.value = 18.5, .name = "Ada", .steering = "guided", .date = {"2026-04-01"}},
};

/* Written directly, to spare the disk thousands of syncs. */
static void fill(const char *folder, int count)
{
    struct track_records track = {{0, "seed 42", true}, .results = 1, .date = result.who.date};
    for (enum record_kind kind = RECORD_LAP; kind <= RECORD_DRIFT; kind++) {
        const struct record_category category = records_category(kind, &result.plan, 0);
        track_records_enter(&track, &category, &result.who);
    }
    struct buffer text = {0};
    records_file_write(&track, &text);
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%016x.records", (unsigned)i);
        FILE *file = fopen(paths_join(folder, name).text, "w");
        if (!file || fputs(text.data, file) < 0 || fclose(file) != 0)
            exit(EXIT_FAILURE);
    }
    buffer_free(&text);
    track_records_free(&track);
}

static void time_adding(const struct storage *storage, uint64_t digest, const char *figure,
                        int target_ms)
{
    struct record_outcome outcome;
    const double start = clock_now();
    if (!records_add(storage, &(struct record_track){digest, "seed 7", true}, &result, &outcome,
                     NULL))
        exit(EXIT_FAILURE);
    printf("%-44s %8.1f  at most %d\n", figure, (clock_now() - start) * 1000, target_ms);
}

int main(void)
{
    struct storage storage = {{"/tmp/driftty-records-XXXXXX"}, .max_tracks = STORAGE_MAX_TRACKS};
    const char *folder = mkdtemp(storage.records.text);
    if (!folder)
        return EXIT_FAILURE;
    fill(folder, STORAGE_MAX_TRACKS - 1);

    time_adding(&storage, 0, "records: add to 1 of 5,000 tracks, ms", 20);
    time_adding(&storage, UINT64_MAX, "records: add a new track, ms", 50);
    const double start = clock_now();
    struct record_list list = records_load(&storage, NULL);
    printf("%-44s %8.1f  at most 300\n", "records: read them all, ms",
           (clock_now() - start) * 1000);
    record_list_free(&list);
    time_adding(&storage, UINT64_MAX - 1, "records: add one that makes room, ms", 400);

    struct file_list files = file_list(folder, "");
    for (int i = 0; i < files.count; i++)
        unlink(paths_join(folder, files.names[i]).text);
    file_list_free(&files);
    unlink(paths_join(folder, ".order").text);
    return rmdir(folder) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
