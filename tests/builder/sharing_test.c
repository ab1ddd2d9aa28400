#include "builder/design.h"
#include "builder/sharing.h"
#include "support/command.h"

#define FIXTURES "tests/builder/fixtures/"
#define MIXERS FIXTURES "mixers.sv --cycles 1000 --golden " FIXTURES "mixers_golden.c"

// Both lists are separated by blanks.
static const char *sharing_of(const char *files, const char *parameters)
{
    g_autoptr(toolchain) tools = toolchain_open(1, false, NULL);
    g_autoptr(sources) all = sources_new();
    g_autoptr(GPtrArray) paths = words_new();
    g_autoptr(GPtrArray) settings = words_new();
    g_autoptr(GError) error = NULL;

    cr_assert(words_add_split(paths, files, NULL) && words_add_split(settings, parameters, NULL));
    cr_assert(sources_add_folder(all, "rtl/common", NULL));
    for (guint i = 0; i < paths->len; i++)
        cr_assert(sources_add(all, paths->pdata[i], NULL));

    g_autoptr(design) it = design_read(tools, all, NULL, NULL, settings, &error);
    cr_assert_not_null(it, "%s", error ? error->message : "");
    return formatted("%s", it->sharing);
}

Test(sharing, keeps_the_data_inputs_of_a_large_module_apart_but_no_clock)
{
    cr_assert_str_eq(sharing_of(FIXTURES "mixers.sv", "Count=8"),
                     "no_inline -module \"mixer\"\n"
                     "public_flat_rd -module \"mixer\" -var \"salt\"\n");
    cr_assert_str_empty(sharing_of(FIXTURES "mixers.sv", "Count=3"));
}

Test(sharing, picks_the_nodes_of_a_mesh_and_nothing_inside_them)
{
    const char *commands = sharing_of("rtl/noc/noc_pkg.sv rtl/noc/noc.sv", "Cols=4 Rows=2");

    cr_assert(g_str_has_prefix(commands, "no_inline -module \"noc_node\"\n"), "%s", commands);
    cr_assert_null(strstr(commands + 1, "no_inline"));
}

Test(sharing, picks_the_columns_of_a_large_array_but_never_its_cells)
{
    const char *commands = sharing_of("rtl/systolic/matmul.sv", "Rows=16 Cols=16 Width=8");

    cr_assert(g_str_has_prefix(commands, "no_inline -module \"matmul_column\"\n"), "%s", commands);
    cr_assert_null(strstr(commands + 1, "no_inline"));
    cr_assert_str_empty(sharing_of("rtl/systolic/matmul.sv", "Rows=4 Cols=64 Width=32"));
}

Test(sharing, merges_only_functions_that_differ_in_no_more_than_their_temporaries)
{
    static const char *const bodies[] = {
        "    int __Va__0, __Vb__0;\n    vlSelf->__Vq__0 = __Va__0 - __Vb__0;\n",
        "    int __Va__1, __Vb__1;\n    vlSelf->__Vq__0 = __Va__1 - __Vb__1;\n",
        "    int __Va__2, __Vb__2;\n    vlSelf->__Vq__0 = __Vb__2 - __Va__2;\n",
        "    int __Va__3, __Vb__3;\n    vlSelf->__Vq__1 = __Va__3 - __Vb__3;\n",
        "    static int once;\n",
        "    static int once;\n",
    };
    g_autoptr(GPtrArray) texts = words_new();

    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++)
        words_addf(texts, "void f__TOP__%zu(M* vlSelf) {\n%s}\n", i, bodies[i]);
    sharing_merge_functions(texts);
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++)
        assert_contains(texts->pdata[i], i == 1 ? "{ f__TOP__0(vlSelf); }" : bodies[i]);
}

// The mismatch shows the random state of every instance, and the runner compares the replay's.
Test(sharing, changes_no_result_and_the_traced_replay_fails_alike)
{
    assert_passes(goldstep("run " MIXERS " --ignore leftovers"));
    assert_has_wave(assert_fails(goldstep("run " MIXERS), "mismatch", "leftovers"));
}

Test(sharing, is_given_up_for_an_input_that_cpp_cannot_name)
{
    g_autoptr(GString) mixer = g_string_new(contents_of(FIXTURES "mixer.sv"));

    g_string_replace(mixer, "salt", "EOF", 0);
    assert_passes(
        goldstep("run %s " MIXERS " --ignore leftovers", scratch_write("mixer.sv", mixer->str)));
}
