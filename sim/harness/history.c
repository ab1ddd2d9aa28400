#include "harness/state.h"

#include <goldstep/history.h>

enum {
    SMALLEST_PAGE_WORDS = 1 << 13,
    FEWEST_CYCLES_A_PAGE = 64,
    SETTLE_MARGIN = 16,
    MOST_BYTES = 128 << 20
};

// Cycles played ahead of a wave, in which pipelines that the snapshot lacks can fill.
enum { WARM_UP = 256 };

// The state is copied once for each microsecond in 100 of its bytes, which costs about 1%.
enum { SNAPSHOT_BYTES_PER_US = 100 };

// Counted by reference, since a hang's pages outlive their place in the history.
struct page {
    int64_t first_cycle; // INT64_MIN from power-on
    void *snapshot;
    size_t used;
    uint64_t words[];
};

static void page_clear(void *page)
{
    g_free(((struct page *)page)->snapshot);
}

static void page_release(void *page)
{
    g_rc_box_release_full(page, page_clear);
}

static void *page_share(const void *page, void *unused)
{
    (void)unused;
    return g_rc_box_acquire((void *)page);
}

static struct page *page_at(const GPtrArray *pages, guint index)
{
    return pages->pdata[index];
}

static void add_page(struct history *history, int64_t first_cycle, void *snapshot)
{
    struct page *page = g_rc_box_alloc(sizeof *page + history->page_words * sizeof(uint64_t));

    *page = (struct page){.first_cycle = first_cycle, .snapshot = snapshot};
    g_ptr_array_add(history->pages, page);
    history->cursor = page->words;
    history->end = page->words + history->page_words;
    history->settle_limit = history->end - history->page_words / SETTLE_MARGIN;
}

static void close_page(const struct history *history)
{
    struct page *page = page_at(history->pages, history->pages->len - 1);

    page->used = (size_t)(history->cursor - page->words);
}

void history_start(struct gs_sim *sim)
{
    struct history *history = &sim->history;

    history->port_words = (sim->model->in_size + sim->model->out_size) / sizeof(gs_word);
    history->page_words =
        MAX(SMALLEST_PAGE_WORDS, FEWEST_CYCLES_A_PAGE * (SETTLE_WORDS + history->port_words));
    history->pages = g_ptr_array_new_with_free_func(page_release);
    history->still_since = INT64_MIN;
    history->next_snapshot_us = gs_options_get(gs_request(), "history") ? 0 : INT64_MAX;
    add_page(history, INT64_MIN, NULL);
}

void history_stop(struct history *history)
{
    g_ptr_array_unref(history->pages);
    g_clear_pointer(&history->still_pages, g_ptr_array_unref);
}

// The index of the last page that begins before the cycle, or -1.
static int page_before(const GPtrArray *pages, int64_t cycle)
{
    int index = (int)pages->len - 1;

    while (index >= 0 && page_at(pages, (guint)index)->first_cycle >= cycle)
        index--;
    return index;
}

// The same among the pages from which a wave that begins at the cycle can be played.
static int start_before(const GPtrArray *pages, int64_t cycle)
{
    int index = page_before(pages, cycle - WARM_UP);

    while (index >= 0 && !page_at(pages, (guint)index)->snapshot &&
           page_at(pages, (guint)index)->first_cycle != INT64_MIN)
        index--;
    return index;
}

static void keep_if_still(struct gs_sim *sim)
{
    struct history *history = &sim->history;
    int64_t moved = MAX(MAX(sim->last_progress, sim->last_match), sim->wait_began);

    if (moved == history->still_since || sim->cycle - moved <= CYCLES_AFTER + 1)
        return;
    history->still_since = moved;
    g_clear_pointer(&history->still_pages, g_ptr_array_unref);
    history->still_pages = g_ptr_array_copy(history->pages, page_share, NULL);
}

static void forget_old_pages(struct gs_sim *sim)
{
    struct history *history = &sim->history;
    GPtrArray *pages = history->pages;
    size_t bytes = pages->len * history->page_words * sizeof(uint64_t);
    int64_t first = sim->cycle - WAVE_CYCLES;

    if (bytes < history->kept_bytes)
        return;
    // A large memory in a quick design: the log between two snapshots would be larger still.
    if (bytes > MAX(MOST_BYTES, history->kept_bytes))
        history->next_snapshot_us = INT64_MAX;

    int needed = history->kept_bytes                      ? 1
                 : history->next_snapshot_us == INT64_MAX ? page_before(pages, first)
                                                          : start_before(pages, first);
    // A driver may settle without end in one cycle.
    g_ptr_array_remove_range(pages, 0, (guint)MAX(needed, bytes > MOST_BYTES));
}

static void *snapshot_if_due(struct gs_sim *sim)
{
    int64_t now = g_get_monotonic_time();
    size_t size;

    if (now < sim->history.next_snapshot_us)
        return NULL;

    const void *state = sim->engine.state(sim->instance, &size);
    sim->history.next_snapshot_us = now + (int64_t)(size / SNAPSHOT_BYTES_PER_US);
    return g_memdup2(state, size);
}

G_GNUC_NO_INLINE void history_turn_page(struct gs_sim *sim, enum record_kind next)
{
    struct history *history = &sim->history;

    close_page(history);
    if (next == RECORD_SETTLE) {
        keep_if_still(sim);
        forget_old_pages(sim);
        add_page(history, sim->cycle, snapshot_if_due(sim));
    } else { // in mid-step, which is no place for those: the next settling turns again
        add_page(history, sim->cycle, NULL);
        history->settle_limit = history->cursor;
    }
}

// The model ended the run in mid-settle, before the record of that got its ports.
static void finish_last_record(struct gs_sim *sim)
{
    struct history *history = &sim->history;

    if (sim->in_model == MODEL_SETTLING)
        memcpy(history->cursor - history->port_words, sim->in,
               history->port_words * sizeof(gs_word));
    close_page(history);
}

struct tape history_cut(struct gs_sim *sim, int64_t first, int64_t last)
{
    const struct history *history = &sim->history;
    bool is_hang = history->still_pages && last <= history->still_since + CYCLES_AFTER + 1 &&
                   page_before(history->pages, MAX(first, last - WAVE_CYCLES)) < 0;
    const GPtrArray *pages = is_hang ? history->still_pages : history->pages;
    int start = start_before(pages, first);
    const struct page *opening = page_at(pages, (guint)MAX(start, 0));
    GByteArray *bytes = g_byte_array_new();
    size_t state_size = 0;

    finish_last_record(sim);
    if (start >= 0 && opening->snapshot) {
        sim->engine.state(sim->instance, &state_size);
        g_byte_array_append(bytes, opening->snapshot, (guint)state_size);
    }
    for (guint i = (guint)MAX(start, 0); i < pages->len && page_at(pages, i)->first_cycle <= last;
         i++)
        g_byte_array_append(bytes, (const guint8 *)page_at(pages, i)->words,
                            (guint)(page_at(pages, i)->used * sizeof(uint64_t)));

    struct tape tape = {
        .next = (const uint64_t *)(bytes->data + state_size),
        .end = (const uint64_t *)(bytes->data + bytes->len),
        .snapshot = state_size ? bytes->data : NULL,
        .is_from_power_on = opening->first_cycle == INT64_MIN,
    };
    tape.storage = g_byte_array_free_to_bytes(bytes);
    return tape;
}

void gs_history_note(struct gs_sim *sim, const void *in)
{
    size_t size = sim->model->in_size;

    memcpy(history_add(sim, RECORD_NOTE, 0, NOTE_WORDS + size / sizeof(gs_word)) + NOTE_WORDS, in,
           size);
}

void gs_history_keep(struct gs_sim *sim, size_t bytes)
{
    sim->history.kept_bytes = bytes;
}
