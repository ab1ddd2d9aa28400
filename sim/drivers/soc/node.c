#include "node.h"

#include <stdio.h>

enum { MOST_CALLERS_NAMED = 8, LONGEST_TEXT = 200 };

void node_stop_counting(struct node *node, int64_t last_cycle)
{
    node->cycles = last_cycle + 1;
    node->instructions = node->steps - node->traps;
}

bool node_renew_watch(struct node *node)
{
    bool has_spun = node->watch.has_come_back && node->hart.changes == node->watch.changes;

    node->has_stalled = node->steps == node->watch.steps;
    node->watch =
        (struct watch){.pc = node->hart.pc, .changes = node->hart.changes, .steps = node->steps};
    memcpy(node->watch.x, node->hart.x, sizeof node->hart.x);
    return node->has_stalled || has_spun;
}

bool node_may_wait(struct node *node)
{
    enum { WFI = 0x10500073 };
    struct soc_hart trial = node->hart;
    struct soc_step step = soc_hart_step(&trial, &(struct soc_world){0});

    return step.outcome == SOC_RETIRED && (step.address >= SOC_UNIT || trial.instruction == WFI);
}

// Its base is x0, or one that an instruction nearby sets to an address among the registers.
bool node_names_register(const struct node *node, const struct soc_step *step)
{
    enum { ADDI = 0x13, NEARBY_BYTES = 256 };
    const struct soc_hart *hart = &node->hart;
    uint32_t word = hart->instruction, base = word >> 15 & 31;

    if (!base)
        return true;

    uint32_t offset = (uint32_t)((int32_t)word >> 25) << 5 | (word >> (step->lanes ? 7 : 20) & 31);
    uint32_t constant = step->address - offset, load_it = constant << 20 | base << 7 | ADDI;
    uint32_t at = step->pc - SOC_RAM, from = at - MIN(at, NEARBY_BYTES);
    uint32_t to = MIN(at + NEARBY_BYTES, hart->map.ram_bytes);

    return constant >= SOC_UNIT && memmem(hart->ram + from, to - from, &load_it, sizeof load_it);
}

const char *node_function(const struct node *node, uint32_t address)
{
    const char *function = soc_program_function(node->program, address);

    return function ? function : "no known function";
}

char *node_place(const struct node *node, uint32_t pc)
{
    GString *place = g_string_new(NULL);

    g_string_printf(place, "at 0x%08x in %s", pc, node_function(node, pc));

    // A call that has just been made is not yet a caller.
    unsigned depth = node->depth;
    if (depth && node->calls[(depth - 1) % NODE_CALLS] == pc)
        depth--;
    for (unsigned named = 0; named < depth; named++) {
        const char *function =
            soc_program_function(node->program, node->calls[(depth - 1 - named) % NODE_CALLS]);
        if (!function || strcmp(function, "_start") == 0)
            break;
        g_string_append_printf(place, "%s%s", named ? ", " : ", called from ",
                               named < MOST_CALLERS_NAMED ? function : "...");
        if (named == MOST_CALLERS_NAMED || strcmp(function, "main") == 0)
            break;
    }
    return g_string_free(place, FALSE);
}

char *node_text_at(const struct node *node, uint32_t address)
{
    uint32_t offset = address - SOC_RAM, bytes = node->hart.map.ram_bytes;

    if (offset >= bytes)
        return g_strdup_printf("fault 0x%08x", address);
    return g_strndup((const char *)node->hart.ram + offset, MIN(bytes - offset, LONGEST_TEXT));
}

char *node_output(const struct node *node)
{
    return g_utf8_make_valid(node->output->str, (gssize)node->output->len);
}

void node_show_output(struct node *node, bool is_labelled)
{
    const GString *output = node->output;

    if (node->output_shown == output->len)
        return;
    if (is_labelled)
        printf("[%u] ", node->hart.id);
    fwrite(output->str + node->output_shown, 1, output->len - node->output_shown, stdout);
    if (output->str[output->len - 1] != '\n')
        putchar('\n');
    fflush(stdout);
    node->output_shown = output->len;
}
