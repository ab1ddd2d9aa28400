#include "cli/campaign.h"

#include "runner/mutants.h"
#include "synth/equivalents.h"
#include "synth/mutation.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_MUTANTS = 200, MOST_MUTANTS = 10000 };

struct fate {
    const char *kind; // as mutants_run_one() gives it
    bool is_proved;
    GError *error;
};

struct campaign {
    const job *job;
    const mutation *mutation;
    const GArray *mutants, *equivalents;
    struct fate *fates;
    int finished;
};

static const struct mutant *mutant_at(const GArray *mutants, size_t index)
{
    return &g_array_index(mutants, struct mutant, index);
}

// A pattern is a file or a folder, by as much of its path as the user cares to give.
static bool is_under(const char *path, const char *pattern)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *real = realpath(pattern, NULL);
    g_autofree char *tail = g_canonicalize_filename(pattern, "/");
    g_autofree char *closed = g_strconcat(whole, "/", NULL);
    g_autofree char *as_path = g_strconcat(real ? real : tail, "/", NULL);
    g_autofree char *as_part = g_strconcat(tail, "/", NULL);

    return g_str_has_prefix(closed, as_path) || (tail[1] && strstr(closed, as_part));
}

// Sets the choice of each site that is under a path of the option.
static bool choose(bool *is_chosen, bool choice, const sites *all, const struct gs_options *options,
                   const char *option, GError **error)
{
    const char *pattern;

    for (size_t i = 0; (pattern = gs_options_nth(options, option, i)); i++) {
        bool is_used = false;

        for (guint j = 0; j < all->all->len; j++) {
            if (is_under(((struct site *)all->all->pdata[j])->file->path, pattern)) {
                is_chosen[j] = choice;
                is_used = true;
            }
        }
        if (!is_used)
            return gs_error(error, "--%s %s: none of the design's logic is there", option, pattern);
    }
    return true;
}

static GPtrArray *chosen_sites(const sites *all, const struct gs_options *options, GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autofree bool *is_chosen = g_new(bool, all->all->len);

    for (guint i = 0; i < all->all->len; i++)
        is_chosen[i] = !gs_options_get(options, "only");
    if (!choose(is_chosen, true, all, options, "only", error) ||
        !choose(is_chosen, false, all, options, "skip", error))
        return NULL;
    for (guint i = 0; i < all->all->len; i++)
        if (is_chosen[i])
            g_ptr_array_add(chosen, all->all->pdata[i]);
    if (chosen->len)
        return g_steal_pointer(&chosen);
    (void)gs_error(error, all->all->len
                              ? "--skip leaves no logic in which to plant a fault"
                              : "the design has no logic in which to plant a fault, only wires");
    return NULL;
}

static void try_mutant(void *slot, void *context)
{
    struct campaign *it = context;
    struct fate *fate = slot;
    unsigned index = (unsigned)(fate - it->fates);
    const struct mutant *mutant = mutant_at(it->mutants, index);

    fate->kind = mutants_run_one(it->job, index + 1, &fate->error);
    fate->is_proved = fate->kind && !*fate->kind && !equivalents_find(it->equivalents, mutant) &&
                      mutation_proves_equivalent(it->mutation, mutant);

    unsigned finished = (unsigned)g_atomic_int_add(&it->finished, 1) + 1;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, finished < it->mutants->len ? "%u of %u mutants\r" : "\033[K", finished,
                it->mutants->len);
}

static json_t *describe(const job *it, const struct mutant *mutant)
{
    g_autofree char *id = g_strdup_printf("%08x", mutant->id);
    g_autofree char *text = site_text(mutant->site);
    g_autofree char *change = mutant_in_words(mutant);
    g_autofree char *replay = g_strdup_printf("%s --seed %" G_GINT64_FORMAT " --mutant %s",
                                              it->replay, it->first_seed, id);

    return json_pack("{ss so si ss so so}", "id", id, "file",
                     json_from_bytes(mutant->site->file->path), "line", mutant->site->line, "text",
                     text, "change", json_from_bytes(change), "replay", json_from_bytes(replay));
}

static bool file_mutant(json_t *report, const struct campaign *it, size_t index, GError **error)
{
    const struct fate *fate = &it->fates[index];
    const struct equivalent *listed =
        equivalents_find(it->equivalents, mutant_at(it->mutants, index));
    g_autoptr(json_t) mutant = describe(it->job, mutant_at(it->mutants, index));
    const char *list = "survivors";

    if (!fate->kind)
        return gs_error(error, "%s", fate->error->message);
    if (*fate->kind && listed)
        return gs_error(error, "%s: this entry is wrong, since the checks catch %s (%s): %s",
                        listed->place, json_text(mutant, "id"), fate->kind,
                        json_text(mutant, "change"));
    if (*fate->kind) {
        list = "killed";
        json_object_set_new(mutant, "kind", json_string(fate->kind));
    } else if (listed || fate->is_proved) {
        list = "equivalent";
        json_object_update_new(mutant, json_pack("{sb ss}", "proved", fate->is_proved, "reason",
                                                 listed ? listed->reason : "proved by Yosys"));
    }
    json_array_append(json_object_get(report, list), mutant);
    return true;
}

static bool judge(json_t *report, double least_percent, GError **error)
{
    size_t killed = json_array_size(json_object_get(report, "killed"));
    size_t survivors = json_array_size(json_object_get(report, "survivors"));

    if (killed + survivors == 0)
        return gs_error(error,
                        "every mutant is equivalent, so the checks were not put to the test");

    double percent = 100.0 * (double)killed / (double)(killed + survivors);
    g_autofree char *message = g_strdup_printf("%zu of %zu mutants survive%s the checks", survivors,
                                               killed + survivors, survivors == 1 ? "s" : "");

    json_object_set_new(report, "percent_killed", json_real(percent));
    if (percent < least_percent)
        json_object_update_new(report, json_pack("{ss s{ss ss}}", "status", "fail", "failure",
                                                 "kind", "fault", "message", message));
    return true;
}

static bool try_all(json_t *report, struct campaign *it, GError **error)
{
    GThreadPool *pool = g_thread_pool_new(try_mutant, it, (int)it->job->build->jobs, FALSE, NULL);
    bool ok = true;

    it->fates = g_new0(struct fate, it->mutants->len);
    for (guint i = 0; i < it->mutants->len; i++)
        g_thread_pool_push(pool, &it->fates[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);

    json_object_update_new(report, json_pack("{si s[] s[] s[]}", "mutants", it->mutants->len,
                                             "survivors", "equivalent", "killed"));
    for (guint i = 0; i < it->mutants->len; i++) {
        ok = ok && file_mutant(report, it, i, error);
        g_clear_error(&it->fates[i].error);
    }
    g_free(it->fates);
    return ok;
}

static void blame_design(json_t *report)
{
    json_t *holder =
        json_says(report, "status", "fail") ? json_object_get(report, "failure") : report;

    json_object_set_new(holder, "message",
                        json_sprintf("with no fault planted: %s", json_text(holder, "message")));
}

json_t *campaign_run(job *it, GError **error)
{
    g_autoptr(GArray) equivalents = equivalents_new();
    int64_t count = USUAL_MUTANTS;
    double least_percent = 100;
    const char *path;

    if (!gs_options_integer(it->request, "mutants", 1, MOST_MUTANTS, &count, error) ||
        !gs_options_real(it->request, "min-killed", 0, 100, &least_percent, error))
        return NULL;

    g_autoptr(mutation) opened = mutation_open(it->build, error);
    g_autoptr(GPtrArray) chosen = opened ? chosen_sites(opened->sites, it->request, error) : NULL;
    if (!chosen)
        return NULL;
    for (size_t i = 0; (path = gs_options_nth(it->request, "equivalent", i)); i++)
        if (!equivalents_read(equivalents, path, opened->sites, error))
            return NULL;

    g_autoptr(GArray) mutants = mutants_sample(chosen, (unsigned)count, (uint64_t)it->first_seed);
    if (!mutation_plant(opened, mutants, error))
        return NULL;

    it->output = -1;
    g_autoptr(json_t) report = mutants_run_none(it);
    struct campaign campaign = {it, opened, mutants, .equivalents = equivalents};
    if (!json_says(report, "status", "pass"))
        blame_design(report);
    else if (!try_all(report, &campaign, error) || !judge(report, least_percent, error))
        return NULL;
    return g_steal_pointer(&report);
}

static GArray *mutant_with_id(const sites *all, const char *id, GError **error)
{
    guint64 wanted = 0;
    bool is_id = g_ascii_string_to_unsigned(id, 16, 0, UINT32_MAX, &wanted, NULL);

    for (guint i = 0; is_id && i < all->all->len; i++) {
        g_autoptr(GArray) mutants = mutants_of_site(all->all->pdata[i]);

        for (guint j = 0; j < mutants->len; j++)
            if (mutant_at(mutants, j)->id == wanted)
                return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(struct mutant)),
                                           mutant_at(mutants, j), 1);
    }
    (void)gs_error(error, "--mutant %s: there is no such mutant; an edit to its line renames it",
                   id);
    return NULL;
}

json_t *campaign_replay(job *it, GError **error)
{
    const char *id = gs_options_get(it->request, "mutant");
    g_autoptr(mutation) opened = mutation_open(it->build, error);
    g_autoptr(GArray) alone = opened ? mutant_with_id(opened->sites, id, error) : NULL;

    if (!alone || !mutation_plant(opened, alone, error))
        return NULL;
    mutants_choose(it, 1);
    it->traces_all = true;

    json_t *report = job_run(it);
    json_t *mutant = describe(it, mutant_at(alone, 0));
    json_object_del(mutant, "replay");
    json_object_set_new(report, "mutant", mutant);
    return report;
}
