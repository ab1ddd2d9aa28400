// Holds a Threaded-C program's output on the mesh to its output on the host's model of the machine.

#ifndef SOC_HOST_H
#define SOC_HOST_H

#include "units.h"

// For a run that has ended well. Fails it if they differ.
void host_compare(struct units *units, unsigned columns);

#endif
