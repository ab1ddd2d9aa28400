// Which ports are clocks and resets.

#include "builder/design.h"

#include <math.h>

#define CLOCK_WORD "^[a-z]{0,4}(clk|clock)\\d*$"
#define RESET_WORD "^(?!preset$)(n|[a-z]|sys|por)?(rst|reset)\\d*(n|b)?$"
#define DIRECTION_WORD "^(i|in)$"

// Words that make a name about a clock, and not the clock: clk_en, clk_div. A serial clock is data
// to the design that samples it.
#define NOT_CLOCK_WORD                                                                           \
    "^(en|ena|enable|enabled|ce|sel|div|gate|valid|ready|req|ack|ok|lock|locked|stable|stretch|" \
    "pol|edge|tick|n|spi|i2c|i2s|ps2|sclk|block)$"

// Where camelCase turns, and inside clka, rstin and CLK100MHZ.
#define WORD_BREAK \
    "(?<=[a-z])(?=[A-Z][a-z])|(?i:(?<=clk|clock|rst|reset)(?=(in|[ab]|\\d+[km](hz)?)(_|$)))"

// A name as lower-case words.
static GStrv words_of(const char *name)
{
    g_autoptr(GRegex) turn = g_regex_new(WORD_BREAK, G_REGEX_RAW, 0, NULL);
    g_autofree char *marked = g_regex_replace_literal(turn, name, -1, 0, "_", 0, NULL);
    g_autofree char *lower = g_ascii_strdown(marked, -1);

    return g_strsplit(lower, "_", -1);
}

static bool matches(const char *pattern, const char *word)
{
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

static bool has_word(const char *name, const char *pattern)
{
    g_auto(GStrv) words = words_of(name);

    for (char **word = words; *word; word++)
        if (matches(pattern, *word))
            return true;
    return false;
}

static bool is_one_input_bit(const struct port *port)
{
    return port->direction == GS_INPUT && !port->dimensions->len && range_size(port->range) == 1;
}

int design_clock_index(const design *it, unsigned port)
{
    for (guint i = 0; i < it->clocks->len; i++)
        if (g_array_index(it->clocks, struct clock, i).port == port)
            return (int)i;
    return -1;
}

bool design_is_reset(const design *it, unsigned port)
{
    for (guint i = 0; i < it->resets->len; i++)
        if (g_array_index(it->resets, struct reset, i).port == port)
            return true;
    return false;
}

static bool is_free(const design *it, unsigned port)
{
    return is_one_input_bit(design_port(it, port)) && design_clock_index(it, port) < 0 &&
           !design_is_reset(it, port);
}

static void guess_clocks(design *it)
{
    for (unsigned i = 0; i < it->ports->len; i++) {
        const char *name = design_port(it, i)->name;

        if (is_free(it, i) && has_word(name, CLOCK_WORD) && !has_word(name, NOT_CLOCK_WORD) &&
            !has_word(name, RESET_WORD))
            g_array_append_val(it->clocks, ((struct clock){i, GS_DEFAULT_PERIOD_PS}));
    }
}

// As `wr` is, in a design with wr_clk.
static bool names_a_domain(const design *it, const char *word)
{
    for (guint i = 0; i < it->clocks->len; i++) {
        g_auto(GStrv) words =
            words_of(design_port(it, g_array_index(it->clocks, struct clock, i).port)->name);

        if (g_strv_contains((const char *const *)words, word))
            return true;
    }
    return false;
}

enum likeness { NOT_A_RESET, PREFIXED_RESET, PLAIN_RESET };

// rst_n and wr_rst are plain, soft_reset and rst_sync are prefixed, and reset_value is not a reset.
static enum likeness judge_reset(const design *it, const char *name, bool *is_active_low)
{
    g_auto(GStrv) words = words_of(name);
    enum likeness likeness = PLAIN_RESET;
    bool has_keyword = false;

    *is_active_low = false;
    for (char **word = words; *word; word++) {
        if (matches(RESET_WORD, *word)) {
            has_keyword = true;
            *is_active_low |= matches("^n|[nb]$", *word);
        } else if (!**word || matches(DIRECTION_WORD, *word) || names_a_domain(it, *word)) {
            continue;
        } else if (matches("^(n|ni|b|l|neg)$", *word)) {
            *is_active_low = true;
        } else if (has_keyword && !matches("^a?sync$", *word)) {
            return NOT_A_RESET;
        } else {
            likeness = PREFIXED_RESET;
        }
    }
    return has_keyword ? likeness : NOT_A_RESET;
}

static void guess_resets(design *it)
{
    for (enum likeness wanted = PLAIN_RESET; wanted > NOT_A_RESET && !it->resets->len; wanted--) {
        for (unsigned i = 0; i < it->ports->len; i++) {
            struct reset reset = {i, false};

            if (is_free(it, i) &&
                judge_reset(it, design_port(it, i)->name, &reset.is_active_low) == wanted)
                g_array_append_val(it->resets, reset);
        }
    }
}

static bool require_free(const design *it, int port, const char *option, GError **error)
{
    const struct port *named = design_port(it, (unsigned)port);

    return is_free(it, (unsigned)port) ||
           gs_error(error, "%s: %s cannot take '%s', which %s", named->place, option, named->name,
                    is_one_input_bit(named) ? "is named twice" : "is not a one-bit input");
}

static bool take_clock(design *it, const char *setting, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(setting, "=", 2);
    int port = halves[0] ? design_find_port(it, halves[0]) : -1;
    char *unit = "";
    double period_ns =
        port >= 0 && halves[1] ? g_ascii_strtod(halves[1], &unit) : GS_DEFAULT_PERIOD_PS / 1e3;

    if (port < 0)
        return true;
    if (!(period_ns >= 0.002 && period_ns <= 1e9) || (*unit && strcmp(unit, "ns") != 0))
        return gs_error(error, "--clock %s: a period is in ns, from 0.002 to 1e9", setting);
    if (!require_free(it, port, "--clock", error))
        return false;
    g_array_append_val(it->clocks,
                       ((struct clock){(unsigned)port, (uint64_t)llround(period_ns * 1e3)}));
    return true;
}

static bool take_reset(design *it, const char *setting, GError **error)
{
    bool is_active_low = *setting == '!';
    int port = design_find_port(it, setting + is_active_low);

    if (port < 0)
        return true;
    if (!require_free(it, port, "--reset", error))
        return false;
    g_array_append_val(it->resets, ((struct reset){(unsigned)port, is_active_low}));
    return true;
}

bool design_choose_clocks(design *it, const GPtrArray *clocks, const GPtrArray *resets,
                          GError **error)
{
    for (guint i = 0; i < clocks->len; i++)
        if (!take_clock(it, clocks->pdata[i], error))
            return false;
    for (guint i = 0; i < resets->len; i++)
        if (!take_reset(it, resets->pdata[i], error))
            return false;
    if (!it->clocks->len && !words_contain(clocks, "none"))
        guess_clocks(it);
    if (!it->resets->len && !words_contain(resets, "none"))
        guess_resets(it);
    return MAX(it->clocks->len, it->resets->len) <= GS_MOST_CLOCKS ||
           gs_error(error, "%s has more than %d clocks or resets", it->top, GS_MOST_CLOCKS);
}
