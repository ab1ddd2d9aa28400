#include "runner/cause.h"

// Numbers go, but for the line in FILE:LINE: and those inside a name.
static char *without_numbers(const char *text)
{
    g_autoptr(GRegex) number =
        g_regex_new(":\\d+:(*SKIP)(*FAIL)|-?\\b(0x[[:xdigit:]]+|\\d[\\d,.]*)( \\(0x\\w+\\))?",
                    G_REGEX_RAW, 0, NULL);

    return g_regex_replace_literal(number, text, -1, 0, "#", 0, NULL);
}

char *cause_of_failure(const json_t *failure)
{
    bool is_mismatch = json_says(failure, "kind", "mismatch");
    g_autofree char *what = without_numbers(json_text(failure, is_mismatch ? "signal" : "message"));

    return g_strjoin("\n", json_text(failure, "test"), json_text(failure, "kind"), what,
                     json_says(failure, "actual", "nothing")     ? "missing"
                     : json_says(failure, "expected", "nothing") ? "surplus"
                                                                 : "",
                     NULL);
}

static int compare_counts(const void *one, const void *other)
{
    size_t a = json_array_size(json_object_get(*(json_t *const *)one, "seeds"));
    size_t b = json_array_size(json_object_get(*(json_t *const *)other, "seeds"));

    return (a < b) - (a > b);
}

json_t *causes_of_outcomes(const json_t *outcomes)
{
    g_autoptr(json_t) by_cause = json_object();
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    json_t *list = json_array();
    json_t *outcome;
    size_t i;

    json_array_foreach (outcomes, i, outcome) {
        if (json_says(outcome, "status", "pass"))
            continue;

        const json_t *failure = json_object_get(outcome, "failure");
        g_autofree char *cause =
            failure ? cause_of_failure(failure) : without_numbers(json_text(outcome, "message"));
        json_t *group = json_object_get(by_cause, cause);

        if (!group) {
            group = json_copy(outcome);
            json_object_del(group, "tests");
            json_object_set_new(group, "seeds", json_array());
            json_object_set_new(by_cause, cause, group);
            g_ptr_array_add(groups, group);
        }
        json_array_append(json_object_get(group, "seeds"), json_object_get(outcome, "seed"));
    }
    g_ptr_array_sort(groups, compare_counts);
    for (guint j = 0; j < groups->len; j++)
        json_array_append(list, groups->pdata[j]);
    return list;
}
