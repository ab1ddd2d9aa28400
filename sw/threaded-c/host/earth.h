// A model of the EARTH machine on the host, with the names of sw/runtime/earth.h.
//
//     cc -funsigned-char -I sw/threaded-c/host OUT.c sw/threaded-c/host/*.c -lm -o model
//     ./model [-n NODES] [-x COLUMNS] [-s SEED] [-o FOLDER]
//
// There is one node unless -n says otherwise, and -x gives what mesh_columns() returns. The seed,
// 1 by default, decides where tokens run and when operations take effect; a run repeats exactly.
//
// When the run stops, for any reason, each node's console goes to FOLDER/nodeN.txt, byte for byte.
// Without -o it goes to standard output, node by node, with "[N] " before each line.
//
//     Status  Meaning                         Standard error
//     0       MAIN terminated, or exit(0)
//     1       A fault                         "node N: WHAT, in PROCEDURE", or "deadlock: ..."
//     2       The run could not be made       The reason
//     3       exit(CODE), with CODE not 0     "node N: exit code CODE"
//
// `long` has 32 bits and `char` is unsigned, as on the mesh; without -funsigned-char, only the
// chars that the program itself declares are. Pointers and size_t keep the host's size, and a node
// has more room for frames, tokens and heap than any mesh. A fiber that loops for ever is not
// stopped.

#ifndef EARTH_H
#define EARTH_H

#include <stddef.h>
#include <stdint.h>

#define EARTH_LONG int
#define EARTH_L(constant) constant
// NOLINTBEGIN(bugprone-reserved-identifier)
#define __builtin_clzl __builtin_clz
#define __builtin_popcountl __builtin_popcount
// NOLINTEND(bugprone-reserved-identifier)
#ifdef __CHAR_UNSIGNED__
#define EARTH_CHAR char
#else
#define EARTH_CHAR unsigned char
#pragma GCC diagnostic ignored "-Wpointer-sign"
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"
#endif

// A node has one thread, and its own copy of the other variables.
#define _Thread_local // NOLINT(bugprone-reserved-identifier)

enum { EARTH_MOST_SLOTS = 32, EARTH_MOST_COUNT = (1 << 24) - 1, EARTH_NODE_SHIFT_ = 56 };

typedef struct earth_slot *earth_sptr;
typedef void earth_code(void *frame);

struct earth_procedure {
    const char *name;
    earth_code *first_fiber;
    size_t argument_bytes, frame_bytes;
    int slots;
};

int earth_node_id(void);
int earth_node_count(void);
void *earth_to_global(const volatile void *pointer);
earth_sptr earth_own_slot(int slot);
void earth_open_slot(int slot, const char *name, earth_code *fiber, int count, int reset);
void earth_init_slot(int slot, int count, int reset);
void earth_spawn(int slot);
void earth_sync(earth_sptr slot);
void earth_add(earth_sptr slot, int amount);
void earth_token(const struct earth_procedure *procedure, const void *arguments);
void earth_invoke(int node, const struct earth_procedure *procedure, const void *arguments);
void earth_put(const void *value, volatile void *to, size_t bytes, earth_sptr slot);
void earth_copy(const volatile void *from, volatile void *to, size_t bytes, earth_sptr slot);
void earth_terminate(void);
_Noreturn void earth_finish(void);

// The format with %ld and its kind narrowed to suit EARTH_LONG. It lasts as long as the run.
const char *earth_format(const char *text);

// These have the range of EARTH_LONG.
int earth_strtol(const char *text, char **rest, int base);
unsigned earth_strtoul(const char *text, char **rest, int base);

#define EARTH_ARGUMENTS(procedure) struct earth_arguments_##procedure
#define EARTH_FRAME(procedure) struct earth_frame_##procedure
#define EARTH_SLOT_(procedure, fiber) earth_slot_##procedure##__##fiber
#define EARTH_CODE_(procedure, fiber) earth_fiber_##procedure##__##fiber

#define EARTH_DECLARE_PROCEDURE(procedure) \
    extern const struct earth_procedure earth_procedure_##procedure
#define EARTH_DECLARE_FIBER(procedure, fiber, slot)  \
    enum { EARTH_SLOT_(procedure, fiber) = (slot) }; \
    static earth_code EARTH_CODE_(procedure, fiber)

// Defines the function that the model calls, and heads the body that it calls in turn.
#define EARTH_HEAD_(code, body, procedure)      \
    static void body(EARTH_FRAME(procedure) *); \
    static void code(void *frame)               \
    {                                           \
        body(frame);                            \
    }                                           \
    static void body(EARTH_FRAME(procedure) *const earth_frame __attribute__((unused)))

#define EARTH_PROCEDURE(procedure, slots)                                        \
    static earth_code earth_first_##procedure;                                   \
    const struct earth_procedure earth_procedure_##procedure = {                 \
        #procedure, earth_first_##procedure, sizeof(EARTH_ARGUMENTS(procedure)), \
        sizeof(EARTH_FRAME(procedure)), slots};                                  \
    EARTH_HEAD_(earth_first_##procedure, earth_start_##procedure, procedure)
#define EARTH_FIBER(procedure, fiber) \
    EARTH_HEAD_(EARTH_CODE_(procedure, fiber), earth_body_##procedure##__##fiber, procedure)

#define EARTH_NODE_ID earth_node_id()
#define EARTH_NUM_NODES earth_node_count()
#define EARTH_TO_GLOBAL(pointer) ((__typeof__(&*(pointer)))earth_to_global(pointer))
#define EARTH_TO_LOCAL(global) \
    ((__typeof__(&*(global)))((uintptr_t)(global) % ((uintptr_t)1 << EARTH_NODE_SHIFT_)))
#define EARTH_OWNER_OF(global) ((int)((uintptr_t)(global) >> EARTH_NODE_SHIFT_))

#define EARTH_SYNC(sptr) earth_sync(sptr)
#define EARTH_INCR_SLOT(sptr, amount) earth_add(sptr, amount)
#define EARTH_TOKEN(procedure, ...) \
    earth_token(&earth_procedure_##procedure, &(EARTH_ARGUMENTS(procedure)){__VA_ARGS__})
#define EARTH_INVOKE(node, procedure, ...)                        \
    do {                                                          \
        int earth_node = (node);                                  \
        earth_invoke(earth_node, &earth_procedure_##procedure,    \
                     &(EARTH_ARGUMENTS(procedure)){__VA_ARGS__}); \
    } while (0)
#define EARTH_PUT_SYNC(value, global, sptr)                                        \
    do {                                                                           \
        __auto_type earth_to = (global);                                           \
        __typeof__(*earth_to) earth_value = (value);                               \
        earth_put((const void *)&earth_value, earth_to, sizeof earth_value, sptr); \
    } while (0)
#define EARTH_GET_SYNC(from, to, sptr) earth_copy(from, to, sizeof *(to), sptr)
#define EARTH_BLKMOV_SYNC(from, to, bytes, sptr) earth_copy(from, to, bytes, sptr)

#define EARTH_OPEN_SLOT(procedure, fiber, count, reset)                                          \
    earth_open_slot(EARTH_SLOT_(procedure, fiber), #fiber, EARTH_CODE_(procedure, fiber), count, \
                    reset)
#define EARTH_INIT_SLOT(procedure, fiber, count, reset) \
    earth_init_slot(EARTH_SLOT_(procedure, fiber), count, reset)
#define EARTH_SPAWN(procedure, fiber) earth_spawn(EARTH_SLOT_(procedure, fiber))
#define EARTH_TO_SPTR(procedure, fiber) earth_own_slot(EARTH_SLOT_(procedure, fiber))

#define EARTH_END_FIBER() return
#define EARTH_TERMINATE()  \
    do {                   \
        earth_terminate(); \
        return;            \
    } while (0)
#define EARTH_FINISH() earth_finish()

#endif
