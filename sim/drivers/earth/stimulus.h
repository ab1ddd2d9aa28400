// Invents operations and messages. It reads the reference, so as to stay clear of faults most of
// the time, and to head for one when asked.

#ifndef EARTH_STIMULUS_H
#define EARTH_STIMULUS_H

#include "golden/earth.h"

#include <goldstep/random.h>

struct stimulus {
    const struct earth *earth;
    struct gs_random *random;
    enum earth_fault aim;

    // The mood, which lasts for some hundreds of cycles.
    unsigned most_ready, most_instances, fiber_length;
    double inflow[EARTH_CLASSES], haste; // the second is the other nodes', with fetches

    uint32_t serial;                      // makes each code and each block unlike the others
    uint32_t dead;                        // the SELF of the latest instance to terminate
    uint32_t closed[EARTH_MOST_GRANULES]; // and of the latest in each frame

    // The running fiber.
    unsigned slots, declared, operations_left;
    bool owes_init;
};

void stimulus_change_mood(struct stimulus *it);
void stimulus_start_fiber(struct stimulus *it, uint32_t code);

// Returns false when the fiber is to end.
bool stimulus_operation(struct stimulus *it, struct earth_operation *operation);
bool stimulus_terminates(struct stimulus *it);

// Returns false if nothing is to come in that class just now.
bool stimulus_message(struct stimulus *it, enum earth_class class, struct earth_message *message);

// The block that ends a fetch.
struct earth_message stimulus_fetched(struct stimulus *it);

// A token or a refusal.
struct earth_message stimulus_answer(struct stimulus *it);

#endif
