#include "synth/gates.h"

#include "builder/template.h"
#include "synth/stand_in.h"

static bool replace_model(const build *it, design *model, GError **error)
{
    g_autoptr(workspace) space = stand_in_elaborate(it, model, error);
    g_autofree char *script =
        space ? template_fill("synth_gates.ys.in", error, "TOP", stand_in_name(model), NULL) : NULL;
    g_autofree char *gates =
        script ? workspace_make(space, "design.il", script, "gates.v", error) : NULL;

    return gates && stand_in_install(it, model, gates, NULL, error);
}

bool gates_replace_rtl(build *it, GError **error)
{
    bool ok = build_read_designs(it, error);

    for (guint i = 0; ok && i < it->designs->len; i++)
        ok = replace_model(it, it->designs->pdata[i], error);
    return ok;
}
