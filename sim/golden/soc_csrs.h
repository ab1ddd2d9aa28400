// The part of the hart that the privileged manual describes.

#ifndef GOLDEN_SOC_CSRS_H
#define GOLDEN_SOC_CSRS_H

#include "golden/soc.h"

// Does the CSR instruction in hart->instruction, up to the write to rd, whose value it gives.
// Returns false, having changed nothing, if the instruction is illegal.
bool soc_csrs_access(struct soc_hart *hart, const struct soc_world *world, uint32_t *value);

// These return where execution goes on.
uint32_t soc_csrs_trap(struct soc_hart *hart, enum soc_cause cause, uint32_t value);
uint32_t soc_csrs_return(struct soc_hart *hart);

#endif
