#include "support/command.h"

#include "builder/cache.h"

static int status_there(const char *arguments)
{
    return shell("cd %s && goldstep run %s", scratch_path(""), arguments).status;
}

// Every edit keeps the file's size, and is made to look old.
static void edit(const char *name, const char *contents)
{
    cr_assert_eq(shell("touch -d 2001-01-01 %s", scratch_write(name, contents)).status, 0);
}

Test(cache, follows_includes_and_the_files_that_would_hide_them)
{
    const char *run = "top.sv -I first -I second --vectors v.csv";

    scratch_write("v.csv", "y\n1\n");
    scratch_write("top.sv",
                  "module top(output y);\n`include \"value.vh\"\nassign y = Value;\nendmodule\n");
    edit("first/other.vh", "");
    edit("second/value.vh", "localparam Value = 1'b1;\n");
    cr_assert_eq(status_there(run), 0);
    edit("second/value.vh", "localparam Value = 1'b0;\n");
    cr_assert_eq(status_there(run), 1);
    edit("first/value.vh", "localparam Value = 1'b1;\n");
    cr_assert_eq(status_there(run), 0);
}

Test(cache, notices_a_c_header_that_hides_another)
{
    const char *run = "top.sv -I far --golden near/golden.c --cycles 9";

    scratch_write("top.sv",
                  "module top(output y);\n`include \"value.vh\"\nassign y = Value;\nendmodule\n");
    scratch_write("value.vh", "localparam Value = 1'b1;\n");
    scratch_write("near/golden.c",
                  "#include \"top.h\"\n#include \"value.h\"\n"
                  "void top_golden(const top_in *in, top_out *out) { out->y = VALUE; }\n");
    edit("far/value.h", "#define VALUE 1\n");
    cr_assert_eq(status_there(run), 0);
    edit("near/value.h", "#define VALUE 0\n");
    cr_assert_eq(status_there(run), 1);
}

Test(cache, follows_a_library_named_in_the_linkers_flags)
{
    const char *run = "top.sv --golden golden.c --cycles 9 --ldflags '-L. -lvalue'";

    scratch_write("top.sv",
                  "module top(output y);\n`include \"value.vh\"\nassign y = Value;\nendmodule\n");
    scratch_write("value.vh", "localparam Value = 1'b1;\n");
    scratch_write("golden.c",
                  "#include \"top.h\"\nint value(void);\n"
                  "void top_golden(const top_in *in, top_out *out) { out->y = value(); }\n");
    for (int value = 1; value >= 0; value--) {
        scratch_write("value.c", formatted("int value(void) { return %d; }\n", value));
        cr_assert_eq(
            shell("cd %s && cc -c value.c && ar rcs libvalue.a value.o", scratch_path("")).status,
            0);
        cr_assert_eq(status_there(run), !value);
    }
}

Test(cache, refuses_a_stale_copy_of_the_header)
{
    const char *design = scratch_write(
        "top.sv", "module top #(W = 8) (output [W-1:0] y); assign y = 0; endmodule\n");

    cr_assert_eq(shell("goldstep header %s >%s", design, scratch_path("top.h")).status, 0);
    assert_refused(goldstep("run %s -GW=40 --golden %s", design,
                            scratch_write("golden.c", "#include \"top.h\"\n")),
                   "out of date");
}

// Returns the entry's folder, and counts the times that it had to be made.
static const char *entry_for(const char *input, int *makes)
{
    g_autoptr(GPtrArray) recipe = words_new();

    words_add(recipe, "recipe", NULL);
    g_setenv("GOLDSTEP_CACHE", scratch_path("cache"), TRUE);

    g_autoptr(cache_entry) entry = cache_open("test", recipe, NULL);
    if (!entry->is_made) {
        ++*makes;
        cache_depend(entry, input);
        cr_assert(cache_commit(entry, NULL));
    }
    return kept(g_strdup(entry->folder));
}

Test(cache, makes_an_entry_once_for_each_content)
{
    int makes = 0;
    const char *first = entry_for(scratch_write("input", "one"), &makes);

    cr_assert_str_eq(entry_for(scratch_write("input", "one"), &makes), first);
    cr_assert_str_neq(entry_for(scratch_write("input", "two"), &makes), first);
    cr_assert_str_eq(entry_for(scratch_write("input", "one"), &makes), first);
    cr_assert_eq(makes, 2);
}

Test(cache, keeps_nothing_made_from_a_file_that_changed_meanwhile)
{
    g_autoptr(GPtrArray) recipe = words_new();
    g_autoptr(GError) error = NULL;

    g_setenv("GOLDSTEP_CACHE", scratch_path("cache"), TRUE);

    cache_entry *entry = cache_open("test", recipe, NULL);
    const char *folder = kept(g_strdup(entry->folder));
    g_usleep(50000); // a file's times are only as fine as the kernel's tick
    cache_depend(entry, scratch_write("input", "edited"));
    cr_assert_not(cache_commit(entry, &error));
    assert_contains(error->message, "input changed during the build");
    cache_close(entry);
    cr_assert_not(g_file_test(folder, G_FILE_TEST_EXISTS));
}
