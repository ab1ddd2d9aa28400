// Runs the traffic that the options ask for, and shows what was measured.

#include "noc.h"
#include "picture.h"

#include <goldstep/formats/matrix.h>
#include <goldstep/report.h>

static void save(struct gs_matrix *table)
{
    const char *path = gs_options_get(gs_request(), "save");
    g_autoptr(GError) error = NULL;

    if (path && !gs_matrix_save(table, path, &error))
        gs_abandon_on(error);
    gs_matrix_free(table);
}

static void save_loads(const struct measurement *points, size_t count)
{
    double rows[SWEEP_MAX_POINTS][3];

    for (size_t i = 0; i < count; i++) {
        rows[i][0] = points[i].offered;
        rows[i][1] = points[i].accepted;
        rows[i][2] = points[i].latency;
    }
    save(gs_matrix_of_reals(count, G_N_ELEMENTS(*rows), *rows));
}

static void save_packets(const struct noc_input *input, const int64_t *latencies)
{
    enum { COLUMNS = 6 };
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(int64_t));

    for (size_t i = 0; i < input->packet_count; i++) {
        const struct noc_row *row = &input->packets[i];
        int64_t cells[COLUMNS] = {row->cycle, row->source, row->destination,
                                  row->flits, row->class,  latencies[i]};

        g_array_append_vals(values, cells, COLUMNS);
    }
    save(gs_matrix_of_integers(input->packet_count, COLUMNS, (int64_t *)values->data));
}

static char *describe(const struct noc_input *input)
{
    GString *text = g_string_new(NULL);
    g_autofree char *name = g_filename_display_basename(input->traffic_name);

    g_string_printf(text, "%d x %d mesh, ", noc_param_Cols, noc_param_Rows);
    if (noc_param_Classes > 1)
        g_string_append_printf(text, "%d classes of ", noc_param_Classes);
    g_string_append_printf(text, "%d channel%s of %d flits, %s traffic", noc_param_Vcs,
                           noc_param_Vcs > 1 ? "s" : "", noc_param_Depth, name);
    if (input->traffic < NOC_TABLE)
        g_string_append_printf(text, ", %d-flit packets", (int)input->flits);
    return g_string_free(text, FALSE);
}

// A sweep is drawn even unasked, beside the waves.
static char *plot_path(const struct sweep *sweep)
{
    const char *path = gs_options_get(gs_request(), "plot");
    const char *out = gs_options_get(gs_request(), "out");

    if (path || !sweep)
        return g_strdup(path);
    g_mkdir_with_parents(out ? out : "waves", 0777);
    return g_build_filename(out ? out : "waves", "noc-sweep.svg", NULL);
}

static void plot(const struct noc_shape *shape, const char *title, const struct measurement *mapped,
                 const struct sweep *sweep)
{
    g_autofree char *path = plot_path(sweep);
    g_autofree char *name = path ? g_filename_display_name(path) : NULL;
    g_autoptr(GError) error = NULL;

    if (!path)
        return;
    picture_save(path, title, shape, mapped, sweep, &error);
    gs_abandon_on(error);
    gs_report("plot", json_string(name));
    if (!gs_request_wants_json())
        printf("drawn in %s\n", path);
}

static json_t *to_json(const struct measurement *result)
{
    json_t *object = json_pack(
        "{so sf sf sI sb}", "latency", result->packets ? json_real(result->latency) : json_null(),
        "accepted", result->accepted, "least_accepted", result->least, "packets",
        (json_int_t)result->packets, "cut_short", result->is_cut_short);

    if (result->offered)
        json_object_set_new(object, "offered", json_real(result->offered));
    return object;
}

static void report(const struct noc_shape *shape, const struct measurement *result)
{
    json_t *fields = to_json(result);
    json_t *links = json_array();
    const char *name;
    json_t *value;

    json_object_foreach (fields, name, value)
        gs_report(name, json_incref(value));
    json_decref(fields);
    for (unsigned node = 0; node < shape->columns * shape->rows; node++) {
        const double *use = &result->links[node * NOC_SIDES];
        json_array_append_new(links, json_pack("[ffff]", use[0], use[1], use[2], use[3]));
    }
    gs_report("links", links);
    gs_report("dropped", json_integer((json_int_t)result->dropped));
}

static void print_one(const struct measurement *result)
{
    if (result->packets)
        printf("latency   %s%.2f cycles, the mean of %" G_GUINT64_FORMAT " packets\n",
               result->is_cut_short ? "past saturation: more than " : "", result->latency,
               result->packets);
    printf("accepted  %.4f flits a node a cycle, and %.4f from the slowest node\n",
           result->accepted, result->least);
    if (result->dropped)
        printf("dropped   %" G_GUINT64_FORMAT " for destinations outside the mesh\n",
               result->dropped);
}

static void show_sweep(const struct sweep *sweep)
{
    double saturation = sweep->points[sweep->saturation].accepted;
    json_t *points = json_array();

    for (size_t i = 0; i < sweep->count; i++)
        json_array_append_new(points, to_json(&sweep->points[i]));
    gs_report("sweep", points);
    gs_report("zero_load_latency", json_real(sweep->points[0].latency));
    gs_report("saturation", json_real(saturation));
    gs_report("bound", json_real(sweep->bound));
    if (gs_request_wants_json())
        return;

    puts("offered  accepted   latency");
    for (const struct measurement *point = sweep->points; point < sweep->points + sweep->count;
         point++)
        printf("%7.4f  %8.4f  %8.2f%s\n", point->offered, point->accepted, point->latency,
               point->is_cut_short ? " or more" : "");
    printf("zero-load latency %.2f cycles\n", sweep->points[0].latency);
    printf("saturation %.4f flits a node a cycle within %.1f cycles; the links allow %.4f\n",
           saturation, sweep->max_latency, sweep->bound);
}

static void show(const struct noc_shape *shape, const struct noc_input *input,
                 const struct measurement *result, const struct sweep *sweep)
{
    g_autofree char *title = describe(input);

    report(shape, result);
    if (!gs_request_wants_json())
        puts(title);
    if (sweep)
        show_sweep(sweep);
    else if (!gs_request_wants_json())
        print_one(result);
    plot(shape, title, result, sweep);
}

int main(void)
{
    g_auto(noc_input) input = {0};
    g_autoptr(GError) error = NULL;

    noc_input_read(&input, gs_request(), &error);
    gs_abandon_on(error);

    g_autofree int64_t *latencies = g_new(int64_t, input.packet_count);
    struct network *network = network_open();
    struct gs_sim *sim = network_sim(network);
    struct noc_shape shape = *network_shape(network);
    struct sweep sweep = {0};
    struct measurement result;

    if (input.sweeps) {
        measure_sweep(network, &input, &sweep);
        result = sweep.points[sweep.saturation];
    } else if (input.traffic == NOC_BUILT_IN) {
        result = measure_built_in(network, input.cycles);
    } else if (input.traffic == NOC_TABLE) {
        result = measure_table(network, &input, latencies);
    } else {
        result = measure_pattern(network, &input, input.rate);
    }

    uint64_t cycles = gs_sim_busy_cycles(sim);
    gs_sim_close(sim);

    const struct measurement *points = input.sweeps ? sweep.points : &result;
    size_t count = input.sweeps ? sweep.count : 1;

    gs_report("cycles", json_integer((json_int_t)cycles));
    if (gs_request_is_primary()) {
        show(&shape, &input, &result, input.sweeps ? &sweep : NULL);
        if (input.traffic == NOC_TABLE)
            save_packets(&input, latencies);
        else
            save_loads(points, count);
    }
    for (size_t i = 0; i < count; i++)
        g_free(points[i].links);
    return 0;
}
