#include "synth/mutation.h"

#include "builder/cache.h"
#include "builder/files.h"
#include "builder/template.h"
#include "synth/stand_in.h"

enum { PROOF_SECONDS = 15 };

// Runs a script of sim/templates that has nothing to fill in.
static char *make_from(const workspace *space, const char *source, const char *template,
                       const char *product, GError **error)
{
    g_autofree char *script = template_fill(template, error, NULL);

    return script ? workspace_make(space, source, script, product, error) : NULL;
}

static bool add_model(mutation *it, const design *model, GError **error)
{
    workspace *space = stand_in_elaborate(it->build, model, error);

    if (!space)
        return false;
    g_ptr_array_add(it->spaces, space);

    g_autofree char *folded = make_from(space, "design.il", "synth_fold.ys", "folded.il", error);
    g_autofree char *cells =
        folded ? make_from(space, "folded.il", "synth_survey.ys", "cells.json", error) : NULL;
    return cells && sites_survey(it->sites, space, cells, error);
}

mutation *mutation_open(build *it, GError **error)
{
    g_autoptr(mutation) opened = g_new(mutation, 1);
    *opened = (mutation){it, g_ptr_array_new_with_free_func((GDestroyNotify)workspace_close),
                         sites_new()};

    bool ok = build_read_designs(it, error);
    for (guint i = 0; ok && i < it->designs->len; i++)
        ok = add_model(opened, it->designs->pdata[i], error);
    return ok ? g_steal_pointer(&opened) : NULL;
}

void mutation_close(mutation *it)
{
    sites_free(it->sites);
    g_ptr_array_unref(it->spaces);
    g_free(it);
}

static void add_commands(GString *script, const workspace *space, const struct mutant *mutant,
                         unsigned number)
{
    static const char *const modes[CHANGES] = {"const0", "const1", "inv"};

    for (guint i = 0; i < mutant->site->pins->len; i++) {
        const struct pin *pin = &g_array_index(mutant->site->pins, struct pin, i);

        if (pin->space == space && pin->position == mutant->position)
            g_string_append_printf(script,
                                   "mutate -ctrl goldstep_mutant 16 %u -mode %s -module %s "
                                   "-cell %s -port %s -portbit %u\n",
                                   number, modes[mutant->change], pin->module, pin->cell, pin->port,
                                   pin->bit);
    }
}

static bool plant_in_model(const mutation *it, unsigned index, const GArray *mutants,
                           GError **error)
{
    const workspace *space = it->spaces->pdata[index];
    design *model = it->build->designs->pdata[index];
    g_autoptr(GString) commands = g_string_new(NULL);

    for (guint i = 0; i < mutants->len; i++)
        add_commands(commands, space, &g_array_index(mutants, struct mutant, i), i + 1);

    g_autofree char *script = template_fill("synth_plant.ys.in", error, "MUTATIONS", commands->str,
                                            "TOP", stand_in_name(model), NULL);
    g_autofree char *planted =
        script ? workspace_make(space, "folded.il", script, "mutants.v", error) : NULL;
    g_autofree char *text =
        planted ? template_fill("mutant_switch.sv.in", error, "TOP", stand_in_name(model), NULL)
                : NULL;
    g_autofree char *selector = text ? cache_text("mutant_switch.sv", text, error) : NULL;
    return selector && stand_in_install(it->build, model, planted, selector, error);
}

bool mutation_plant(const mutation *it, const GArray *mutants, GError **error)
{
    bool ok = true;

    for (guint i = 0; ok && i < it->spaces->len; i++)
        ok = plant_in_model(it, i, mutants, error);
    return ok;
}

static bool is_proved_in(const workspace *space, const struct mutant *mutant)
{
    g_autoptr(GString) commands = g_string_new(NULL);
    g_autofree char *product = g_strdup_printf("proof-%08x.txt", mutant->id);
    workspace limited = *space;

    add_commands(commands, space, mutant, 1);
    if (!commands->len)
        return true;
    limited.cpu_seconds = PROOF_SECONDS;

    g_autofree char *script = template_fill("synth_prove.ys.in", NULL, "MUTATIONS", commands->str,
                                            "PRODUCT", product, NULL);
    g_autofree char *path =
        script ? workspace_make(&limited, "folded.il", script, product, NULL) : NULL;
    g_autofree char *log = path ? file_read("/", path, NULL) : NULL;
    return log && strstr(log, "no model found: SUCCESS!");
}

bool mutation_proves_equivalent(const mutation *it, const struct mutant *mutant)
{
    for (guint i = 0; i < it->spaces->len; i++)
        if (!is_proved_in(it->spaces->pdata[i], mutant))
            return false;
    return true;
}
