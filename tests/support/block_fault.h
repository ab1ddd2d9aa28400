// Plants a fault in one of the blocks that ship with Goldstep.

#ifndef SUPPORT_BLOCK_FAULT_H
#define SUPPORT_BLOCK_FAULT_H

#include "support/command.h"

// As goldstep("sim ARGUMENTS"), from a copy of the installation in which the file, such as
// "rtl/common/skew.sv", has been edited as by scratch_mutant().
struct outcome sim_with_fault(const char *path, const char *from, const char *to,
                              const char *arguments);

#endif
