#include "footprint.h"

#include <libelf.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

static void count_symbol(const Elf32_Sym *symbol, const char *name, GHashTable *own,
                         struct footprint *it)
{
    // GCC's copies of a function end in ".constprop.0" and the like, and a static local in a
    // number.
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    unsigned kind = ELF32_ST_TYPE(symbol->st_info);

    if (g_hash_table_contains(own, stem))
        *(kind == STT_FUNC ? &it->code : &it->data) += symbol->st_size;
    if (strcmp(name, "__heap_start") == 0) {
        it->total += symbol->st_value;
        it->writable += symbol->st_value;
    }
    if (strcmp(name, "_start") == 0)
        it->total -= symbol->st_value;
    if (strcmp(name, "__preinit_array_start") == 0)
        it->writable -= symbol->st_value;
}

static void add_name(void *key, void *value, void *names)
{
    const struct symbol *symbol = value;

    (void)key;
    if (symbol_is_defined(symbol) && !symbol->is_automatic)
        g_hash_table_add(names, (char *)symbol->name);
}

bool footprint_read(const struct program *program, const char *elf_path, struct footprint *it,
                    GError **error)
{
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *bytes = NULL;
    size_t size;

    if (!g_file_get_contents(elf_path, &bytes, &size, error))
        return false;
    g_hash_table_foreach(program->by_name, add_name, own);
    g_hash_table_foreach(program->by_cursor, add_name, own);
    *it = (struct footprint){0};

    elf_version(EV_CURRENT);
    g_autoptr(Elf) elf = elf_memory(bytes, size);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const Elf32_Shdr *header = elf32_getshdr(section);
        const Elf_Data *table = header->sh_type == SHT_SYMTAB ? elf_getdata(section, NULL) : NULL;

        for (size_t i = 0; table && i < table->d_size / sizeof(Elf32_Sym); i++) {
            const Elf32_Sym *symbol = (const Elf32_Sym *)table->d_buf + i;

            count_symbol(symbol, elf_strptr(elf, header->sh_link, symbol->st_name), own, it);
        }
    }
    return true;
}
