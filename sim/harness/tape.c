// Reading a stretch of history.

#include "harness/state.h"

#include <goldstep/history.h>
#include <stdio.h>

struct file_header {
    uint64_t snapshot_size, is_from_power_on;
};

static size_t expected_size(const struct gs_model *model)
{
    return model->out_size + EXTRA_WORDS * sizeof(gs_word);
}

struct moment moment_new(struct gs_sim *sim)
{
    return (struct moment){.expected = gs_sim_allocate(sim, expected_size(sim->model)),
                           .compared = gs_sim_allocate(sim, expected_size(sim->model))};
}

bool tape_next(struct tape *tape, const struct gs_model *model, struct moment *moment)
{
    size_t in_words = model->in_size / sizeof(gs_word);

    *moment = (struct moment){.expected = moment->expected, .compared = moment->compared};
    while (tape->next < tape->end) {
        const uint64_t *record = tape->next;
        enum record_kind kind = record[0] & gs_mask(KIND_BITS);
        uint32_t above = (uint32_t)(record[0] >> KIND_BITS);

        if (moment->in && kind != RECORD_EDGE && kind != RECORD_EXPECT)
            break;
        switch (kind) {
        case RECORD_SETTLE:
        case RECORD_STEP:
            memset(moment->compared, 0, expected_size(model));
            moment->clocks = above;
            moment->time_ps = record[1];
            moment->cycle = (int64_t)record[2];
            moment->in = record + SETTLE_WORDS;
            moment->out = moment->in + in_words;
            moment->has_edge = kind == RECORD_STEP;
            moment->edge_clocks = 1;
            moment->edge_ps = moment->time_ps + model_period_ps(model) / 2;
            moment->has_expectations = false; // any so far were of a settling before the tape
            tape->next = moment->out + model->out_size / sizeof(gs_word);
            break;
        case RECORD_EDGE:
            moment->has_edge = true;
            moment->edge_clocks = above;
            moment->edge_ps = record[1];
            tape->next += EDGE_WORDS;
            break;
        case RECORD_EXPECT:
            moment->has_expectations = true;
            moment->expected[above] ^= (moment->expected[above] ^ record[1]) & record[2];
            moment->compared[above] |= record[2];
            tape->next += EXPECT_WORDS;
            break;
        case RECORD_NOTE:
            moment->note = record + NOTE_WORDS;
            tape->next = moment->note + in_words;
            break;
        }
    }
    return moment->in;
}

bool tape_save(const struct tape *tape, const char *path)
{
    size_t size;
    const char *bytes = g_bytes_get_data(tape->storage, &size);
    struct file_header header = {(uint64_t)((const char *)tape->next - bytes),
                                 tape->is_from_power_on};
    FILE *file = fopen(path, "we");
    bool is_written =
        file && fwrite(&header, sizeof header, 1, file) && fwrite(bytes, 1, size, file) == size;

    return file && fclose(file) == 0 && is_written;
}

struct tape tape_load(const char *path)
{
    GError *error = NULL;
    char *bytes = NULL;
    size_t size;

    g_file_get_contents(path, &bytes, &size, &error);
    gs_abandon_on(error);

    const struct file_header *header = (const void *)bytes;
    return (struct tape){
        .next = (const uint64_t *)(bytes + sizeof *header + header->snapshot_size),
        .end = (const uint64_t *)(bytes + size),
        .snapshot = header->snapshot_size ? header + 1 : NULL,
        .is_from_power_on = header->is_from_power_on,
        .storage = g_bytes_new_take(bytes, size),
    };
}

void gs_history_visit(struct gs_sim *sim, int64_t first, int64_t last,
                      void (*visit)(const struct gs_cycle *cycle, void *context), void *context)
{
    struct tape tape = history_cut(sim, first, last);
    struct moment moment = moment_new(sim);
    struct moment best = moment_new(sim);
    const void *note = NULL;

    for (bool has_more = true; has_more;) {
        has_more = tape_next(&tape, sim->model, &moment) && moment.cycle <= last;
        if (best.in && (!has_more || moment.cycle != best.cycle)) {
            if (best.cycle >= first)
                visit(&(struct gs_cycle){best.cycle, best.in, best.out, best.expected,
                                         best.compared, note},
                      context);
            best.in = note = NULL;
        }
        note = moment.note ? moment.note : note;
        if (!best.in || moment.has_edge || moment.has_expectations) {
            struct moment spare = best;

            best = moment;
            moment = spare;
        }
    }
    g_bytes_unref(tape.storage);
}
