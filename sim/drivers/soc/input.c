#include "input.h"

#include <libelf.h>

struct function {
    uint32_t start, bytes;
    char *name;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

static bool check_header(Elf *elf, const char *name, GError **error)
{
    const Elf32_Ehdr *header = elf32_getehdr(elf);

    if (!header || header->e_machine != EM_RISCV || header->e_ident[EI_DATA] != ELFDATA2LSB)
        return gs_error(error, "%s is not an ELF file for 32-bit RISC-V", name);
    if (header->e_type != ET_EXEC)
        return gs_error(error, "%s is not a linked program", name);
    if (header->e_flags & (EF_RISCV_RVC | EF_RISCV_FLOAT_ABI))
        return gs_error(error,
                        "%s uses compressed or floating-point instructions; compile it with "
                        "-march=rv32im -mabi=ilp32",
                        name);
    if (header->e_entry != SOC_RAM)
        return gs_error(error, "%s starts at 0x%x, but a node starts at 0x%x; link it with soc.ld",
                        name, header->e_entry, SOC_RAM);
    return true;
}

static bool is_loaded(const Elf32_Phdr *segment)
{
    return segment->p_type == PT_LOAD && segment->p_memsz;
}

static bool read_segments(soc_program *program, Elf *elf, const char *name, GError **error)
{
    const Elf32_Phdr *segments = elf32_getphdr(elf);
    size_t count = 0, file_bytes, needed = 0;
    const char *file = elf_rawfile(elf, &file_bytes);

    if (!segments || elf_getphdrnum(elf, &count) != 0)
        return gs_error(error, "%s is cut short or damaged", name);
    for (const Elf32_Phdr *it = segments; it < segments + count; it++) {
        if (!is_loaded(it))
            continue;
        if (it->p_filesz > it->p_memsz || (size_t)it->p_offset + it->p_filesz > file_bytes)
            return gs_error(error, "%s is cut short or damaged", name);
        if (it->p_paddr < SOC_RAM)
            return gs_error(error, "%s loads at 0x%x, below the RAM at 0x%x; link it with soc.ld",
                            name, it->p_paddr, SOC_RAM);
        needed = MAX(needed, (size_t)it->p_paddr - SOC_RAM + it->p_memsz);
    }
    if (!needed)
        return gs_error(error, "%s holds nothing to load", name);
    program->bytes = needed;
    if (needed > SOC_MOST_KIB * 1024)
        return true;

    program->word_count = (needed + 3) / 4;
    program->words = g_new0(uint32_t, program->word_count);
    for (const Elf32_Phdr *it = segments; it < segments + count; it++)
        if (is_loaded(it))
            memcpy((char *)program->words + (it->p_paddr - SOC_RAM), file + it->p_offset,
                   it->p_filesz);
    return true;
}

// GCC's copies of a function end in ".constprop.0" and the like. A fiber is "procedure$fiber", and
// a procedure's first has no name of its own.
static char *plain_name(const char *symbol)
{
    size_t length = strcspn(symbol, ".");

    return g_strdelimit(g_strndup(symbol, length - (length && symbol[length - 1] == '$')), "$",
                        '.');
}

static void read_functions(soc_program *program, Elf *elf)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const Elf32_Shdr *header = elf32_getshdr(section);
        bool has_symbols = header && header->sh_type == SHT_SYMTAB;
        const Elf_Data *data = has_symbols ? elf_getdata(section, NULL) : NULL;

        for (size_t i = 0; data && i < data->d_size / sizeof(Elf32_Sym); i++) {
            const Elf32_Sym *symbol = (const Elf32_Sym *)data->d_buf + i;
            const char *name = elf_strptr(elf, header->sh_link, symbol->st_name);

            if (name && ELF32_ST_TYPE(symbol->st_info) == STT_FUNC) {
                struct function function = {symbol->st_value, symbol->st_size, plain_name(name)};

                g_array_append_val(program->functions, function);
                program->is_threaded |= strcmp(name, "MAIN$") == 0;
            }
        }
    }
}

soc_program *soc_program_read(const char *path, const char *name, GError **error)
{
    g_autoptr(soc_program) program = g_new0(soc_program, 1);
    g_autofree char *bytes = NULL;
    size_t size;

    program->functions = g_array_new(FALSE, FALSE, sizeof(struct function));
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;

    elf_version(EV_CURRENT);
    g_autoptr(Elf) elf = elf_memory(bytes, size);
    if (!check_header(elf, name, error) || !read_segments(program, elf, name, error))
        return NULL;
    read_functions(program, elf);
    return g_steal_pointer(&program);
}

void soc_program_free(soc_program *program)
{
    for (guint i = 0; i < program->functions->len; i++)
        g_free(g_array_index(program->functions, struct function, i).name);
    g_array_unref(program->functions);
    g_free(program->words);
    g_free(program);
}

const char *soc_program_function(const soc_program *program, uint32_t address)
{
    for (guint i = 0; i < program->functions->len; i++) {
        const struct function *it = &g_array_index(program->functions, struct function, i);

        if (address - it->start < it->bytes)
            return it->name;
    }
    return NULL;
}
