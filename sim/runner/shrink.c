// Each trial launches the check on a candidate stimulus. One that fails leaves the rows that it
// really played, up to the failure, and those take the place of the best so far if they are less.

#include "runner/shrink.h"

#include "builder/files.h"
#include "runner/cause.h"
#include "runner/interrupt.h"
#include "runner/waves.h"

#include <errno.h>
#include <goldstep/signal.h>
#include <goldstep/stock.h>
#include <stdio.h>

enum { LONGEST_RECAPTURE = 2000000, KEPT_BYTES = 1 << 28, MOST_SECONDS = 60 };

// A long stimulus that so many cuts do not shorten by a quarter needs its length, as an overflow
// does.
enum { MOST_FRUITLESS_CUTS = 48, FEW_ROWS = 64 };

struct shrinker {
    const job *job;
    struct launch launch;
    char *cause;
    GByteArray *best; // a stimulus file
    gint64 deadline_us;
    bool trusts_timing; // the last vectors expect a result when the faulty design gave it
};

static struct gs_stimulus_file *header_of(const GByteArray *file)
{
    return (struct gs_stimulus_file *)file->data;
}

static size_t offset_of_row(const GByteArray *file, size_t row)
{
    const struct gs_stimulus_file *header = header_of(file);

    return sizeof *header + header->field_count * sizeof *header->fields + row * header->row_size;
}

static size_t count_rows(const GByteArray *file)
{
    return (file->len - offset_of_row(file, 0)) / header_of(file)->row_size;
}

static size_t count_ones(const GByteArray *file)
{
    size_t ones = 0;

    for (size_t i = offset_of_row(file, 0); i < file->len; i++)
        ones += (size_t)__builtin_popcount(file->data[i]);
    return ones;
}

static GByteArray *copy_of(const GByteArray *file)
{
    return g_byte_array_append(g_byte_array_new(), file->data, file->len);
}

// Reads and deletes what the test's culprit left, or returns NULL.
static GByteArray *take_stimulus(const job *it, const json_t *test)
{
    g_autofree char *path = g_strdup_printf(
        "%s/%lld.stimulus", it->evidence, json_whole(json_object_get(test, "culprit"), "process"));
    char *bytes;
    size_t size;

    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return NULL;
    remove(path);
    return g_byte_array_new_take((guint8 *)bytes, size);
}

static json_t *only_test(const json_t *run)
{
    return json_object_get(json_object_get(run, "tests"), "");
}

// Takes `extra`. Returns the stimulus that the run left, if it failed as the first did.
static GByteArray *launch_with(struct shrinker *it, struct gs_options *extra)
{
    struct launch launch = it->launch;

    gs_options_add(extra, "stimulus-folder", "%s", it->job->evidence);
    gs_options_add(extra, "keep-history", "%d", KEPT_BYTES);
    launch.extra = extra;

    g_autoptr(json_t) run = launch_run(it->job, &launch);
    g_autofree char *cause = cause_of_failure(json_object_get(only_test(run), "failure"));
    g_autoptr(GByteArray) played = take_stimulus(it->job, only_test(run));

    gs_options_free(extra);
    it->trusts_timing =
        json_is_true(json_object_get(json_object_get(run, "results"), "trusts_timing"));
    return strcmp(cause, it->cause) == 0 ? g_steal_pointer(&played) : NULL;
}

// Takes `extra`.
static GByteArray *play(struct shrinker *it, const GByteArray *stimulus, struct gs_options *extra)
{
    g_autofree char *path = g_build_filename(it->job->evidence, "candidate", NULL);

    remove(path); // replacing it would wait for the disk
    g_file_set_contents_full(path, (const char *)stimulus->data, stimulus->len, 0, 0666, NULL);
    gs_options_add(extra, "stimulus", "%s", path);
    gs_options_add(extra, "stall", "0");
    return launch_with(it, extra);
}

static bool must_stop(const struct shrinker *it)
{
    return interrupt_has_come() || g_get_monotonic_time() > it->deadline_us;
}

// Takes the candidate.
static bool improves(struct shrinker *it, GByteArray *candidate)
{
    bool is_new = candidate->len != it->best->len ||
                  memcmp(candidate->data, it->best->data, candidate->len) != 0;
    g_autoptr(GByteArray) played =
        is_new && !must_stop(it) ? play(it, candidate, gs_options_new()) : NULL;

    g_byte_array_unref(candidate);
    if (!played || played->len > it->best->len ||
        (played->len == it->best->len && count_ones(played) >= count_ones(it->best)))
        return false;
    g_byte_array_unref(it->best);
    it->best = g_steal_pointer(&played);
    return true;
}

static bool can_drop(struct shrinker *it, size_t first, size_t count)
{
    size_t start = offset_of_row(it->best, first);
    size_t end = MIN(offset_of_row(it->best, first + count), it->best->len);

    return improves(
        it, g_byte_array_remove_range(copy_of(it->best), (guint)start, (guint)(end - start)));
}

static void drop_chunks(struct shrinker *it)
{
    size_t milestone = count_rows(it->best);
    unsigned fruitless = 0;

    for (size_t chunk = milestone; chunk > 1;) {
        chunk = (MIN(chunk, count_rows(it->best)) + 1) / 2;
        for (size_t first = 0; first < count_rows(it->best);) {
            if (must_stop(it) ||
                (++fruitless > MOST_FRUITLESS_CUTS && count_rows(it->best) > FEW_ROWS))
                return;
            first += can_drop(it, first, chunk) ? 0 : chunk;
            if (count_rows(it->best) < milestone / 4 * 3) {
                milestone = count_rows(it->best);
                fruitless = 0;
            }
        }
    }
}

static gs_word *row_at(const GByteArray *file, size_t row)
{
    return (gs_word *)(file->data + offset_of_row(file, row));
}

// A one-bit input is often a valid or an enable: this tries the rows in which it is high, and the
// last.
static void drop_idle_rows(struct shrinker *it)
{
    for (size_t i = 0; i < header_of(it->best)->field_count; i++) {
        struct gs_stimulus_field field = header_of(it->best)->fields[i];
        size_t rows = count_rows(it->best);

        if (field.width > 1)
            continue;

        GByteArray *busy = g_byte_array_append(g_byte_array_new(), it->best->data,
                                               (guint)offset_of_row(it->best, 0));
        for (size_t row = 0; row < rows; row++)
            if (row + 1 == rows || gs_bits_get(row_at(it->best, row), field.bit, 1))
                g_byte_array_append(busy, (guint8 *)row_at(it->best, row),
                                    (guint)header_of(it->best)->row_size);
        improves(it, busy);
    }
}

// Clears all but the field's low bits, in these rows.
static bool can_narrow(struct shrinker *it, size_t field, size_t first, size_t count, uint32_t kept)
{
    GByteArray *candidate = copy_of(it->best);
    struct gs_stimulus_field bits = header_of(candidate)->fields[field];

    for (size_t row = first; row < MIN(first + count, count_rows(candidate)); row++)
        for (uint32_t bit = kept; bit < bits.width; bit += 64)
            gs_bits_set(row_at(candidate, row), bits.bit + bit, MIN(bits.width - bit, 64), 0);
    return improves(it, candidate);
}

static void simplify_values(struct shrinker *it)
{
    for (size_t field = 0; field < header_of(it->best)->field_count; field++) {
        uint32_t width = header_of(it->best)->fields[field].width;

        can_narrow(it, field, 0, count_rows(it->best), 0);
        for (size_t row = 0; row < count_rows(it->best) && count_rows(it->best) <= FEW_ROWS; row++)
            for (uint32_t kept = 0; kept < width && !can_narrow(it, field, row, 1, kept);)
                kept = kept ? 2 * kept : 1;
    }
}

static void minimize(struct shrinker *it)
{
    size_t rows;

    drop_chunks(it);
    drop_idle_rows(it);
    do {
        rows = count_rows(it->best);
        simplify_values(it);
        if (rows <= FEW_ROWS)
            drop_chunks(it);
    } while (count_rows(it->best) < rows);
}

// The stimulus that a run leaves is its last thousand cycles or so, which often fail by themselves.
static bool find_start(struct shrinker *it, const GByteArray *recent, json_int_t cycle,
                       GError **error)
{
    it->best = play(it, recent, gs_options_new());
    if (!it->best && cycle > LONGEST_RECAPTURE)
        return gs_error(error, "its last cycles do not fail alone, and it is longer than %d cycles",
                        LONGEST_RECAPTURE);

    g_autoptr(GByteArray) whole = it->best ? NULL : launch_with(it, gs_options_new());
    if (whole)
        it->best = play(it, whole, gs_options_new());
    return it->best || gs_error(error, "its stimulus does not fail alike when played again");
}

// As a user would run them: with nothing of the golden.
static json_t *run_vectors(const struct shrinker *it, const char *path)
{
    static const char *const dropped[] = {"golden", "stream", "latency", "setup",
                                          "set",    "input",  NULL};
    job alone = *it->job;

    alone.request = gs_options_without(it->job->request, dropped);
    gs_options_add(alone.request, "vectors", "%s", path);

    json_t *run = launch_run(&alone, &it->launch);
    gs_options_free(alone.request);
    return run;
}

// Returns the best stimulus as vectors, or NULL unless running them gives that status. `manner` is
// for the request.
static char *vectors_that(struct shrinker *it, const char *status, const char *manner)
{
    g_autofree char *draft = g_build_filename(it->job->evidence, "vectors.csv", NULL);
    struct gs_options *extra = gs_options_parse(manner, NULL);

    gs_options_add(extra, "write-vectors", "%s", draft);

    g_autoptr(GByteArray) played = play(it, it->best, extra);
    g_autoptr(json_t) run = played ? run_vectors(it, draft) : NULL;
    return json_says(run, "status", status) ? file_read("/", draft, NULL) : NULL;
}

// Patient ones wait a little for a stream's result, since the fault may be that it came too soon.
// They are of no use if the design stands still while its output is blocked.
static char *failing_vectors(struct shrinker *it)
{
    g_autofree char *shows_result = vectors_that(it, "pass", "patient valid-only");
    char *patient = shows_result ? vectors_that(it, "fail", "patient") : NULL;

    return patient ? patient : vectors_that(it, "fail", "");
}

static bool save_vectors(struct shrinker *it, const json_t *test, json_t *failure, GError **error)
{
    const char *setup = gs_options_get(it->job->request, "setup");
    g_autofree char *stem = waves_stem(it->job, json_object_get(test, "culprit"), it->launch.seed);
    g_autofree char *usual = g_strconcat(stem, ".csv", NULL);
    g_autofree char *path =
        g_strconcat(stem, setup && is_same_file(setup, usual) ? "-again.csv" : ".csv", NULL);
    g_autofree char *text = failing_vectors(it);
    json_int_t lines = 0;

    if (!text)
        return gs_error(
            error,
            "no table of cycles shows it, since the golden does not say when a result is due");
    if (!folder_make(it->job->out, error) || !file_write("/", path, text, error))
        return false;
    for (const char *end = text; (end = strchr(end, '\n')); end++)
        lines++;
    json_object_update_new(failure,
                           json_pack("{so sI sb}", "vectors", json_from_bytes(path), "vector_rows",
                                     lines - 1, "vectors_trust_timing", it->trusts_timing));
    return true;
}

void shrink_failure(const job *it, json_t *test, int64_t seed)
{
    json_t *failure = json_object_get(test, "failure");
    g_autoptr(GByteArray) recent = failure ? take_stimulus(it, test) : NULL;
    g_autofree char *cause = cause_of_failure(failure);
    g_autoptr(GError) error = NULL;
    struct shrinker shrinker = {
        .job = it,
        .launch = {it->program, seed, json_string_value(json_object_get(test, "init"))},
        .cause = cause,
        .deadline_us = g_get_monotonic_time() + (gint64)MOST_SECONDS * G_USEC_PER_SEC,
    };

    if (!recent || interrupt_has_come())
        return;
    if (find_start(&shrinker, recent, json_whole(failure, "cycle"), &error)) {
        minimize(&shrinker);
        save_vectors(&shrinker, test, failure, &error);
        g_byte_array_unref(shrinker.best);
    }
    if (error)
        json_object_set_new(failure, "vectors_error", json_from_bytes(error->message));
}
