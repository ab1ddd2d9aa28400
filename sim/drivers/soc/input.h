// A program for a node, as both the plan and the driver read it.

#ifndef SOC_INPUT_H
#define SOC_INPUT_H

#include <goldstep/formats/options.h>

// As in rtl/soc/soc_pkg.sv.
enum { SOC_RAM = 0x100000, SOC_MOST_KIB = 1024, SOC_DEVICE_BYTES = 64 };
#define SOC_DEVICES 0xffffff00u
#define SOC_UNIT 0xfffff800u

typedef struct soc_program {
    uint32_t *words;          // the RAM from its start, to the end of the zeroed data
    size_t word_count, bytes; // of a program too large for any RAM, only the bytes are known
    GArray *functions;
    bool is_threaded; // it needs the EARTH unit
} soc_program;

// Reads an ELF file, which messages call `name`. Returns NULL with *error set.
soc_program *soc_program_read(const char *path, const char *name, GError **error);

void soc_program_free(soc_program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(soc_program, soc_program_free)

// The name of the function that holds the address, or NULL. A fiber is "procedure.fiber".
const char *soc_program_function(const soc_program *program, uint32_t address);

#endif
