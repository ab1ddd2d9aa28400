// The seam between the harness and a design. Generated code implements it; drivers need not read
// it.

#ifndef GOLDSTEP_MODEL_H
#define GOLDSTEP_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct gs_sim;

enum { GS_MOST_CLOCKS = 32, GS_DEFAULT_PERIOD_PS = 10000 };

enum gs_direction { GS_INPUT, GS_OUTPUT };

// A port, an element of an array port, or a part of either. A whole comes before its parts.
struct gs_port {
    const char *name; // as in Verilog: "data", "up[0]", "req.kind"
    enum gs_direction direction;
    uint32_t bit; // of its lowest bit, from the start of TOP_in or TOP_out
    uint32_t width;
    uint32_t stored; // bits in its C member; for a part, 0
    int32_t left, right;
    bool is_signed;
};

struct gs_clock {
    const char *name;
    uint64_t period_ps;
};

struct gs_reset {
    const char *name;
    bool active_low;
};

// Where a model keeps an internal signal or memory.
struct gs_storage {
    void *data;
    uint32_t width;
    size_t element_size, elements;
    int64_t first_index;
    bool is_constant;
};

// Bit i of `clocks` is the level of clock i.
struct gs_engine {
    // Calls back into `host`, through the gs_host functions below, until it is closed.
    void *(*open)(struct gs_sim *host, bool may_trace);
    // Applies the inputs and the clocks, and reads the outputs.
    void (*settle)(void *instance, uint64_t time_ps, uint32_t clocks, const void *in, void *out);
    // Applies the clocks alone.
    void (*edge)(void *instance, uint64_t time_ps, uint32_t clocks);
    // Starts an FST or, with NULL, ends it at `end_ps`. Returns false if it cannot be written.
    bool (*trace)(void *instance, const char *path, uint64_t end_ps);
    bool (*find)(void *instance, const char *scope, const char *name, struct gs_storage *found);
    // The memory that holds every variable.
    void *(*state)(void *instance, size_t *size);
    // Does nothing unless the model counts coverage.
    void (*write_coverage)(void *instance, const char *path);
    // Runs the final blocks.
    void (*finish)(void *instance);
    void (*close)(void *instance);
};

struct gs_model {
    const char *name; // the prefix of its C names
    const char *top;
    const struct gs_engine *engine;
    size_t in_size, out_size; // multiples of 8
    const struct gs_port *ports;
    const struct gs_clock *clocks;
    const struct gs_reset *resets;
    size_t port_count, clock_count, reset_count;
};

// A variable's place in a model's state. A table of them ends with one that has no name.
struct gs_variable {
    const char *name;
    size_t offset, size, element_size;
    uint32_t width;    // of an element
    bool is_carried;   // the plain model keeps it too
    bool is_temporary; // Verilator's own, and in no wave
    bool feeds_itself; // so that no warming up could make good its loss
};

// Plays the history that the request names into a traced model, and ends the process. A history
// that starts from a snapshot needs the tables: `plain` lists, in order, those of `traced` that are
// carried.
__attribute__((noreturn)) void gs_play(const struct gs_model *model,
                                       const struct gs_variable *plain,
                                       const struct gs_variable *traced);

// What a wave shows beside the design's own signals.
struct gs_annotations {
    int64_t cycle;
    const void *expected;                  // a TOP_out, with the value last expected of each output
    bool is_compared;                      // some output, on this cycle
    uint64_t expected_value, actual_value; // of a mismatch
};

enum gs_end { GS_END_FINISH, GS_END_STOP, GS_END_FATAL, GS_END_WARNING };

// The next 64 bits of power-on state for a variable. They depend on its name, not on the order in
// which variables are created, so that traced and untraced builds start alike.
uint64_t gs_host_initial_bits(struct gs_sim *host, const char *module, const char *variable);
// For $random. Above 0, since 0 would have Verilator pick its own.
int gs_host_seed(const struct gs_sim *host);
void gs_host_in_initial_blocks(struct gs_sim *host, bool inside);
void gs_host_print(struct gs_sim *host, const char *text);
// Returns after a warning, and after $finish or $stop if the design is not yet out of reset.
void gs_host_end(struct gs_sim *host, enum gs_end end, const char *file, int line,
                 const char *message);
// The path to read for a $readmem file; valid until the next call.
const char *gs_host_memory_file(struct gs_sim *host, const char *name);
// For placing a view's marker: a wave counts in the design's own precision.
void gs_host_time_scale(struct gs_sim *host, uint64_t ticks_per_ps);
struct gs_annotations gs_host_annotations(const struct gs_sim *host);

#ifdef __cplusplus
}
#endif

#endif
