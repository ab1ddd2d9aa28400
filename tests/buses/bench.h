// Runs a fixture under its driver. A fixture's `fault` input spells, in ASCII, what it gets wrong.

#ifndef BUSES_BENCH_H
#define BUSES_BENCH_H

#include "support/command.h"

struct planted {
    const char *fault; // or "" for none
    const char *kind;  // of the failure, or NULL if the run is refused
    const char *words;
    const char *test; // NULL for the usual one
};

static inline struct outcome run_bench(const char *design, const char *driver, const char *options)
{
    return goldstep("run tests/buses/fixtures/%s.sv tests/buses/fixtures/%s.c --watchdog 2000 %s",
                    design, driver, options);
}

static inline struct outcome run_faulty(const char *design, const char *driver, const char *more,
                                        const char *fault)
{
    g_autoptr(GString) options = g_string_new("--set fault=0x0");

    for (; *fault; fault++)
        g_string_append_printf(options, "%02x", *fault);
    g_string_append_printf(options, " %s", more);
    return run_bench(design, driver, options->str);
}

static inline void assert_caught(const char *design, const char *driver, const char *usual_test,
                                 const struct planted *table, size_t count)
{
    for (const struct planted *it = table; it < table + count; it++) {
        const char *pick = formatted("--test '%s'", it->test ? it->test : usual_test);
        struct outcome outcome = run_faulty(design, driver, pick, it->fault);

        cr_assert_neq(outcome.status, 0, "'%s' was not caught", it->fault);
        if (it->kind)
            assert_fails(outcome, it->kind, it->words);
        else
            assert_refused(outcome, it->words);
    }
}

#endif
