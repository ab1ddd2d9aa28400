// The EARTH machine, as translated Threaded-C sees it. The host's model has a header with the same
// names, so one translation serves both.
//
// A fault stops the run when frames or tokens run out; a node's number is bad; an address is
// outside memory; a slot's frame has been freed; a procedure terminates while another of its fibers
// is ready; a count leaves 0 to EARTH_MOST_COUNT; or all nodes are idle and MAIN has not finished.

#ifndef EARTH_H
#define EARTH_H

#include "earth_unit.h"

enum {
    EARTH_MOST_SLOTS = 32,           // of a procedure
    EARTH_MOST_ARGUMENT_BYTES = 252, // of a procedure, with their padding
    EARTH_MOST_FRAME_BYTES = 512 * 1024,
    EARTH_MOST_COUNT = (1 << 24) - 1,
};

// Declarations, at file scope. Procedures have external linkage. Messages name a procedure and a
// fiber by the identifiers given here, and a slot by its fiber.

// The tags of two structs that the program defines: the arguments, of which there may be none, and
// the frame, whose first member is the arguments. The rest of a new frame is not cleared.
#define EARTH_ARGUMENTS(procedure) struct earth_arguments_##procedure
#define EARTH_FRAME(procedure) struct earth_frame_##procedure

// With the arguments, all that is needed to start an instance. It may be repeated.
#define EARTH_DECLARE_PROCEDURE(procedure) extern const char *const earth_procedure_##procedure

// After the frame. A procedure's slots are numbered from 0.
#define EARTH_DECLARE_FIBER(procedure, fiber, slot)      \
    enum { earth_slot_##procedure##__##fiber = (slot) }; \
    EARTH_PROTOTYPE_(earth_fiber_##procedure##__##fiber, procedure, #procedure "$" #fiber)

// These head the bodies of the first fiber and of the others, where `earth_frame` points to the
// frame. A body must not return. The run starts with the procedure MAIN, on node 0.
#define EARTH_PROCEDURE(procedure, slots)                                                  \
    _Static_assert((slots) <= EARTH_MOST_SLOTS, #procedure " has more than 32 fibers");    \
    _Static_assert(sizeof(EARTH_ARGUMENTS(procedure)) <= EARTH_MOST_ARGUMENT_BYTES,        \
                   "the arguments of " #procedure " take more than 252 bytes");            \
    _Static_assert(sizeof(EARTH_FRAME(procedure)) <= EARTH_MOST_FRAME_BYTES,               \
                   "the frame of " #procedure " takes more than 512 KiB");                 \
    _Static_assert(_Alignof(EARTH_FRAME(procedure)) <= EARTH_GRANULE_,                     \
                   "the frame of " #procedure " is aligned to more than 32 bytes");        \
    EARTH_PROTOTYPE_(earth_first_##procedure, procedure, #procedure "$");                  \
    const char *const earth_procedure_##procedure =                                        \
        EARTH_PROCEDURE_WORD_(earth_first_##procedure, sizeof(EARTH_ARGUMENTS(procedure)), \
                              sizeof(EARTH_FRAME(procedure)), slots);                      \
    EARTH_HEAD_(earth_first_##procedure, procedure)
#define EARTH_FIBER(procedure, fiber) EARTH_HEAD_(earth_fiber_##procedure##__##fiber, procedure)

// Expressions, which work in any function. Each operand here and below is evaluated once.

#define EARTH_NODE_ID ((int)(earth_home_() >> EARTH_NODE_SHIFT_))
#define EARTH_NUM_NODES ((int)EARTH_CONSTANT_(EARTH_NODES_))

// A global pointer has the type of a plain one, with the node in its top bits. Null stays null.
#define EARTH_TO_GLOBAL(pointer) ((__typeof__(&*(pointer)))earth_to_global_(pointer))
#define EARTH_TO_LOCAL(global) ((__typeof__(&*(global)))((uintptr_t)(global) << 6 >> 6))
#define EARTH_OWNER_OF(global) ((int)((uintptr_t)(global) >> EARTH_NODE_SHIFT_))

// SPTR. It is never null, and cannot be dereferenced.
typedef struct earth_slot *earth_sptr;

// Statements, which work in any function that a fiber calls. Data is read at some time before the
// signal. Operations on different nodes are unordered, except that EARTH_INCR_SLOT takes effect
// before any later one. A count that an operation leaves at zero fires, and reloads.

#define EARTH_SYNC(sptr) earth_sync_(sptr)
#define EARTH_INCR_SLOT(sptr, amount) earth_add_(sptr, amount)

// The arguments initialize an EARTH_ARGUMENTS(procedure).
#define EARTH_TOKEN(procedure, ...)                                             \
    do {                                                                        \
        EARTH_WORDS_(EARTH_ARGUMENTS(procedure)) earth_words = {{__VA_ARGS__}}; \
        EARTH_POST_(EARTH_TOKEN_, 0, earth_procedure_##procedure);              \
        earth_post_words_(earth_words.words, sizeof earth_words.words / 4);     \
    } while (0)
#define EARTH_INVOKE(node, procedure, ...)                                      \
    do {                                                                        \
        int earth_node = (node);                                                \
        EARTH_WORDS_(EARTH_ARGUMENTS(procedure)) earth_words = {{__VA_ARGS__}}; \
        EARTH_POST_WORD_(earth_node);                                           \
        EARTH_POST_(EARTH_INVOKE_, 0, earth_procedure_##procedure);             \
        earth_post_words_(earth_words.words, sizeof earth_words.words / 4);     \
    } while (0)

// The value is converted to the type that `global` points to, of up to 32 bytes. That must be
// aligned to its size, or to a word.
#define EARTH_PUT_SYNC(value, global, sptr)                                          \
    do {                                                                             \
        __auto_type earth_to = (global);                                             \
        EARTH_WORDS_(__typeof__(*earth_to)) earth_words = {(value)};                 \
        earth_sptr earth_signal = (sptr);                                            \
        _Static_assert(sizeof *earth_to <= 32, "PUT_SYNC writes at most 32 bytes");  \
        EARTH_POST_(EARTH_PUT_, sizeof *earth_to - 1, earth_to);                     \
        EARTH_POST_WORD_(earth_signal);                                              \
        earth_post_value_(earth_words.words, sizeof *earth_to, (uintptr_t)earth_to); \
    } while (0)

// These take global pointers. A block has any alignment and any size, 0 included.
#define EARTH_GET_SYNC(from, to, sptr) earth_copy_(from, to, sizeof *(to), sptr)
#define EARTH_BLKMOV_SYNC(from, to, bytes, sptr) earth_copy_(from, to, bytes, sptr)

// These work only in the body of one of the procedure's own fibers.

// The first fiber starts with one of these for each slot.
#define EARTH_OPEN_SLOT(procedure, fiber, count, reset)                                            \
    EARTH_OPEN_SLOT_(earth_slot_##procedure##__##fiber, earth_fiber_##procedure##__##fiber, count, \
                     reset)
#define EARTH_INIT_SLOT(procedure, fiber, count, reset) \
    EARTH_INIT_SLOT_(earth_slot_##procedure##__##fiber, count, reset)
#define EARTH_SPAWN(procedure, fiber) \
    EARTH_POST_(EARTH_SPAWN_, earth_slot_##procedure##__##fiber, 0)
#define EARTH_TO_SPTR(procedure, fiber) \
    ((earth_sptr)(EARTH_CONSTANT_(EARTH_SELF_) + earth_slot_##procedure##__##fiber))

// None of these comes back. EARTH_FINISH is the TERMINATE of MAIN: it ends the run, as exit(0) on
// any node does.
#define EARTH_END_FIBER() EARTH_SWITCH_(EARTH_END_)
#define EARTH_TERMINATE() EARTH_SWITCH_(EARTH_TERMINATE_)
#define EARTH_FINISH() earth_finish_()

#endif
