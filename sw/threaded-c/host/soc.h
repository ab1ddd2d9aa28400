// What the model has of sw/runtime/soc.h: all but the messages. The counters leap at random.

#ifndef SOC_H
#define SOC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

unsigned node_id(void);
unsigned node_count(void);
unsigned mesh_columns(void);
unsigned mesh_rows(void);
uint32_t read_cycles(void);
uint32_t read_instructions(void);
_Noreturn void node_fault(const char *why);

#endif
