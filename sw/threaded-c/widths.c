#include "threaded-c/widths.h"

#define SPECIFIERS                                                                               \
    "char int long double signed unsigned const volatile static extern typedef register inline " \
    "_Complex complex"

// Another of these words among the specifiers that surround the token, or NULL.
static struct token *companion(struct token *token, const char *words)
{
    struct token *other = token;

    while (token_is_any(other - 1, SPECIFIERS))
        other--;
    for (; token_is_any(other, SPECIFIERS); other++) {
        if (other != token && token_is_any(other, words))
            return other;
    }
    return NULL;
}

static void respell_constant(struct token *token)
{
    g_autoptr(GRegex) constant =
        g_regex_new("^(0x[\\da-f]+|0b[01]+|\\d+)(u?)l(u?)$", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *output =
        g_regex_replace(constant, token->text, -1, 0, "EARTH_L(\\1\\2\\3)", 0, NULL);

    token->output = output ? g_intern_string(output) : token->text;
}

// On the host the two would be one type, which a _Generic cannot list twice.
static bool tells_long_from_int(struct run tokens)
{
    FOR_TOKENS (token, tokens) {
        if (token_is(token, "_Generic") && token_is(token + 1, "(") &&
            run_find(run_inside(token + 1), "long") != token[1].partner)
            return true;
    }
    return false;
}

void widths_respell(struct run tokens)
{
    bool keeps_long = tells_long_from_int(tokens);

    FOR_TOKENS (token, tokens) {
        if (token_is(token, "char") && !companion(token, "signed unsigned")) {
            token->output = "EARTH_CHAR";
        } else if (keeps_long) {
            continue;
        } else if (token_is(token, "long") && !companion(token, "long double")) {
            token->output = "EARTH_LONG";
            if (companion(token, "int"))
                companion(token, "int")->output = "";
        } else if (g_ascii_isdigit(token->text[0]) && strpbrk(token->text, "lL")) {
            respell_constant(token);
        }
    }
}
