// A preprocessed program as a row of tokens. Each has three spellings: as written, in the plain C
// that libclang checks (the probe), and in the output. Translating is respelling tokens, and
// writing runs of them in a new order.
//
// Tokens, and the strings that these functions return, last as long as the process.

#ifndef THREADED_C_TOKENS_H
#define THREADED_C_TOKENS_H

#include <goldstep/formats/error.h>

struct token {
    const char *text, *probe, *output; // an operator has a token for each character
    const char *space;                 // the blanks before it on its line
    const char *file;
    unsigned line;
    unsigned offset;       // in the probe
    struct token *partner; // of a bracket
    bool is_started;       // the procedure that a TOKEN or INVOKE names
    bool outlives_fiber;   // in an operand that is used after the fiber has ended
    bool is_resolved;      // it is known what this names
    bool is_outermost;     // the name in the declaration of an argument or outermost local
};

// From `first` up to but not including `end`.
struct run {
    struct token *first, *end;
};

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are declared
#define FOR_TOKENS(token, run) for (struct token *token = (run).first; token < (run).end; (token)++)

// Over a GPtrArray that holds no NULL, and that does not change meanwhile.
#define FOR_EACH(type, item, array)                          \
    for (type * item, **item##_at = (type **)(array)->pdata; \
         item##_at != (type **)(array)->pdata + (array)->len && (item = *item##_at); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

// An empty token lies on either side of the run. Fails if the brackets do not match.
bool tokens_read(const char *text, struct run *tokens, GError **error);

bool token_is(const struct token *token, const char *text);

// Whether it is one of the words, which are separated by blanks.
bool token_is_any(const struct token *token, const char *words);
bool token_is_name(const struct token *token);
bool token_is_directive(const struct token *token);

// The next token or, after an opening bracket, the one that follows its partner.
struct token *token_skip(struct token *token);

// A #line directive, without its newline.
const char *token_place(const struct token *token);

// Sets *error to "FILE:LINE: message", and returns false.
bool token_error(const struct token *token, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

struct run run_inside(struct token *opening_bracket);
bool run_is_empty(struct run run);
bool run_holds(struct run run, const struct token *token);

// The first such token outside brackets, or the run's end.
struct token *run_find(struct run run, const char *text);

// The parts between commas, as an array of struct run; none if the run is empty. The caller must
// g_array_unref() it.
GArray *run_split(struct run run);

// Leaves it out of the output.
void run_erase(struct run run);

// Its output on one line; the same on the lines that it came from, with #line directives.
const char *run_phrase(struct run run);
const char *run_lines(struct run run);

// The probe, likewise. Sets the offsets, which run_token_at() then searches.
const char *run_probe(struct run run);
struct token *run_token_at(struct run run, unsigned offset);

const char *spell(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
