// Threaded-C as plain C, for libclang to check the types. No program is compiled with this.
//
// GLOBAL puts what a pointer points to in an address space of its own, which C then carries through
// typedefs, members and arithmetic. A qualifier can replace an address space but not remove one, so
// TO_LOCAL gives a third, which counts as local.

#pragma clang system_header

#define GLOBAL __ptr32 __uptr
#define earth_LOCAL __ptr64

typedef struct earth_slot *SPTR;

SPTR earth_slot(SPTR slot);
int earth_fiber(int count, int reset);
int earth_number(int number);
void *GLOBAL earth_to_global(const volatile void *pointer);
void *earth_to_local(const volatile void *GLOBAL pointer);
void earth_put(volatile void *GLOBAL to, SPTR slot);
void earth_get(const volatile void *GLOBAL from, volatile void *GLOBAL to, SPTR slot);
void earth_move(const volatile void *GLOBAL from, volatile void *GLOBAL to, unsigned bytes,
                SPTR slot);

#define earth_own_slot earth_slot(0)
#define earth_STATEMENT(...) \
    do {                     \
        __VA_ARGS__;         \
    } while (0)

#define NODE_ID earth_number(0)
#define NUM_NODES earth_number(0)
#define TO_SPTR(fiber) fiber
#define TO_GLOBAL(pointer) ((__typeof__(*(pointer)) *GLOBAL)earth_to_global(pointer))
#define TO_LOCAL(global) ((__typeof__(*(global)) *earth_LOCAL)earth_to_local(global))
#define OWNER_OF(global) earth_number(!earth_to_local(global))

#define TOKEN(procedure, ...) earth_STATEMENT(procedure(__VA_ARGS__))
#define INVOKE(node, procedure, ...) earth_STATEMENT(earth_number(node), procedure(__VA_ARGS__))
#define SYNC(slot) earth_STATEMENT(earth_slot(slot))
#define INCR_SLOT(slot, amount) earth_STATEMENT(earth_slot(slot), earth_number(amount))
#define INIT_SLOT(fiber, count, reset) earth_STATEMENT(earth_fiber(count, reset))
#define SPAWN(fiber) earth_STATEMENT()
#define PUT_SYNC(value, to, slot) earth_STATEMENT(earth_put(to, slot), *TO_LOCAL(to) = (value))
#define GET_SYNC(from, to, slot) earth_STATEMENT(earth_get(from, to, slot))
#define BLKMOV_SYNC(from, to, bytes, slot) earth_STATEMENT(earth_move(from, to, bytes, slot))
#define END_FIBER earth_STATEMENT()
#define TERMINATE earth_STATEMENT()
