#include "threaded-c/declaration.h"

static struct token *start_of_declarator(struct token *token, const struct token *name)
{
    while (token_skip(token) <= name && !token_is(token, "*"))
        token = token_skip(token);
    return token;
}

struct declaration declaration_of(struct run text, struct token *first_name, struct token *name)
{
    struct run specifiers = {text.first, start_of_declarator(text.first, first_name)};
    struct run part = {specifiers.end, text.end};

    while (run_find(part, ",") < name)
        part.first = run_find(part, ",") + 1;
    part.end = run_find(part, ",");

    struct token *equals = run_find(part, "=");
    return (struct declaration){
        .specifiers = specifiers,
        .declarator = {part.first, equals},
        .initializer = {MIN(equals + 1, part.end), part.end},
        .name = name,
    };
}

const char *declaration_type(struct declaration declaration)
{
    struct run before = {declaration.declarator.first, declaration.name};
    struct run after = {declaration.name + 1, declaration.declarator.end};
    const char *declarator = spell("%s%s", run_phrase(before), run_phrase(after));

    return spell("__typeof__(%s%s%s)", run_phrase(declaration.specifiers), *declarator ? " " : "",
                 declarator);
}

struct run specifiers_definition(struct run specifiers)
{
    struct token *brace = run_find(specifiers, "{");
    struct run definition = {brace, brace};

    if (brace == specifiers.end)
        return definition;
    while (!token_is_any(definition.first, "struct union enum"))
        definition.first--;
    definition.end = token_skip(brace);
    while (token_is(definition.end, "__attribute__"))
        definition.end = token_skip(definition.end + 1);
    return definition;
}
