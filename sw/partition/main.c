// The program behind `goldstep partition`. It takes a request, and prints a report as JSON.

#include "builder/files.h"
#include "builder/words.h"
#include "folder.h"
#include "report.h"
#include "request.h"

#include <errno.h>
#include <goldstep/formats/matrix.h>
#include <sys/stat.h>
#include <unistd.h>

// The original and the profile run on one core, with room for any model.
static const struct mesh one_core = {.columns = 1, .nodes = 1, .memory_kib = 1024};

struct job {
    struct request request;
    struct simulator simulator;
    json_t *report;

    struct model *model;
    struct signals *inputs;
    struct schedule *allocation; // NULL unless the user gave one
    GPtrArray *input_paths;
    char *results; // the folder

    struct trial *original, *mesh;
    struct costs costs;
};

// With empty texts for what has yet to be made.
static GTree *result_files(const struct job *it, char *chart)
{
    GTree *files = files_new();

    g_tree_insert(files, g_strdup("gantt.svg"), chart ? chart : g_strdup(""));
    if (!it->allocation)
        g_tree_insert(files, g_strdup("app.xml"),
                      it->mesh ? schedule_as_xml(it->model, it->mesh->layout->schedule)
                               : g_strdup(""));
    for (unsigned node = 0; it->request.emit && it->mesh && node < it->request.mesh.nodes; node++) {
        g_autofree char *name = g_strdup_printf("node%u", node);

        files_add_folder(files, name, it->mesh->nodes[node].files);
    }
    return files;
}

// So that a file in the way is heard of before the work is done.
static bool check_results(const struct job *it, GError **error)
{
    g_autoptr(GTree) files = result_files(it, NULL);

    if (it->request.save && is_among_files(it->request.save, it->input_paths))
        return gs_error(error, "--save would overwrite %s, an input of this run", it->request.save);
    return files_can_publish(files, it->results, it->input_paths, error);
}

static bool read_inputs(struct job *it, GError **error)
{
    const struct request *request = &it->request;

    if (!(it->model = model_read(request->folders, error)))
        return false;
    it->inputs = request->inputs ? signals_read(it->model, request->inputs, error)
                                 : signals_random(it->model, request->steps, request->seed);
    if (!it->inputs || (request->tasks && !(it->allocation = schedule_read(
                                                it->model, request->tasks, request->mesh, error))))
        return false;

    it->input_paths = it->model->program->paths;
    words_add(it->input_paths, request->inputs, NULL);
    words_add(it->input_paths, request->tasks, NULL);
    it->results = request->emit
                      ? g_strdup(request->emit)
                      : g_strdup_printf("%s/goldstep-%s", request->out, it->model->program->name);
    return check_results(it, error) && folder_make(it->results, error) &&
           (!request->save || gs_matrix_can_save(request->save, error));
}

// The compiler would compute such a call itself wherever it saw a constant argument, and it rounds
// otherwise than the library does.
static void keep_library_calls(struct job *it)
{
    const GPtrArray *names = it->model->program->library_calls;
    g_autofree char *flags = words_join(names, " -fno-builtin-");

    if (names->len)
        words_addf(it->simulator.flags, "--cflags=-fno-builtin-%s", flags);
}

struct profiling {
    struct trial *trial;
    struct simulator simulator;
    const struct signals *inputs;
    GError *error;
};

static void *run_profile(void *profiling)
{
    struct profiling *it = profiling;

    trial_run(it->trial, &it->simulator, NULL, it->inputs, &it->error);
    return NULL;
}

// The original, and at the same time its tasks with a stamp after each.
static bool run_on_one_core(struct job *it, GError **error)
{
    struct profiling profile = {.simulator = it->simulator, .inputs = it->inputs};

    if (!(it->original =
              trial_new(layout_new(LAYOUT_ORIGINAL, it->model, NULL, one_core), error)) ||
        !(profile.trial = trial_new(layout_new(LAYOUT_PROFILE, it->model, NULL, one_core), error)))
        return false;

    GThread *thread = g_thread_new("profile", run_profile, &profile);
    bool has_run = trial_run(it->original, &it->simulator, NULL, it->inputs, error);
    g_thread_join(thread);
    it->simulator.cycles += profile.simulator.cycles;
    if (!has_run) {
        g_prefix_error(error, "the original, on one core: ");
        return false;
    }
    if (profile.error) {
        it->simulator.failure = profile.simulator.failure;
        g_propagate_prefixed_error(error, profile.error, "the tasks, timed on one core: ");
        return false;
    }
    it->costs = timing_costs(profile.trial);
    return true;
}

// Without a schedule, node 0 runs the original.
static bool run_on_mesh(struct job *it, const struct schedule *schedule, GError **error)
{
    enum layout_kind kind = schedule ? LAYOUT_PARTITION : LAYOUT_ORIGINAL;

    it->mesh = trial_new(layout_new(kind, it->model, schedule, it->request.mesh), error);
    return it->mesh && check_results(it, error) &&
           trial_run(it->mesh, &it->simulator, it->request.mesh_flags, it->inputs, error);
}

// Runs the mesh again, with the node at fault stopping after the wrong step.
static void add_wave(struct job *it, json_t *mismatch)
{
    static const char *const keys[] = {"cycle", "wave", "view", "wave_error"};
    g_autoptr(GError) error = NULL;
    struct simulator simulator = it->simulator;
    struct trial *again = trial_new(it->mesh->layout, &error);

    if (again) {
        again->nodes[json_whole(mismatch, "node")].wrong_step = json_whole(mismatch, "step") + 1;
        trial_run(again, &simulator, NULL, it->inputs, &error);
    }
    if (error && !simulator.failure)
        json_object_set_new(mismatch, "wave_error", json_from_bytes(error->message));
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (json_object_get(simulator.failure, keys[i]))
            json_object_set(mismatch, keys[i], json_object_get(simulator.failure, keys[i]));
}

static bool run_all(struct job *it, GError **error)
{
    keep_library_calls(it);
    if (!run_on_one_core(it, error))
        return false;

    const struct schedule *schedule =
        it->allocation ? it->allocation : schedule_search(it->model, &it->costs, it->request.mesh);
    if (!run_on_mesh(it, schedule, error))
        return false;

    // The search goes by estimates, so its choice must prove itself.
    if (report_comparison(it->report, it->original, it->mesh) && schedule && !it->allocation &&
        timing_of(it->mesh).step > timing_of(it->original).step) {
        if (!run_on_mesh(it, NULL, error))
            return false;
        report_comparison(it->report, it->original, it->mesh);
    }
    if (json_object_get(it->report, "failure"))
        add_wave(it, json_object_get(it->report, "failure"));
    return true;
}

static void report_path(const struct job *it, const char *key, const char *name)
{
    g_autofree char *path = g_build_filename(it->results, name, NULL);

    json_object_set_new(it->report, key, json_from_bytes(path));
}

static bool write_results(struct job *it, GError **error)
{
    bool has_failed = json_object_get(it->report, "failure");
    char *chart = gantt_draw(it->mesh, &it->costs, timing_of(it->mesh).worst_step,
                             it->simulator.scratch, error);
    g_autoptr(GTree) files = result_files(it, chart);

    if (!chart || !files_publish(files, it->results, it->input_paths, error))
        return false;
    report_figures(it->report, it->original, it->mesh, &it->costs);
    report_path(it, "gantt", "gantt.svg");
    if (!it->allocation)
        report_path(it, "allocation", "app.xml");
    return !it->request.save || has_failed ||
           signals_save(it->mesh->outputs, it->request.save, error);
}

// The first free one of a series, since the build cache knows a source by its path too.
static char *make_scratch(GError **error)
{
    for (unsigned number = 0;; number++) {
        g_autofree char *folder =
            g_strdup_printf("%s/goldstep-partition-%u-%u", g_get_tmp_dir(), getuid(), number);

        if (mkdir(folder, 0700) == 0)
            return g_steal_pointer(&folder);
        if (errno != EEXIST) {
            (void)gs_error(error, "%s: cannot make this folder: %s", folder, g_strerror(errno));
            return NULL;
        }
    }
}

static bool partition(struct job *it, const char *request, GError **error)
{
    if (!request_parse(request, &it->request, error) || !read_inputs(it, error))
        return false;

    g_autofree char *scratch = make_scratch(error);
    it->simulator = (struct simulator){it->request.goldstep, scratch, it->request.flags, 0, NULL};

    bool ok = scratch && run_all(it, error) && write_results(it, error);
    folder_remove(scratch);
    return ok;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    struct job it = {.request.seed = 1, .report = json_pack("{ss}", "status", "pass")};
    int64_t start = g_get_monotonic_time();

    if (argc != 2) {
        fputs("This is a part of 'goldstep partition'.\n", stderr);
        return 2;
    }
    if (!partition(&it, argv[1], &error)) {
        json_t *failure = it.simulator.failure;

        json_object_set_new(failure ? failure : it.report, "message",
                            json_from_bytes(error->message));
        if (failure)
            json_object_set(it.report, "failure", failure);
        else
            json_object_set_new(it.report, "status", json_string("error"));
    }
    if (json_object_get(it.report, "failure"))
        json_object_set_new(it.report, "status", json_string("fail"));
    json_add(it.report, "seed", it.request.seed);
    json_add(it.report, "cycles", it.simulator.cycles);
    json_add(it.report, "checked", 0);
    json_object_set_new(it.report, "cycles_per_second",
                        json_real(1e6 * (double)it.simulator.cycles /
                                  (double)(g_get_monotonic_time() - start + 1)));
    return json_dumpf(it.report, stdout, JSON_PRESERVE_ORDER) == 0 ? 0 : 2;
}
