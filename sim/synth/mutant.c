#include "synth/mutant.h"

#include <goldstep/random.h>

const char *const change_words[CHANGES] = {"stuck at 0", "stuck at 1", "inverted"};

static uint64_t mix(uint64_t hash, uint64_t more)
{
    return gs_random_seeded(hash, more).state;
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = mix(hash, (unsigned char)*text);
    return hash;
}

// Lines that read alike are told apart by their order.
static uint64_t site_hash(const struct site *site)
{
    char *const *lines = site->file->lines;
    g_autofree char *name = g_path_get_basename(site->file->path);
    g_autofree char *essence = line_essence(lines[site->line - 1]);
    uint64_t twins = 0;

    for (unsigned line = 1; line < site->line; line++)
        twins += strcmp(lines[line - 1], lines[site->line - 1]) == 0;
    return mix_text(mix_text(mix_text(twins, name), essence), site->subject);
}

GArray *mutants_of_site(const struct site *site)
{
    GArray *mutants = g_array_new(FALSE, FALSE, sizeof(struct mutant));
    g_autofree unsigned *changes = g_new0(unsigned, site->width); // a set, for each position
    uint64_t hash = site_hash(site);

    // A constant can go wrong in only one way.
    for (guint i = 0; i < site->pins->len; i++) {
        const struct pin *pin = &g_array_index(site->pins, struct pin, i);
        changes[pin->position] |= pin->is_constant ? 1U << INVERTED : ~0U;
    }
    for (unsigned position = 0; position < site->width; position++) {
        for (enum change change = 0; change < CHANGES; change++) {
            struct mutant mutant = {site, position, change,
                                    (uint32_t)mix(hash, position * CHANGES + change)};

            if (changes[position] >> change & 1)
                g_array_append_val(mutants, mutant);
        }
    }
    return mutants;
}

#define ORDER(a, b) ((a) < (b) ? -1 : (a) > (b))

static int by_chance(const void *a, const void *b, void *seed)
{
    uint64_t first = mix(*(uint64_t *)seed, ((const struct mutant *)a)->id);
    uint64_t second = mix(*(uint64_t *)seed, ((const struct mutant *)b)->id);

    return ORDER(first, second);
}

struct candidate {
    unsigned round;
    uint64_t lot; // the site's, in that round
    struct mutant mutant;
};

static int by_turn(const void *a, const void *b)
{
    const struct candidate *first = a;
    const struct candidate *second = b;

    return first->round != second->round ? ORDER(first->round, second->round)
                                         : ORDER(first->lot, second->lot);
}

static int by_place(const void *a, const void *b)
{
    const struct mutant *first = a;
    const struct mutant *second = b;
    const int orders[] = {strcmp(first->site->file->path, second->site->file->path),
                          ORDER(first->site->line, second->site->line),
                          strcmp(first->site->subject, second->site->subject),
                          ORDER(first->position, second->position)};

    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i])
            return orders[i];
    return ORDER(first->change, second->change);
}

GArray *mutants_sample(const GPtrArray *among, unsigned count, uint64_t seed)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(struct candidate));
    GArray *sample = g_array_new(FALSE, FALSE, sizeof(struct mutant));

    for (guint i = 0; i < among->len; i++) {
        g_autoptr(GArray) mutants = mutants_of_site(among->pdata[i]);
        uint64_t lot = mix(seed, site_hash(among->pdata[i]));

        g_array_sort_with_data(mutants, by_chance, &seed);
        for (guint round = 0; round < MIN(mutants->len, count); round++) {
            struct candidate candidate = {round, mix(lot, round),
                                          g_array_index(mutants, struct mutant, round)};
            g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, by_turn);
    for (guint i = 0; i < MIN(candidates->len, count); i++)
        g_array_append_val(sample, g_array_index(candidates, struct candidate, i).mutant);
    g_array_sort(sample, by_place);
    return sample;
}

char *mutant_in_words(const struct mutant *it)
{
    if (it->site->width == 1)
        return g_strdup_printf("%s is %s", it->site->subject, change_words[it->change]);
    return g_strdup_printf("bit %u of %s is %s", it->position, it->site->subject,
                           change_words[it->change]);
}
