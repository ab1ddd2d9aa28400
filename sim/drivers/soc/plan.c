// Compiles the programs, and tells the driver which each node runs.

#include "input.h"

#include "builder/c_code.h"
#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

#include <elf.h>
#include <goldstep/block.h>
#include <stdio.h>

enum { LARGEST_SIDE = 8, DEFAULT_KIB = 64, LARGEST_KIB = 1024 };

// One program, made of an operand and of the sources that all share.
struct program {
    const char *name;
    GPtrArray *objects; // NULL for an ELF file
};

typedef struct programs {
    const struct gs_options *options;
    GPtrArray *compiler; // the command's first words, once they are needed
    char *runtime;
    GArray *list;
    GPtrArray *shared;
} programs;

static void programs_clear(programs *all)
{
    for (guint i = 0; i < all->list->len; i++)
        g_clear_pointer(&g_array_index(all->list, struct program, i).objects, g_ptr_array_unref);
    g_array_unref(all->list);
    g_ptr_array_unref(all->shared);
    g_ptr_array_unref(all->compiler);
    g_free(all->runtime);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(programs, programs_clear)

// A command for the compiler. Returns NULL with *error set.
static GPtrArray *new_command(programs *all, GError **error)
{
    if (!all->compiler->len) {
        g_autofree char *gcc = command_find("riscv64-unknown-elf-gcc", "RISCV_CC", error);

        if (!gcc)
            return NULL;
        // By the 2.2 manual, rv32im includes the CSRs; naming them would pick the wrong libraries.
        words_add(all->compiler, gcc, "-march=rv32im", "-misa-spec=2.2", "-mabi=ilp32",
                  "--specs=picolibc.specs", NULL);
    }

    GPtrArray *command = words_new();
    words_add_all(command, all->compiler);
    return command;
}

static GPtrArray *recipe_of(const GPtrArray *command)
{
    GPtrArray *recipe = words_new();

    g_ptr_array_add(recipe, cache_identity(command->pdata[0]));
    words_add_all(recipe, command);
    return recipe;
}

static void add_users_flags(GPtrArray *command, const struct gs_options *options)
{
    const char *value;

    for (size_t i = 0; (value = gs_options_nth(options, "D", i)); i++)
        words_add(command, "-D", value, NULL);
    for (size_t i = 0; (value = gs_options_nth(options, "I", i)); i++)
        words_addf(command, "-I%s", value);
}

// In either case of letter. NULL if the file is no source.
static const char *language_of(const char *path)
{
    const char *extension = strrchr(path, '.');

    if (extension && g_ascii_strcasecmp(extension, ".c") == 0)
        return "c";
    return extension && g_ascii_strcasecmp(extension, ".s") == 0 ? "assembler-with-cpp" : NULL;
}

// Adds to `paths`, and sets *has_main if the source defines main().
static bool compile(programs *all, const char *source, bool is_users, GPtrArray *paths,
                    bool *has_main, GError **error)
{
    g_autoptr(GPtrArray) command = new_command(all, error);
    g_autoptr(GString) symbols = g_string_new(NULL);
    g_autoptr(GString) warnings = g_string_new(NULL);
    struct objects objects = {paths, symbols, warnings};
    const char *flags = gs_options_get(all->options, "cflags");

    if (!command)
        return false;
    words_add(command, "-c", "-O2", "-g", "-Wall", "-Werror=implicit-function-declaration",
              "-ffunction-sections", "-fdata-sections", NULL);
    if (is_users)
        add_users_flags(command, all->options);
    if (is_users && flags && !words_add_split(command, flags, error))
        return false;
    words_add(command, "-I", all->runtime, "-x", language_of(source), source, NULL);

    g_autoptr(GPtrArray) recipe = recipe_of(command);
    if (!c_code_compile_by(command, recipe, source, &objects, error))
        return false;
    fputs(warnings->str, stderr);
    *has_main |= objects_define(&objects, "main");
    return true;
}

static bool is_elf(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    return file && g_mapped_file_get_length(file) >= SELFMAG &&
           memcmp(g_mapped_file_get_contents(file), ELFMAG, SELFMAG) == 0;
}

static bool compile_folder(programs *all, const char *folder, GPtrArray *paths, bool *has_main,
                           GError **error)
{
    g_autoptr(GPtrArray) files = folder_list(folder, "");

    for (guint i = 0; i < files->len; i++)
        if (language_of(files->pdata[i]) &&
            !compile(all, files->pdata[i], folder != all->runtime, paths, has_main, error))
            return false;
    return paths->len || gs_error(error, "%s holds no .c or .S file", folder);
}

static bool add_operand(programs *all, const char *path, GError **error)
{
    g_autoptr(GPtrArray) objects = words_new();
    struct program program = {path, NULL};
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    bool has_main = false;

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return gs_error(error, "%s: there is no such file", path);
    if (g_str_has_suffix(path, ".h")) // harmless, and what a glob gives
        return true;
    if (!is_folder && !language_of(path)) {
        g_array_append_val(all->list, program);
        return is_elf(path) ||
               gs_error(error, "%s is neither a .c or .S file nor an ELF file", path);
    }
    if (!(is_folder ? compile_folder(all, path, objects, &has_main, error)
                    : compile(all, path, true, objects, &has_main, error)))
        return false;

    if (has_main) {
        program.objects = g_steal_pointer(&objects);
        g_array_append_val(all->list, program);
    } else {
        words_add_all(all->shared, objects);
    }
    return true;
}

static char *link_program(programs *all, const struct program *program, GError **error)
{
    g_autoptr(GPtrArray) command = new_command(all, error);
    g_autoptr(GPtrArray) runtime = words_new();
    g_autofree char *script = g_build_filename(all->runtime, "soc.ld", NULL);
    bool has_main = false;

    if (!command || !compile_folder(all, all->runtime, runtime, &has_main, error))
        return NULL;
    words_add(command, "-nostartfiles", "-T", script, NULL);
    words_add_all(command, runtime);
    words_add_all(command, program->objects);
    words_add_all(command, all->shared);
    words_add(command, "-lm", NULL);

    g_autoptr(GPtrArray) recipe = recipe_of(command);
    return c_code_link_by(command, recipe, error);
}

static bool save_copy(const programs *all, const char *elf, const char *folder, unsigned node,
                      GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/node%u.elf", folder, node);
    g_autofree char *bytes = NULL;
    size_t size;

    for (guint i = 0; i < all->list->len; i++)
        if (is_same_file(path, g_array_index(all->list, struct program, i).name))
            return gs_error(error, "--emit %s would overwrite %s, an input of this run", folder,
                            path);
    return folder_make(folder, error) && g_file_get_contents(elf, &bytes, &size, error) &&
           g_file_set_contents(path, bytes, (gssize)size, error);
}

static bool plan_program(struct gs_plan *plan, programs *all, unsigned node, unsigned memory_kib,
                         GError **error)
{
    const struct program *it = &g_array_index(all->list, struct program, node);
    g_autofree char *elf = it->objects ? link_program(all, it, error) : g_strdup(it->name);
    g_autofree char *name = all->list->len > 1 ? g_strdup_printf("%s, for node %u,", it->name, node)
                                               : g_strdup(it->name);
    g_autoptr(soc_program) program = elf ? soc_program_read(elf, name, memory_kib, error) : NULL;
    const char *folder = gs_options_get(all->options, "emit");

    if (!program || (folder && it->objects && !save_copy(all, elf, folder, node, error)))
        return false;
    gs_plan_request(plan, "program", elf);
    return true;
}

static bool check_count(const programs *all, unsigned nodes, GError **error)
{
    bool has_sources = false;

    for (guint i = 0; i < all->list->len; i++)
        has_sources |= g_array_index(all->list, struct program, i).objects != NULL;
    if (!all->list->len)
        return gs_error(error, "none of the files defines main()");
    if (all->shared->len && !has_sources)
        return gs_error(error, "an ELF file is a whole program, and no source can be added to it");
    if (all->list->len != 1 && all->list->len != nodes)
        return gs_error(error,
                        "there are %u programs and the mesh has %u node%s: give one program, or "
                        "one for each node",
                        all->list->len, nodes, nodes == 1 ? "" : "s");
    return true;
}

static bool plan_mesh(struct gs_plan *plan, const char *mesh, unsigned *nodes, GError **error)
{
    if (mesh && !g_regex_match_simple("^[1-8][xX][1-8]\\z", mesh, G_REGEX_RAW, 0))
        return gs_error(error, "--mesh takes COLUMNSxROWS, from 1x1 to 8x8, not '%s'", mesh);

    int64_t columns = mesh ? mesh[0] - '0' : 2, rows = mesh ? mesh[2] - '0' : 3;
    if (!gs_plan_parameter(plan, "Cols", mesh ? columns : 1, mesh ? columns : LARGEST_SIDE,
                           &columns, error) ||
        !gs_plan_parameter(plan, "Rows", mesh ? rows : 1, mesh ? rows : LARGEST_SIDE, &rows, error))
        return false;
    *nodes = columns * rows;
    return true;
}

static bool plan_soc(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(programs) all = {options, words_new(), data_path("sw/runtime"),
                            g_array_new(FALSE, FALSE, sizeof(struct program)), words_new()};
    g_autofree char *built_in = data_path("sw/apps/flood.c");
    int64_t memory_kib = DEFAULT_KIB;
    const char *operand;
    unsigned nodes;

    if (!plan_mesh(plan, gs_options_get(options, "mesh"), &nodes, error) ||
        !gs_plan_parameter(plan, "MemoryKiB", 1, LARGEST_KIB, &memory_kib, error))
        return false;
    for (size_t i = 0; (operand = gs_options_nth(options, "operand", i)); i++)
        if (!add_operand(&all, operand, error))
            return false;
    if (!gs_options_get(options, "operand") && !add_operand(&all, built_in, error))
        return false;
    if (!check_count(&all, nodes, error))
        return false;
    for (guint i = 0; i < all.list->len; i++)
        if (!plan_program(plan, &all, i, memory_kib, error))
            return false;
    return true;
}

const struct gs_block soc_block = {
    .name = "soc",
    .summary = "mesh of RV32IM cores that runs C",
    .top = "soc",
    .files = (const char *const[]){"rtl/noc/noc_pkg.sv", "rtl/core/core_pkg.sv",
                                   "rtl/soc/soc_pkg.sv", "sim/golden/soc_csrs.c", NULL},
    .options =
        (const struct gs_option[]){
            {"mesh", "XxY", "columns and rows, from 1x1 to 8x8 (default 2x3)"},
            {"D", "NAME[=VALUE]", "define a C macro"},
            {"I", "DIR", "look here too for C headers"},
            {"cflags", "FLAGS", "pass these to the RISC-V compiler, after -O2"},
            {"emit", "DIR", "keep each linked program there, as nodeN.elf"},
            {0},
        },
    .operands = "[FILE]...",
    .example = "hello.c --mesh 4x4",
    .plan = plan_soc,
};
