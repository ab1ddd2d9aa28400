#include "runner/junit.h"

#include "builder/files.h"

#include <errno.h>
#include <libxml/tree.h>
#include <stdio.h>

bool junit_clear(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = NULL;
    size_t size = 0;

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return folder_make(folder, error);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &text, &size, NULL) ||
        (size &&
         !g_regex_match_simple("\\A(<\\?xml[^>]*>)?\\s*<testsuites?\\b", text, G_REGEX_RAW, 0)))
        return gs_error(error, "--junit %s would overwrite something that is no JUnit report",
                        path);
    return remove(path) == 0 || gs_error(error, "%s: %s", path, g_strerror(errno));
}

// XML has no way to write most control characters.
static xmlChar *legal_text(const char *text)
{
    g_autoptr(GRegex) illegal =
        g_regex_new("[^\\t\\n\\x{20}-\\x{fffd}\\x{10000}-\\x{10ffff}]", 0, 0, NULL);

    return (xmlChar *)g_regex_replace_literal(illegal, text, -1, 0, "?", 0, NULL);
}

G_GNUC_PRINTF(3, 4) static void set(xmlNode *node, const char *name, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree xmlChar *legal = legal_text(value);
    xmlSetProp(node, BAD_CAST name, legal);
}

static void add_trouble(xmlNode *test_case, const json_t *outcome)
{
    static const char *const details[] = {"wave", "vectors", "replay"};
    const json_t *failure = json_object_get(outcome, "failure");
    const json_t *holder = failure ? failure : outcome;
    const char *message = json_text(holder, "message");
    g_autoptr(GString) text = g_string_new(message);

    if (failure)
        g_string_append_printf(text, "\ncycle: %lld", json_whole(failure, "cycle"));
    for (size_t i = 0; i < G_N_ELEMENTS(details); i++)
        if (json_object_get(holder, details[i]))
            g_string_append_printf(text, "\n%s: %s", details[i], json_text(holder, details[i]));

    g_autofree xmlChar *legal = legal_text(text->str);
    xmlNode *trouble =
        xmlNewTextChild(test_case, NULL, BAD_CAST(failure ? "failure" : "error"), legal);
    set(trouble, "message", "%s", message);
    set(trouble, "type", "%s", failure ? json_text(failure, "kind") : "error");
}

static void add_case(xmlNode *suite, const char *suite_name, const json_t *outcome, json_int_t seed,
                     json_t *counts)
{
    xmlNode *test_case = xmlNewChild(suite, NULL, BAD_CAST "testcase", NULL);
    const char *name = json_text(outcome, "name");

    set(test_case, "classname", "%s", suite_name);
    set(test_case, "name", "%s%sseed %lld", name, *name ? ", " : "", seed);
    set(test_case, "time", "%.3f", json_number_value(json_object_get(outcome, "seconds")));
    json_add(counts, "tests", 1);
    json_add(counts, json_text(outcome, "status"), 1);
    if (!json_says(outcome, "status", "pass"))
        add_trouble(test_case, outcome);
}

// What went wrong with a whole run need not have been in any one of its parts.
static void add_cases(xmlNode *suite, const char *name, const json_t *outcome, json_int_t seed,
                      json_t *counts)
{
    const json_t *runs = json_object_get(outcome, "runs");
    const json_t *parts = runs ? runs : json_object_get(outcome, "tests");
    bool is_told = false;
    const json_t *part;
    size_t i;

    json_array_foreach (parts, i, part) {
        add_cases(suite, name, part, runs ? json_whole(part, "seed") : seed, counts);
        is_told |= json_says(part, "status", json_text(outcome, "status"));
    }
    if (!is_told)
        add_case(suite, name, outcome, seed, counts);
}

bool junit_write(const char *path, const json_t *reports, GError **error)
{
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *root = xmlNewNode(NULL, BAD_CAST "testsuites");
    xmlChar *text;
    const char *name;
    json_t *report;

    xmlDocSetRootElement(document, root);
    json_object_foreach ((json_t *)reports, name, report) {
        xmlNode *suite = xmlNewChild(root, NULL, BAD_CAST "testsuite", NULL);
        g_autoptr(json_t) counts = json_object();

        add_cases(suite, name, report, json_whole(report, "seed"), counts);
        set(suite, "name", "%s", name);
        set(suite, "tests", "%lld", json_whole(counts, "tests"));
        set(suite, "failures", "%lld", json_whole(counts, "fail"));
        set(suite, "errors", "%lld", json_whole(counts, "error"));
    }
    xmlDocDumpFormatMemoryEnc(document, &text, &(int){0}, "UTF-8", 1);

    bool is_written = file_write("", path, (const char *)text, error);
    xmlFree(text);
    xmlFreeDoc(document);
    return is_written;
}
