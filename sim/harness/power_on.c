// The state that a design starts from.

#include "harness/state.h"

struct power_on {
    bool is_random;
    uint64_t level; // unless random
    uint64_t seed;
    GHashTable *generators;        // by module and variable; instances and elements draw in turn
    const char *module, *variable; // the last asked for, since a memory asks once for each word
    struct gs_random *generator;
};

struct power_on *power_on_new(void)
{
    const char *init = gs_options_get(gs_request(), "init");
    struct power_on *power_on = g_new0(struct power_on, 1);

    power_on->is_random = !init || strcmp(init, "random") == 0;
    power_on->level = g_strcmp0(init, "ones") == 0 ? UINT64_MAX : 0;
    power_on->seed = gs_request_count("seed", 1);
    power_on->generators = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return power_on;
}

void power_on_free(struct power_on *power_on)
{
    g_hash_table_unref(power_on->generators);
    g_free(power_on);
}

static struct gs_random *generator_for(struct power_on *power_on, const char *module,
                                       const char *variable)
{
    g_autofree char *key = g_strconcat(module, ".", variable, NULL);
    struct gs_random *generator = g_hash_table_lookup(power_on->generators, key);

    if (!generator) {
        generator = g_new(struct gs_random, 1);
        *generator = gs_random_seeded(power_on->seed, 0);
        for (const char *letter = key; *letter; letter++)
            *generator = gs_random_seeded(generator->state, (unsigned char)*letter);
        g_hash_table_insert(power_on->generators, g_steal_pointer(&key), generator);
    }
    return generator;
}

int gs_host_seed(const struct gs_sim *host)
{
    struct gs_random random = gs_random_seeded(host->power_on->seed, UINT64_MAX);

    return (int)gs_random_between(&random, 1, INT32_MAX);
}

uint64_t gs_host_initial_bits(struct gs_sim *host, const char *module, const char *variable)
{
    struct power_on *power_on = host->power_on;

    if (!power_on->is_random)
        return power_on->level;
    if (module != power_on->module || variable != power_on->variable) {
        power_on->module = module;
        power_on->variable = variable;
        power_on->generator = generator_for(power_on, module, variable);
    }
    return gs_random_next(power_on->generator);
}
