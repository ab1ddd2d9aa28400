#include "support/command.h"

#include "builder/words.h"

#include <stdint.h>

const char *wave_as_vcd(const char *path)
{
    struct outcome converted = shell("fst2vcd %s", kept(g_shell_quote(path)));

    cr_assert_eq(converted.status, 0, "fst2vcd cannot read %s: %s", path, converted.messages);
    return converted.output;
}

// The VCD's identifier for each signal, by the name that GTKWave gives it.
static GHashTable *signals_in(const char *vcd)
{
    GHashTable *signals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *header = g_strndup(vcd, (size_t)(strstr(vcd, "$enddefinitions") - vcd));
    g_auto(GStrv) lines = g_strsplit(header, "\n", -1);
    g_autoptr(GPtrArray) scopes = words_new();

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        g_autofree char *scope = words_join(scopes, ".");

        if (g_str_has_prefix(*line, "$scope"))
            words_add(scopes, words[2], NULL);
        else if (g_str_has_prefix(*line, "$upscope"))
            g_ptr_array_remove_index(scopes, scopes->len - 1);
        else if (g_str_has_prefix(*line, "$var"))
            g_hash_table_insert(
                signals, g_strconcat(scope, ".", words[4], *words[5] == '[' ? words[5] : "", NULL),
                g_strdup(words[3]));
    }
    return signals;
}

GHashTable *wave_values(const char *path, int64_t cycle)
{
    const char *vcd = wave_as_vcd(path);
    GHashTable *signals = signals_in(vcd);
    const char *counter = g_hash_table_lookup(signals, "goldstep.cycle[63:0]");
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *changes = g_strdup(strstr(vcd, "\n#"));
    char *rest = changes;
    bool has_come = false;

    for (char *line; (line = strsep(&rest, "\n")) && !(has_come && *line == '#');) {
        if (*line == 'b') {
            char *bits = strsep(&line, " ") + 1;

            g_hash_table_insert(values, line, bits);
            has_come |=
                strcmp(line, counter) == 0 && (int64_t)g_ascii_strtoull(bits, NULL, 2) == cycle;
        } else if (*line == '0' || *line == '1') {
            g_hash_table_insert(values, line + 1, *line == '0' ? "0" : "1");
        }
    }

    GHashTableIter names;
    void *identifier;
    g_hash_table_iter_init(&names, signals);
    while (g_hash_table_iter_next(&names, NULL, &identifier))
        g_hash_table_iter_replace(&names, g_strdup(g_hash_table_lookup(values, identifier)));
    return signals;
}

// GTKWave takes a line as a name, or failing that as a pattern.
static gboolean is_named_by(void *name, void *identifier, void *line)
{
    (void)identifier;
    return strcmp(name, line) == 0 ||
           (strchr(line, '*') && g_regex_match_simple(line, name, G_REGEX_ANCHORED, 0));
}

void assert_has_wave(struct outcome outcome)
{
    const char *vcd = wave_as_vcd(field_text(outcome, "failure.wave"));
    g_autoptr(GHashTable) signals = signals_in(vcd);
    g_auto(GStrv) view = g_strsplit(contents_of(field_text(outcome, "failure.view")), "\n", -1);
    uint64_t cycle = (uint64_t)field_number(outcome, "failure.cycle");
    char bits[65] = {0};

    for (int i = 0; i < 64; i++)
        bits[i] = cycle >> (63 - i) & 1 ? '1' : '0';
    const char *change =
        formatted("\nb%s %s\n", bits, (char *)g_hash_table_lookup(signals, "goldstep.cycle[63:0]"));
    cr_assert_not_null(strstr(vcd, change), "the wave lacks the cycle that failed");

    for (char **line = view; *line; line++)
        if (g_ascii_isalpha(**line))
            cr_assert(g_hash_table_find(signals, is_named_by, *line),
                      "the view names %s, which the wave lacks", *line);
}
