#include <goldstep/block.h>

static bool plan_earth(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    // Small, so that every queue fills and every fault is soon reached.
    int64_t nodes = 6, memory_kib = 12, token_words = 128, depth = 4, firing_width = 6;

    (void)options;
    if (!gs_plan_parameter(plan, "MemoryKiB", 2, 1024, &memory_kib, error))
        return false;

    int64_t frame_kib = MAX(memory_kib / 2 - 1, 1);
    if (!gs_plan_parameter(plan, "Nodes", 1, 64, &nodes, error) ||
        !gs_plan_parameter(plan, "FrameKiB", 1, MIN(memory_kib - 1, 512), &frame_kib, error) ||
        !gs_plan_parameter(plan, "TokenWords", 2, 1 << 20, &token_words, error) ||
        !gs_plan_parameter(plan, "QueueDepth", 2, 256, &depth, error) ||
        !gs_plan_parameter(plan, "FiringW", 4, 24, &firing_width, error))
        return false;
    return !(token_words & (token_words - 1) || depth & (depth - 1)) ||
           gs_error(error, "-G TokenWords and -G QueueDepth must be powers of two");
}

const struct gs_block earth_block = {
    .name = "earth",
    .summary = "synchronization unit for Threaded-C",
    .top = "earth",
    .files = (const char *const[]){"rtl/earth/earth_pkg.sv", "sim/golden/earth_checks.c",
                                   "sim/golden/earth_frames.c", NULL},
    .options = (const struct gs_option[]){{0}},
    .example = "-G QueueDepth=2 --seeds 10",
    .plan = plan_earth,
};
