// Everything around the unit: a core, a RAM, and the rest of the mesh.

#ifndef EARTH_BENCH_H
#define EARTH_BENCH_H

#include "earth.h"
#include "stimulus.h"

#include <goldstep/agent.h>

enum { RAM_BYTES = earth_param_MemoryKiB * 1024, NO_CLASS = EARTH_CLASSES };

struct core {
    enum { DECIDING, POSTING, FENCING, SWITCHING, LOOKING } state;
    struct earth_operation operation;
    int next;                      // of its words, from -1 for the operand; or of the looks
    enum earth_register row, read; // to load, and loaded on the cycle before
    bool has_read;
    uint32_t code;
};

struct lane {
    struct earth_message in, out;
    unsigned words_in;
    unsigned ignored; // cycles for which the unit has had no excuse to leave a word waiting
};

struct bench {
    earth_dut *dut;
    struct earth earth;
    struct stimulus stimulus;
    struct core core;
    struct lane lanes[EARTH_CLASSES];
    unsigned blocked;                   // the class whose sends are all refused, or NO_CLASS
    unsigned acknowledgements, fetches; // owed to the unit
    bool owes_answer, is_draining;
    uint64_t questions, victims; // a bit for each distance from the node to one that it has asked
    unsigned refusals, pause;    // in a row; the cycles that must pass before it asks again
    uint8_t ram[RAM_BYTES];
};

// Fails the run if `wrong` is not NULL, with a wave that opens on the port.
void bench_check(struct bench *bench, const char *port, const char *wrong);

void core_drive(struct bench *bench);
void core_sample(struct bench *bench);
void network_drive(struct bench *bench);
void network_sample(struct bench *bench);

#endif
