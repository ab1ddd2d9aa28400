// Streams the bodies past each group of residents, and checks every force twice: bit for bit
// against the golden, and then against one found in higher precision.

#include "built_in.h"
#include "drivers/systolic/feed.h"
#include "input.h"
#include "nbody.h"
#include "scale.h"

#include <float.h>
#include <math.h>

enum { CELLS = nbody_param_Cells, SCALE_BITS = 5 };

// Of the built-in input. Now and then a system is repeated, to fill the result queue.
enum { CORNER_SYSTEMS = 300, SYSTEMS_TO_A_REPEAT = 20, RESULTS_OF_A_REPEAT = 500 };

static const double tolerance = 1e-5;

struct array {
    nbody_dut *dut;
    struct feed *feed;
};

static uint32_t bits_of(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static size_t group_end(const struct nbody_scaled *system, size_t first)
{
    return MIN(first + CELLS, system->count);
}

// Streams the first `count` bodies. The group from body `staying` on is resident in the next pass.
static void send_pass(struct array *array, const struct nbody_scaled *system, size_t count,
                      size_t staying)
{
    for (size_t i = 0; i < count; i++) {
        const struct nbody_point *body = &system->bodies[i];

        feed_send(array->feed, &(nbody_in){
                                   .in_x_i = body->place[0],
                                   .in_y_i = body->place[1],
                                   .in_z_i = body->place[2],
                                   .in_mass_i = bits_of(body->mass),
                                   .in_weight_i = bits_of(body->weight),
                                   .in_stays_i = i >= staying && i < staying + CELLS,
                                   .in_last_i = i + 1 == count,
                               });
    }
}

static void expect_force(struct array *array, struct nbody_force force, struct nbody_force *place)
{
    static const nbody_out values = {.out_force_o = {-1U, -1U, -1U}, .out_scale_o = UINT16_MAX};
    nbody_out beat = {.out_overflow_o = force.overflow, .out_coincident_o = force.is_coincident};

    for (size_t axis = 0; axis < 3; axis++) {
        beat.out_force_o[axis] = bits_of(force.value[axis]);
        gs_lane_set(&beat.out_scale_o, SCALE_BITS, axis, force.scale[axis]);
    }
    feed_expect(array->feed, &beat, force.overflow ? &values : NULL, place);
}

static void keep_force(void *out, void *place)
{
    const nbody_out *beat = out;
    struct nbody_force *force = place;

    memcpy(force->value, beat->out_force_o, sizeof force->value);
    for (size_t axis = 0; axis < 3; axis++)
        force->scale[axis] = (int)gs_lane(&beat->out_scale_o, SCALE_BITS, axis);
    force->overflow = beat->out_overflow_o;
    force->is_coincident = beat->out_coincident_o;
}

// Finds every force, `rounds` times over. The caller must g_free() them.
static struct nbody_force *find_forces(struct array *array, const struct nbody_scaled *system,
                                       size_t rounds)
{
    struct nbody_force *forces = g_new(struct nbody_force, system->count);

    array->dut->in.gravity_i = bits_of(system->gravity);
    array->dut->in.softening_i = bits_of(system->softening);
    send_pass(array, system, group_end(system, 0), 0);
    for (size_t first = 0, next = 0; rounds; first = next) {
        for (size_t i = group_end(system, first); i-- > first;)
            expect_force(array, nbody_reference(system, i), &forces[i]);
        next = group_end(system, first) % system->count;
        rounds -= !next;
        send_pass(array, system, system->count, rounds ? next : system->count);
    }
    gs_sim_drain(array->dut->sim);
    return forces;
}

static void check_corners(struct array *array)
{
    struct gs_random *random = gs_sim_random(array->dut->sim);

    for (size_t i = 0; i < CORNER_SYSTEMS; i++) {
        bool repeats = i % SYSTEMS_TO_A_REPEAT == 0;
        size_t count = 1 + gs_random_below(random, repeats ? CELLS : CELLS + 16);
        struct nbody_scaled system = nbody_corners(random, count);

        g_free(find_forces(array, &system, repeats ? RESULTS_OF_A_REPEAT / count : 1));
        g_free(system.bodies);
    }
}

static const char *cause_of_error(struct nbody_force force, const double *values)
{
    double size = fabs(values[0]) + fabs(values[1]) + fabs(values[2]);

    if (force.overflow || isinf(size))
        return "it overflows";
    if (size < DBL_MIN && (force.value[0] != 0 || force.value[1] != 0 || force.value[2] != 0))
        return "it is too small for a double";
    return force.is_coincident ? "another body is too close to be told from it"
                               : "the distances or the masses span too many digits";
}

// Scales the array's force to the user's units, and returns its error if that is within bounds.
static double unscale(const struct nbody_input *input, size_t body, struct nbody_force force,
                      int exponent, double *values)
{
    g_autoptr(GError) failure = NULL;

    for (size_t axis = 0; axis < 3; axis++)
        values[axis] = ldexp(force.value[axis], nbody_exponent(force.scale[axis]) + exponent);

    double error = nbody_error(&input->system, body, values);
    if (!force.overflow && error <= tolerance)
        return error;
    if (!input->table)
        gs_abandon("the force on body %zu is out by %.2g", body + 1, error);
    gs_matrix_reject(input->table, body, input->x_column, &failure,
                     "the force on this body cannot be found to within %g: %s.", tolerance,
                     cause_of_error(force, values));
    gs_abandon("%s", failure->message);
}

static void report_forces(const struct nbody_input *input, const struct nbody_force *forces,
                          const int *exponents, uint64_t cycles)
{
    size_t count = input->system.count;
    g_autofree double *values = g_new(double, 3 * count);
    double utilization = (double)(count * count) / (double)(cycles * CELLS);
    double worst = 0;

    for (size_t i = 0; i < count; i++)
        worst = fmax(worst, unscale(input, i, forces[i], exponents[i], &values[3 * i]));

    g_autoptr(gs_matrix) table = gs_matrix_of_reals(count, 3, values);
    gs_report_save(table);
    gs_report_matrix("forces", table);
    gs_report("worst_error", json_real(worst));
    gs_report("utilization", json_real(utilization));
    if (gs_request_is_primary() && !gs_request_wants_json())
        printf("worst error %.2g of the sum of the pair forces' sizes\n"
               "utilization %.1f%% of %d cells\n",
               worst, 100 * utilization, CELLS);
}

int main(void)
{
    g_auto(nbody_input) input = {0};
    g_autoptr(GError) error = NULL;

    nbody_input_read(&input, gs_request(), &error);
    gs_abandon_on(error);

    nbody_dut *dut = nbody_open();
    struct array array = {dut, feed_open(dut->sim, keep_force, &dut->out)};

    if (!input.table) {
        check_corners(&array);
        input.system = nbody_solar_system(gs_sim_random(dut->sim));
    }

    uint64_t start = input.table ? 0 : gs_sim_busy_cycles(dut->sim);
    g_autofree int *exponents = g_new(int, input.system.count);
    struct nbody_scaled scaled = nbody_scale(&input.system, exponents);
    g_autofree struct nbody_force *forces = find_forces(&array, &scaled, 1);
    uint64_t cycles = gs_sim_busy_cycles(dut->sim);

    gs_sim_close(dut->sim);
    g_free(scaled.bodies);
    gs_report("cycles", json_integer((json_int_t)cycles));
    report_forces(&input, forces, exponents, cycles - start);
    return 0;
}
