// The reference against qemu-riscv32: every register, after every instruction.

#include "golden/soc.h"
#include "stream.h"
#include "support/command.h"

#include <stdio.h>

#define GCC "riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 "

struct registers {
    uint32_t pc, x[32];
};

// qemu prints " pc       00100000", and then " x0/zero  00000000" and so on.
static bool read_registers(FILE *log, struct registers *registers)
{
    char name[32], value[32];

    while (fscanf(log, "%31s %31s", name, value) == 2) {
        unsigned long number = name[0] == 'x' ? strtoul(name + 1, NULL, 10) : 32;

        if (strcmp(name, "pc") == 0)
            registers->pc = strtoul(value, NULL, 16);
        if (number < 32)
            registers->x[number] = strtoul(value, NULL, 16);
        if (number == 31)
            return true;
    }
    return false;
}

static FILE *trace_under_qemu(const uint32_t *words, size_t count)
{
    const char *image = scratch_path("image"), *elf = scratch_path("image.elf");
    const char *log = scratch_path("log");

    cr_assert(g_file_set_contents(image, (const char *)words, (gssize)(4 * count), NULL));

    const char *source = scratch_write(
        "image.s",
        formatted(".section .ram, \"awx\"\n.globl _start\n_start: .incbin \"%s\"\n", image));
    struct outcome run = shell(GCC "-nostdlib -Wl,--section-start=.ram=%#x %s -o %s && "
                                   "qemu-riscv32 -singlestep -d cpu,nochain -D %s %s",
                               STREAM_RAM, source, elf, log, elf);
    cr_assert_eq(run.status, 0, "%s", run.messages);
    return fopen(log, "r");
}

// Returns how many instructions agreed. The reference runs `own`, which is the same but in one
// test.
static unsigned agreement(const uint32_t *words, const uint32_t *own, size_t count, bool *is_whole)
{
    FILE *log = trace_under_qemu(words, count);
    struct registers qemu = {0};
    struct soc_step step = {0};
    struct soc_hart hart;
    unsigned steps = 0;

    cr_assert(soc_hart_open(&hart, 0, (struct soc_map){STREAM_RAM, 4 * count, 0, 0}));
    for (size_t i = 0; i < count; i++)
        soc_hart_write(&hart, STREAM_RAM + 4 * i, 15, own[i]);
    for (; read_registers(log, &qemu); steps++) {
        if (!steps) // Linux sets a stack pointer
            memcpy(hart.x, qemu.x, sizeof hart.x);
        if (hart.pc != qemu.pc || memcmp(hart.x, qemu.x, sizeof hart.x) != 0)
            break;
        step = soc_hart_step(&hart, &(struct soc_world){0});
    }
    *is_whole = feof(log) && step.cause == SOC_ENVIRONMENT_CALL;
    fclose(log);
    soc_hart_close(&hart);
    return steps;
}

static void assert_agrees(const uint32_t *words, size_t count, unsigned fewest_steps)
{
    bool is_whole;
    unsigned steps = agreement(words, words, count, &is_whole);

    cr_assert(is_whole, "qemu differs after %u instructions", steps);
    cr_assert_geq(steps, fewest_steps);
    cr_log_info("%u instructions agree", steps);
}

Test(reference, agrees_with_qemu_on_random_programs)
{
    static struct stream stream;

    for (int seed = 1; seed <= 20; seed++) {
        struct gs_random random = gs_random_seeded(seed, 0);

        stream_generate(&stream, &random, false);
        assert_agrees(stream.words, STREAM_WORDS, 1500);
    }
}

Test(reference, differs_from_qemu_if_one_instruction_does)
{
    static struct stream stream, changed;
    struct gs_random random = gs_random_seeded(1, 0);
    bool is_whole;

    stream_generate(&stream, &random, false);
    changed = stream;
    changed.words[1] ^= 1 << 22;
    cr_assert_eq(agreement(stream.words, changed.words, STREAM_WORDS, &is_whole), 2);
    cr_assert_not(is_whole);
}

Test(reference, agrees_with_qemu_on_the_c_library)
{
    enum { RAM_WORDS = 16384 };
    static uint32_t words[RAM_WORDS];
    const char *elf = scratch_path("library.elf"), *binary = scratch_path("library");
    struct outcome build =
        shell(GCC "--specs=picolibc.specs -O2 -nostartfiles -T sw/runtime/soc.ld "
                  "tests/soc/programs/under_qemu.c -o %s && "
                  "riscv64-unknown-elf-objcopy -O binary %s %s",
              elf, elf, binary);

    cr_assert_eq(build.status, 0, "%s", build.messages);

    FILE *file = fopen(binary, "rb");
    cr_assert_gt(fread(words, 1, sizeof words, file), 0);
    fclose(file);
    assert_agrees(words, RAM_WORDS, 20000);
}
