// Loads every node, then follows each one's trace with the reference until all have exited.

#include "mesh.h"
#include "soc.h"
#include "threaded/host.h"
#include "threaded/units.h"

#include <goldstep/lanes.h>
#include <goldstep/report.h>
#include <stdio.h>

enum { NODES = soc_param_Cols * soc_param_Rows, RAM_BYTES = soc_param_MemoryKiB * 1024 };
enum { HAS_UNITS = soc_param_Earth };
#define DEVICES (HAS_UNITS ? SOC_UNIT : SOC_DEVICES)

// A watch outlasts any instruction that does not wait, and the loops that programs poll in.
enum { WATCH_CYCLES = 256, DEFAULT_NODE_CYCLES = 1000000000 };

// The core leaves reset a cycle after run_i rises, and traces an instruction a cycle after it runs.
enum { TRACE_DELAY = 2 };

enum notice { NOTHING, CONSOLE, EXIT, FAULT, STACK_OVERFLOW };

// As in rtl/soc/soc_pkg.sv.
struct __attribute__((may_alias)) trace {
    struct soc_step step;
    uint8_t notice, lanes_written;
    uint32_t notice_value, address_written, word_written;
    struct unit_trace unit[];
};

enum { TRACE_BYTES = sizeof(struct trace) + HAS_UNITS * sizeof(struct unit_trace) };
_Static_assert(TRACE_BYTES *NODES == sizeof((soc_out){0}.trace_o), "the trace's layout");

// The register takes the code's address, so that a stray store is not a pass.
static void take_exit(struct mesh *mesh, struct node *node, uint32_t address, uint32_t pc)
{
    if (address - SOC_RAM > RAM_BYTES - sizeof node->exit_code)
        mesh_fail(mesh, node, GS_FAULT, pc,
                  g_strdup_printf("stray store of 0x%08x to the exit register", address));
    memcpy(&node->exit_code, node->hart.ram + (address - SOC_RAM), sizeof node->exit_code);
    node->has_exited = true;
    node_stop_counting(node, gs_sim_cycle(mesh->sim));
    mesh->running = HAS_UNITS ? 0 : mesh->running - 1;
    if (node->exit_code)
        mesh_fail(mesh, node, GS_FAULT, pc, g_strdup_printf("exit code %d", node->exit_code));
}

G_GNUC_NO_INLINE static void take_notice(struct mesh *mesh, struct node *node,
                                         const struct trace *trace)
{
    uint32_t value = trace->notice_value, pc = trace->step.pc;

    if (trace->notice == STACK_OVERFLOW)
        mesh_fail(mesh, node, GS_FAULT, pc,
                  g_strdup_printf("stack overflow, down to 0x%08x", trace->step.value));
    if (trace->notice == FAULT && !value && node->exception.outcome)
        mesh_fail_exception(mesh, node);
    if (trace->notice == FAULT)
        mesh_fail(mesh, node, GS_FAULT, pc, node_text_at(node, value));
    if (trace->notice == CONSOLE) {
        g_string_append_c(node->output, (char)value);
        if ((char)value == '\n' && mesh->shows_output)
            node_show_output(node, NODES > 1);
    } else if (!node->has_exited) {
        take_exit(mesh, node, value, pc);
    }
}

// The registers lie just below address 0, where a null pointer with a negative offset lands.
G_GNUC_NO_INLINE static void check_intent(struct mesh *mesh, const struct node *node,
                                          const struct soc_step *step)
{
    if (step->outcome == SOC_RETIRED && !node_names_register(node, step))
        mesh_fail(mesh, node, GS_FAULT, step->pc,
                  g_strdup_printf(step->lanes ? "store outside memory, to 0x%08x"
                                              : "load outside memory, from 0x%08x",
                                  step->address));
}

// Each store to one of the tile's registers must give its notice, and nothing else may.
static void check_notice(struct mesh *mesh, const struct soc_step *step, const struct trace *trace)
{
    uint32_t number = (step->address - (SOC_DEVICES + SOC_DEVICE_BYTES / 2)) / 4;
    enum notice expected = step->lanes && number < FAULT ? CONSOLE + number : NOTHING;

    if (trace->notice != STACK_OVERFLOW)
        gs_sim_check(mesh->sim, "notice", expected, trace->notice);
    if (expected)
        gs_sim_check(mesh->sim, "notice's value", step->value, trace->notice_value);
}

G_GNUC_NO_INLINE static void take_surprise(struct mesh *mesh, struct node *node,
                                           struct soc_step expected, struct soc_step actual)
{
    if (expected.outcome == SOC_UNDEFINED && expected.pc == actual.pc)
        mesh_fail(mesh, node, GS_FAULT, node->last_pc,
                  g_strdup_printf("jump to 0x%08x, where nothing was ever written", actual.pc));
    if (!lockstep_agrees(&expected, &actual)) {
        char *place = node_place(node, expected.pc);

        mesh_report(mesh);
        lockstep_fail(mesh->sim, &expected, &actual,
                      g_strdup_printf("node %u, %s", node->hart.id, place));
    }

    node->traps++;
    if (expected.cause == SOC_INTERRUPT)
        return;
    node->exception = expected;
    if (expected.cause == SOC_FETCH_FAULT) // the jump is to blame
        node->exception.pc = node->last_pc;
    if (node->hart.pc - SOC_RAM >= RAM_BYTES || node->hart.pc == expected.pc) // nothing handles it
        mesh_fail_exception(mesh, node);
}

static void follow(struct mesh *mesh, struct node *node, const struct trace *trace, uint64_t cycle)
{
    struct soc_step expected = {0};

    if (trace->step.outcome) {
        struct soc_step actual = trace->step;

        expected = lockstep_follow(&node->hart, &actual, cycle);
        node->steps++;
        if (G_LIKELY(lockstep_agrees(&expected, &actual) && expected.outcome == SOC_RETIRED))
            node_retired(node, &expected);
        else
            take_surprise(mesh, node, expected, actual);
    }
    if (G_UNLIKELY(expected.address >= DEVICES))
        check_intent(mesh, node, &expected);
    if (G_UNLIKELY(trace->notice || expected.address >= SOC_DEVICES))
        check_notice(mesh, &expected, trace);
    if (HAS_UNITS && mesh->units)
        units_follow(mesh->units, node, &expected, trace->unit, cycle);
    if (G_UNLIKELY(trace->notice))
        take_notice(mesh, node, trace);

    // It lands after the access of the instruction beside it. A unit with no frame to give may
    // write anywhere, just before it says so.
    if (G_UNLIKELY(trace->lanes_written) && trace->address_written - SOC_RAM < RAM_BYTES) {
        soc_hart_write(&node->hart, trace->address_written, trace->lanes_written,
                       trace->word_written);
        mesh->has_moved = true;
    }
}

static void step(struct mesh *mesh, const soc_dut *dut)
{
    const char *traces = (const char *)dut->out.trace_o;

    gs_sim_step(mesh->sim);

    uint64_t cycle = gs_sim_cycle(mesh->sim) - TRACE_DELAY;
    for (unsigned i = 0; i < NODES; i++)
        follow(mesh, &mesh->nodes[i], (const struct trace *)(traces + i * TRACE_BYTES), cycle);
}

static uint32_t word_of(const soc_program *program, size_t index)
{
    return index < program->word_count ? program->words[index] : 0;
}

static void load(struct mesh *mesh, soc_dut *dut)
{
    size_t words = 0;

    for (unsigned i = 0; i < NODES; i++)
        words = MAX(words, mesh->nodes[i].program->word_count);
    gs_sim_postpone(dut->sim, 1 + words);
    gs_sim_reset(dut->sim, GS_ALL_RESETS);
    gs_sim_step(dut->sim); // the tiles are reset a cycle late

    for (size_t at = 0; at < words; at++) {
        dut->in.load_i = 1;
        dut->in.load_address_i = at;
        for (unsigned i = 0; i < NODES; i++)
            gs_lane_set(&dut->in.load_words_i, 32, i, word_of(mesh->nodes[i].program, at));
        step(mesh, dut);
    }
    dut->in.load_i = 0;
    dut->in.run_i = 1;
    step(mesh, dut);

    // The reference has its program from the trace, like any other write.
    for (struct node *node = mesh->nodes; node < mesh->nodes + NODES; node++)
        if (memcmp(node->hart.ram, node->program->words, 4 * node->program->word_count) != 0)
            gs_sim_fail(dut->sim, GS_MISMATCH, "node %u was loaded wrongly", node->hart.id);
}

// Ends one watch and starts the next. Returns whether every node was idle.
static bool renew_watch(struct mesh *mesh)
{
    bool were_idle = true;

    for (unsigned i = 0; i < NODES; i++)
        were_idle &= node_renew_watch(&mesh->nodes[i]);
    mesh_count_checks(mesh);
    return were_idle;
}

static _Noreturn void fail_deadlock(struct mesh *mesh, bool is_occupied)
{
    if (HAS_UNITS)
        units_fail_deadlock(mesh->units);
    for (struct node *node = mesh->nodes; node < mesh->nodes + NODES; node++)
        if (node->has_stalled && !node_may_wait(node))
            mesh_fail(mesh, node, GS_HANG, node->hart.pc, "the core has stopped for no reason");
    mesh_fail_everywhere(
        mesh, GS_FAULT,
        is_occupied ? "deadlock: every node is waiting, and the network holds messages that "
                      "none has room for"
                    : "deadlock: every node is waiting, with nothing in flight");
}

static void run(struct mesh *mesh, const soc_dut *dut)
{
    uint64_t limit = DEFAULT_NODE_CYCLES / NODES;
    unsigned idle_watches = 0;

    // The built-in program has a length of its own, whatever the other blocks are given.
    if (gs_options_get(gs_request(), "operand"))
        limit = gs_request_count("cycles", limit);

    for (uint64_t cycle = 1; mesh->running; cycle++) {
        if (cycle == limit)
            mesh_fail_everywhere(mesh, GS_HANG,
                                 g_strdup_printf("still running after %" G_GUINT64_FORMAT
                                                 " cycles, the limit that --cycles sets",
                                                 limit));
        if (cycle % WATCH_CYCLES == 0) {
            // A word that was almost there may end a loop early in one watch, but not in two.
            idle_watches = renew_watch(mesh) && !mesh->has_moved ? idle_watches + 1 : 0;
            if (idle_watches == 2)
                fail_deadlock(mesh, dut->out.occupied_o);
            mesh->has_moved = false;
        }
        step(mesh, dut);
        // Idle units keep the network busy with their search for tokens.
        mesh->has_moved |= !HAS_UNITS && dut->out.moving_o;
    }
}

// The plan names one program, or one for each node.
static void open_nodes(struct mesh *mesh, GPtrArray *programs)
{
    const struct soc_map map = {SOC_RAM, RAM_BYTES, DEVICES,
                                SOC_DEVICES + SOC_DEVICE_BYTES - DEVICES};

    for (unsigned i = 0; i < NODES; i++) {
        const char *path = gs_options_nth(gs_request(), "program", i);
        struct node *node = &mesh->nodes[i];
        g_autoptr(GError) error = NULL;

        if (path)
            g_ptr_array_add(programs, soc_program_read(path, path, &error));
        gs_abandon_on(error);
        if (!programs->len)
            gs_abandon("the request names no program");
        if (!soc_hart_open(&node->hart, i, map))
            gs_abandon("there is no memory for the references");
        node->program = programs->pdata[programs->len - 1];
        node->output = g_string_new(NULL);
    }
}

int main(void)
{
    g_autoptr(GPtrArray) programs =
        g_ptr_array_new_with_free_func((GDestroyNotify)soc_program_free);
    static struct mesh mesh = {.count = NODES, .running = NODES};

    mesh.shows_output = gs_request_is_primary() && !gs_request_wants_json();
    open_nodes(&mesh, programs);
    mesh.sim = gs_sim_power_on(&goldstep_model_soc);
    load(&mesh, gs_sim_dut(mesh.sim));
    if (HAS_UNITS)
        units_open(&mesh, soc_param_FrameKiB, soc_param_TokenWords);
    run(&mesh, gs_sim_dut(mesh.sim));
    if (HAS_UNITS)
        host_compare(mesh.units, soc_param_Cols);
    mesh_report(&mesh);
    gs_sim_close(mesh.sim);

    if (HAS_UNITS)
        units_close(mesh.units);
    if (mesh.shows_output)
        printf("exit code 0 on %d node%s\n", NODES, NODES > 1 ? "s" : "");
    for (unsigned i = 0; i < NODES; i++) {
        soc_hart_close(&mesh.nodes[i].hart);
        g_string_free(mesh.nodes[i].output, TRUE);
    }
    return 0;
}
