// Reads an allocation file, and checks it against the model.

#include "schedule.h"

#include <libxml/parser.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

struct entry {
    const xmlNode *element; // NULL until the file names the task
    double start;
    struct bits *after; // the tasks that must come before it
};

struct reader {
    const struct model *model;
    const char *path;
    struct mesh mesh;
    struct schedule *schedule;
    struct entry *entries;
};

#define reject(it, element, error, format, ...) \
    gs_error(error, "%s:%ld: " format, (it)->path, xmlGetLineNo(element), __VA_ARGS__)

static const char *name_of(const struct reader *it, unsigned task)
{
    return model_task(it->model, task)->name;
}

static bool is_named(const xmlNode *element, const char *name)
{
    return xmlStrcasecmp(element->name, BAD_CAST name) == 0;
}

static bool expect_element(const struct reader *it, const xmlNode *element, const char *name,
                           GError **error)
{
    return is_named(element, name) ||
           reject(it, element, error, "<%s> stands where <%s> should", element->name, name);
}

// NULL if it is absent. The caller must g_free() it.
static char *attribute(const xmlNode *element, const char *name)
{
    for (const xmlAttr *it = element->properties; it; it = it->next) {
        if (xmlStrcasecmp(it->name, BAD_CAST name) == 0) {
            xmlChar *value = xmlGetProp(element, it->name);
            char *text = g_strstrip(g_strdup((char *)value));

            xmlFree(value);
            return text;
        }
    }
    return NULL;
}

static bool read_task_name(const struct reader *it, const xmlNode *element, unsigned *task,
                           GError **error)
{
    g_autofree char *name = attribute(element, "name");

    if (!name)
        return reject(it, element, error, "<%s> has no name", element->name);
    for (*task = 0; *task < it->schedule->count; ++*task)
        if (strcmp(name, name_of(it, *task)) == 0)
            return true;
    return reject(it, element, error,
                  "%s has no task '%s'; a run without --tasks writes an app.xml that lists them",
                  it->model->program->name, name);
}

static bool read_node(const struct reader *it, const xmlNode *element, unsigned task,
                      unsigned *node, GError **error)
{
    g_autofree char *text = attribute(element, "node");
    guint64 number;

    if (!text)
        return reject(it, element, error, "task '%s' has no node", name_of(it, task));
    if (!g_ascii_string_to_unsigned(text, 10, 0, it->mesh.nodes - 1, &number, NULL))
        return reject(it, element, error,
                      "task '%s' is on node '%s', but the mesh has nodes 0 to %u",
                      name_of(it, task), text, it->mesh.nodes - 1);
    *node = number;
    return true;
}

static bool read_task(struct reader *it, const xmlNode *element, GError **error)
{
    g_autofree char *start = attribute(element, "start");
    unsigned task;
    char *end = NULL;

    if (!expect_element(it, element, "task", error) || !read_task_name(it, element, &task, error) ||
        !read_node(it, element, task, &it->schedule->node[task], error))
        return false;

    struct entry *entry = &it->entries[task];
    if (entry->element)
        return reject(it, element, error, "task '%s' is already on line %ld", name_of(it, task),
                      xmlGetLineNo(entry->element));
    *entry = (struct entry){element, start ? g_ascii_strtod(start, &end) : 0,
                            model_producers(it->model, task, false)};
    return !start || (end != start && !*end && isfinite(entry->start)) ||
           reject(it, element, error, "task '%s' starts at '%s', which is not a number",
                  name_of(it, task), start);
}

static bool check_complete(const struct reader *it, GError **error)
{
    enum { MOST_LISTED = 8 };
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count = 0;

    for (unsigned task = 0; task < it->schedule->count; task++)
        if (!it->entries[task].element && count++ < MOST_LISTED)
            g_string_append_printf(names, "%s'%s'", count > 1 ? ", " : "", name_of(it, task));
    if (count > MOST_LISTED)
        g_string_append_printf(names, " and %u more", count - MOST_LISTED);
    return !count || gs_error(error, "%s: this leaves out the task%s %s", it->path,
                              count > 1 ? "s" : "", names->str);
}

// The real dependences always hold. One that only the file lists must agree with them, and with the
// order; one through a delay is no matter of order.
static bool read_link(struct reader *it, const xmlNode *element, unsigned task, bool is_pred,
                      GError **error)
{
    g_autofree char *has_node = attribute(element, "node");
    unsigned other, node;

    if (!expect_element(it, element, is_pred ? "pred" : "succ", error) ||
        !read_task_name(it, element, &other, error) ||
        (has_node && !read_node(it, element, other, &node, error)))
        return false;
    if (has_node && node != it->schedule->node[other])
        return reject(it, element, error,
                      "task '%s' is on node %u here, but on node %u on line %ld",
                      name_of(it, other), node, it->schedule->node[other],
                      xmlGetLineNo(it->entries[other].element));

    unsigned first = is_pred ? other : task, second = is_pred ? task : other;
    g_autofree struct bits *carriers = model_producers(it->model, second, true);
    if (!bits_have(carriers, first))
        bits_add(it->entries[second].after, first);
    return true;
}

static bool read_links(struct reader *it, unsigned task, GError **error)
{
    for (xmlNode *list = xmlFirstElementChild((xmlNode *)it->entries[task].element); list;
         list = xmlNextElementSibling(list)) {
        bool is_pred = is_named(list, "preds");

        if (!is_pred && !is_named(list, "succs"))
            return reject(it, list, error, "<%s> stands where <preds> or <succs> should",
                          list->name);
        for (xmlNode *link = xmlFirstElementChild(list); link; link = xmlNextElementSibling(link))
            if (!read_link(it, link, task, is_pred, error))
                return false;
    }
    return true;
}

static int compare_starts(const void *one, const void *other, void *entries)
{
    double a = ((struct entry *)entries)[*(const unsigned *)one].start;
    double b = ((struct entry *)entries)[*(const unsigned *)other].start;

    return (a > b) - (a < b);
}

// A task that it still waits for, or -1.
static int awaited_by(const struct reader *it, unsigned task, const struct bits *placed)
{
    FOR_BITS (other, it->entries[task].after)
        if (!bits_have(placed, other))
            return other;
    return -1;
}

static void explain_wait(const struct reader *it, GString *text, unsigned task, unsigned other)
{
    const struct task *waiter = model_task(it->model, task);

    for (guint i = 0; i < waiter->uses->len; i++) {
        if (task_use(waiter, i)->producer == (int)other) {
            g_string_append_printf(text, "\n  '%s' needs %s from '%s'", waiter->name,
                                   memory_cell(it->model->program, task_use(waiter, i)->cell)->name,
                                   name_of(it, other));
            return;
        }
    }
    if (it->schedule->node[task] == it->schedule->node[other] &&
        it->entries[task].start >= it->entries[other].start)
        g_string_append_printf(text, "\n  '%s' starts after '%s' on node %u", waiter->name,
                               name_of(it, other), it->schedule->node[task]);
    else
        g_string_append_printf(text, "\n  '%s' is listed as a successor of '%s'", waiter->name,
                               name_of(it, other));
}

// `task` waits, like all that are left, so following its waits leads into a circle.
static bool reject_circle(const struct reader *it, unsigned task, const struct bits *placed,
                          GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (unsigned i = 0; i < it->schedule->count; i++)
        task = awaited_by(it, task, placed);

    unsigned next = task;
    do {
        unsigned other = awaited_by(it, next, placed);

        explain_wait(it, text, next, other);
        next = other;
    } while (next != task);
    return reject(it, it->entries[task].element, error,
                  "this allocation contradicts the dependences:%s", text->str);
}

// Merges the nodes' lists into one order. Tasks that start together keep the program's.
static bool find_order(struct reader *it, GError **error)
{
    unsigned count = it->schedule->count;
    g_autofree unsigned *by_start = g_memdup2(it->schedule->order, count * sizeof *by_start);
    g_autofree struct bits *placed = bits_new(count);
    unsigned latest[MOST_NODES] = {0}; // one more than the task

    g_qsort_with_data(by_start, (int)count, sizeof *by_start, compare_starts, it->entries);
    for (unsigned i = 0; i < count; i++) {
        unsigned *previous = &latest[it->schedule->node[by_start[i]]];

        if (*previous)
            bits_add(it->entries[by_start[i]].after, *previous - 1);
        *previous = by_start[i] + 1;
    }
    for (unsigned done = 0; done < count; done++) {
        unsigned i = 0, waiting = 0;

        for (; i < count; i++) {
            if (bits_have(placed, by_start[i]))
                continue;
            if (awaited_by(it, waiting = by_start[i], placed) < 0)
                break;
        }
        if (i == count)
            return reject_circle(it, waiting, placed, error);
        it->schedule->order[done] = by_start[i];
        bits_add(placed, by_start[i]);
    }
    return true;
}

static xmlDoc *parse(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    size_t size;

    if (!g_file_get_contents(path, &text, &size, error))
        return NULL;

    xmlDoc *document = xmlReadMemory(text, (int)MIN(size, INT_MAX), path, NULL,
                                     XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                         XML_PARSE_BIG_LINES);
    if (!document) {
        const xmlError *cause = xmlGetLastError();
        g_autofree char *why = g_strchomp(g_strdup(cause ? cause->message : "it is empty"));

        (void)gs_error(error, "%s:%d: this is not XML: %s", path, cause ? cause->line : 1, why);
    }
    return document;
}

struct schedule *schedule_read(const struct model *model, const char *path, struct mesh mesh,
                               GError **error)
{
    g_autoptr(xmlDoc) document = parse(path, error);
    g_autofree struct entry *entries = g_new0(struct entry, model->tasks->len);
    struct reader it = {model, path, mesh, schedule_new(model->tasks->len), entries};
    xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    bool ok = root && expect_element(&it, root, "tasks", error);

    for (xmlNode *task = xmlFirstElementChild(root); ok && task; task = xmlNextElementSibling(task))
        ok = read_task(&it, task, error);
    ok = ok && check_complete(&it, error);
    for (unsigned task = 0; ok && task < model->tasks->len; task++)
        ok = read_links(&it, task, error);
    return ok && find_order(&it, error) ? it.schedule : NULL;
}
