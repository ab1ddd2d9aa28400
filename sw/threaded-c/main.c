// threaded-c IN.tc -o OUT.c [-D M=V] [-I DIR]: translates Threaded-C to C for earth.h.

#include "builder/files.h"
#include "builder/words.h"
#include "threaded-c/frame.h"
#include "threaded-c/operations.h"
#include "threaded-c/output.h"
#include "threaded-c/preprocess.h"
#include "threaded-c/rules.h"
#include "threaded-c/widths.h"

#include <stdio.h>
#include <unistd.h>

#define USAGE "usage: threaded-c IN.tc -o OUT.c [-D M=V] [-I DIR]"

static char *translate(const char *path, const GPtrArray *flags, GError **error)
{
    g_autofree char *text = preprocess(path, flags, error);
    struct program program = {.path = path};

    if (!text || !tokens_read(text, &program.tokens, error) || !outline_read(&program, error))
        return NULL;
    widths_respell(program.tokens);
    if (!operations_translate(&program, error))
        return NULL;

    g_auto(CXTranslationUnit) unit = tree_parse(&program, error);
    if (!unit || !frames_lay_out(&program, unit, error) || !rules_check(&program, unit, error))
        return NULL;
    return output_write(&program, error);
}

static bool run(int count, char **words, GError **error)
{
    g_autoptr(GPtrArray) flags = words_new();
    const char *output = NULL;

    for (int option; (option = getopt(count, words, ":o:D:I:")) != -1;) {
        if (option == 'o')
            output = optarg;
        else if (option == 'D' || option == 'I')
            words_addf(flags, "-%c%s", option, optarg);
        else
            return gs_error(error, USAGE);
    }
    if (!output || optind != count - 1)
        return gs_error(error, USAGE);
    if (is_same_file(words[optind], output))
        return gs_error(error, "%s: the output would overwrite the program", output);

    g_autofree char *text = translate(words[optind], flags, error);
    return text && g_file_set_contents(output, text, -1, error);
}

int main(int count, char **words)
{
    g_autoptr(GError) error = NULL;

    if (run(count, words, &error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return 2;
}
