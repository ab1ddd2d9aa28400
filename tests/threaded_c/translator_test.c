// What the translator refuses, and what its output is like.

#include "threaded_c/model.h"

#define PRELUDE                                            \
    "struct pair { int x, y[2]; }; static int *GLOBAL g; " \
    "static struct pair *GLOBAL p; THREADED child(int n, int *GLOBAL r) { TERMINATE; }\n"

struct misuse {
    const char *code, *words;
};

// The code stands on the file's third line.
static void assert_all_refused(const char *before, const char *after, const struct misuse *misuses)
{
    for (const struct misuse *it = misuses; it->code; it++) {
        const char *path =
            scratch_write("misuse.tc", formatted(PRELUDE "%s\n%s\n%s\n", before, it->code, after));
        struct outcome outcome = translate(path, "");

        cr_expect(outcome.status == 2 && strstr(outcome.messages, formatted("%s:3: ", path)) &&
                      strstr(outcome.messages, it->words),
                  "%s\ngives: %s", it->code, outcome.messages);
        cr_assert_not(g_file_test(scratch_path("out.c"), G_FILE_TEST_EXISTS), "%s", it->code);
    }
}

static void assert_refused_in_main(const struct misuse *misuses)
{
    assert_all_refused("void *memcpy(void *, const void *, unsigned);"
                       "THREADED MAIN(void) { int a = 1; SPTR s = 0;",
                       "FIBER end { a++; } }", misuses);
}

Test(threaded_c_translator, refuses_misuse_of_global_pointers)
{
    assert_refused_in_main((const struct misuse[]){
        {"a = *g;", "cannot be dereferenced"},
        {"g[1] = 2;", "cannot be dereferenced"},
        {"p->x++;", "cannot be dereferenced"},
        {"a = (p + 1)->y[1];", "cannot be dereferenced"},
        {"a += (*p).x;", "cannot be dereferenced"},
        {"struct pair copy = *p;", "cannot be dereferenced"},
        {"a = *(a ? g : g + 1);", "cannot be dereferenced"},
        {"a = *TO_GLOBAL(&a);", "cannot be dereferenced"},
        {"int (*GLOBAL q) = g; a = *q;", "cannot be dereferenced"},
        {"int (*GLOBAL q)[2] = &p->y; a = q[0][1];", "cannot be dereferenced"},
        {"a = 1[g];", "cannot be dereferenced"},
        {"*g;", "cannot be dereferenced"},
        {"(void)*g;", "cannot be dereferenced"},
        {"for (;; ++*g);", "cannot be dereferenced"},
        {"PUT_SYNC(*g, g, end);", "cannot be dereferenced"},
        {"a = &a == g;", "needed"},
        {"int t[2]; g = t;", "where a GLOBAL one is needed"},
        {"int *q = g;", "where a local one is needed"},
        {"a = *(int *)g;", "where a local one is needed"},
        {"__builtin_memset(p->y, 0, 4);", "where a local one is needed"},
        {"struct { int *q; } t = {.q = &p->x};", "where a local one is needed"},
        {"memcpy(&a, g, 4);", "where a local one is needed"},
        {"g = TO_GLOBAL(g);", "where a local one is needed"},
        {"g = &a;", "where a GLOBAL one is needed"},
        {"a = OWNER_OF(&a);", "where a GLOBAL one is needed"},
        {"int **q = &g;", "'int *GLOBAL *'"},
        {"int GLOBAL *q;", "GLOBAL follows a '*'"},
        {"{ int t; GET_SYNC(g, TO_GLOBAL(&t), end); }", "t will be gone"},
        {"{ int t[2]; TOKEN(child, 1, TO_GLOBAL(t + 1)); }", "t will be gone"},
        {0},
    });
}

Test(threaded_c_translator, refuses_misuse_of_operations)
{
    assert_refused_in_main((const struct misuse[]){
        {"TOKEN(child, 1);", "child takes 2 arguments, but this TOKEN gives 1"},
        {"INVOKE(0, child, 1, g, 3);", "this INVOKE gives 3"},
        {"INVOKE(child, 1, g);", "1 is not one"},
        {"TOKEN(child, g, g);", "to parameter of type 'int'"},
        {"TOKEN(child, 1, p);", "incompatible pointer types"},
        {"TOKEN(child, 1, &a);", "where a GLOBAL one is needed"},
        {"TOKEN(MAIN);", "cannot be started again"},
        {"{ void (*child)(int, int *GLOBAL) = 0; TOKEN(child, 1, g); }", "hides the procedure"},
        {"child(1, g);", "only TOKEN or INVOKE can start"},
        {"void *q = child;", "only TOKEN or INVOKE can start"},
        {"SYNC(edn);", "no fiber named edn"},
        {"SPAWN(s);", "no fiber named s"},
        {"s = TO_SPTR(nothing);", "no fiber named nothing"},
        {"SYNC(a);", "SPTR"},
        {"PUT_SYNC(1, g);", "is written PUT_SYNC(value, destination, slot)"},
        {"PUT_SYNC(1, &a, end);", "where a GLOBAL one is needed"},
        {"PUT_SYNC(g, g, end);", "pointer to integer"},
        {"float t; GET_SYNC(g, TO_GLOBAL(&t), end);", "must point to the same type"},
        {"void *GLOBAL v = g; GET_SYNC(v, v, end);", "use BLKMOV_SYNC"},
        {"TERMINATE();", "written 'TERMINATE;'"},
        {"SPTR end;", "both this SPTR and a fiber"},
        {0},
    });
}

Test(threaded_c_translator, refuses_what_fibers_and_frames_cannot_do)
{
    assert_refused_in_main((const struct misuse[]){
        {"FIBER one { FIBER two { } }", "cannot be nested"},
        {"if (a) { FIBER one { } }", "cannot be nested"},
        {"if (a) FIBER one { }", "cannot be part of a statement"},
        {"FIBER one { } a++;", "belongs to no fiber"},
        {"FIBER one { } FIBER one { }", "already has a fiber named one"},
        {"FIBER one <* 1 { }", "must end with *>"},
        {"FIBER one <* 1, 2, 3 *> { }", "takes <* count *>"},
        {"FIBER one <* a *> { }", "taken before a has a value"},
        {"FIBER one { return; }", "cannot return"},
        {"goto in; FIBER one { in:; }", "goto cannot leave its fiber"},
        {"out:; FIBER one { goto out; }", "goto cannot leave its fiber"},
        {"FIBER one { break; }", "'break' statement not in loop"},
        {"FIBER one { int t; } FIBER two { t = 1; }", "undeclared identifier 't'"},
        {"int t[a];", "variable length"},
        {"int *t = (int[]){1, 2};", "compound literal"},
        {"int *t = __builtin_alloca(4);", "alloca"},
        {"int t __attribute__((unused, cleanup(tidy)));", "cleanup"},
        {"__auto_type t = a; FIBER one { t++; }", "its type must be written"},
        {"int t, f(void);", "declare functions apart"},
        {"int earth_frame;", "reserved"},
        {"THREADED inner(void);", "at file scope"},
        {"a = (1;]", "does not match"},
        {0},
    });
}

Test(threaded_c_translator, refuses_bad_procedures)
{
    assert_all_refused(
        "", "THREADED MAIN(void) { TERMINATE; } THREADED late(void) { TERMINATE; }",
        (const struct misuse[]){
            {"THREADED void f(void) { }", "no return type"},
            {"THREADED f(int n, ...) { }", "cannot take '...'"},
            {"THREADED f(int a[4]) { }", "an array cannot be an argument"},
            {"THREADED f(n) { }", "needs a type and a name"},
            {"struct big { char c[253]; }; THREADED f(struct big b) { }", "the limit is 252"},
            {"THREADED child(int n, int *GLOBAL r) { }", "defined twice"},
            {"THREADED child(int n, int *r);", "GLOBAL on other pointers"},
            {"THREADED child(char n, int *GLOBAL r);", "conflicting types"},
            {"void child(int, int *GLOBAL);", "THREADED elsewhere"},
            {"THREADED MAIN(int count);", "takes no arguments"},
            {"THREADED f(void); void h(void) { TOKEN(f); }", "never defined"},
            {"void f(void) { TOKEN(late); }", "not declared until line 4"},
            {"void f(void) { TERMINATE; }", "only inside a THREADED procedure"},
            {"void f(void) { SPAWN(x); }", "only inside a THREADED procedure"},
            {"void f(void) { FIBER x { } }", "must be inside a THREADED procedure"},
            {"int f(void) { return *g; }", "cannot be dereferenced"},
            {"int *f(void) { return g; }", "where a local one is needed"},
            {"int main(void) { }", "MAIN in place of main"},
            {"#include \"absent.h\"", "absent.h"},
            {0},
        });
}

Test(threaded_c_translator, takes_32_fibers_and_no_more)
{
    const char *path = scratch_mutant(PROGRAMS "/stress_ready.tc", "    EACH_SLOT(DEFINE)",
                                      "EACH_SLOT(DEFINE) FIBER more { }");

    assert_contains(translate(path, "").messages, "at most 32 FIBERs");
}

Test(threaded_c_translator, needs_main)
{
    const char *path = scratch_write("empty.tc", "");
    struct outcome outcome = translate(path, "");

    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.messages, formatted("%s:1: there is no THREADED MAIN", path));
}

Test(threaded_c_translator, names_a_nul_byte)
{
    const char *path = scratch_path("nul.tc");

    shell("printf 'THREADED MAIN(void)\\n{\\n\\0 TERMINATE; }' >%s", path);
    assert_contains(translate(path, "").messages, formatted("%s:3: a NUL byte", path));
}

Test(threaded_c_translator, does_not_write_over_the_program)
{
    const char *program = "THREADED MAIN(void) { TERMINATE; }\n";
    const char *path = scratch_write("out.c", program);

    cr_assert_eq(translate(path, "").status, 2);
    cr_assert_str_eq(contents_of(path), program);
}

Test(threaded_c_translator, points_at_the_use_of_a_macro_and_into_headers)
{
    const char *header = scratch_write("include/peek.h", "#define PEEK(p) (*(p))\n"
                                                         "#ifdef HERE\n"
                                                         "int f(int *GLOBAL p) { return *p; }\n"
                                                         "#endif\n");
    const char *path = scratch_write("peek.tc", "#include <peek.h>\n"
                                                "THREADED MAIN(void) { /* a\n"
                                                "    comment */ int a;\n"
                                                "    a = PEEK(TO_GLOBAL(&a));\n"
                                                "}\n");
    const char *flags = formatted("-I %s", scratch_path("include"));

    assert_contains(translate(path, flags).messages, formatted("%s:4: ", path));
    assert_contains(translate(path, formatted("%s -D HERE", flags)).messages,
                    formatted("%s:3: ", header));
}

Test(threaded_c_translator, the_compiler_points_at_the_program)
{
    const char *path = scratch_write("warn.tc", "THREADED MAIN(void)\n"
                                                "{\n"
                                                "    typedef int number;\n"
                                                "    number shared = 1,\n"
                                                "        idle;\n"
                                                "    FIBER end {\n"
                                                "\n\n\n\n"
                                                "        shared == 2;\n"
                                                "    }\n"
                                                "}\n");

    assert_quiet(translate(path, ""));

    const char *messages = compile_for_mesh().messages;
    assert_contains(messages, formatted("%s:5:", path));
    assert_contains(messages, formatted("%s:11:", path));
}

Test(threaded_c_translator, a_frame_holds_only_what_it_must)
{
    const char *path = scratch_write("lean.tc", "THREADED MAIN(void) {\n"
                                                "    int scratch[99], i, kept, lent;\n"
                                                "    for (i = 0; i < 99; i++) scratch[i] = i;\n"
                                                "    kept = scratch[NODE_ID];\n"
                                                "    PUT_SYNC(1, TO_GLOBAL(&lent), end);\n"
                                                "    FIBER end { kept++; }\n"
                                                "}\n");

    assert_quiet(translate(path, ""));
    assert_quiet(shell("echo '_Static_assert(sizeof(EARTH_FRAME(MAIN)) == 8, \"\");' >>%s",
                       scratch_path("out.c")));
    assert_quiet(compile_for_mesh());
}
