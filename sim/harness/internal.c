#include "harness/state.h"

#include <goldstep/internal.h>

struct gs_internal {
    const char *path;
    struct gs_storage storage;
};

struct gs_internal *gs_internal_open(struct gs_sim *sim, const char *path)
{
    struct gs_internal *internal = gs_sim_allocate(sim, sizeof *internal);
    g_autofree char *scope = g_strconcat(sim->model->top, ".", path, NULL);
    char *name = strrchr(scope, '.');

    *name++ = '\0';
    internal->path = sim_keep(sim, g_strdup(path));
    if (!sim->engine.find(sim->instance, scope, name, &internal->storage))
        gs_abandon("there is no signal or memory '%s' in %s; a path starts below the top module, "
                   "and ends before any index",
                   name, scope);
    return internal;
}

static uint8_t *element(const struct gs_internal *internal, int64_t index)
{
    const struct gs_storage *storage = &internal->storage;
    uint64_t position = (uint64_t)index - (uint64_t)storage->first_index;

    if (position >= storage->elements)
        gs_abandon("%s has no element %" G_GINT64_FORMAT ": they run from %" G_GINT64_FORMAT
                   " to %" G_GINT64_FORMAT,
                   internal->path, index, storage->first_index,
                   storage->first_index + (int64_t)storage->elements - 1);
    return (uint8_t *)storage->data + position * storage->element_size;
}

void gs_internal_read(const struct gs_internal *internal, int64_t index, uint32_t *value)
{
    *value = 0;
    memcpy(value, element(internal, index), internal->storage.element_size);
}

void gs_internal_write(const struct gs_internal *internal, int64_t index, const uint32_t *value)
{
    const struct gs_storage *storage = &internal->storage;
    uint8_t *bytes = element(internal, index);
    size_t whole_bytes = storage->width / 8;

    if (storage->is_constant)
        gs_abandon("%s is a parameter, and cannot be written", internal->path);

    // Bits above the width would corrupt the model's arithmetic.
    memcpy(bytes, value, whole_bytes);
    if (storage->width % 8)
        bytes[whole_bytes] = ((const uint8_t *)value)[whole_bytes] & gs_mask(storage->width % 8);
}

static void require_narrow(const struct gs_internal *internal)
{
    if (internal->storage.width > 64)
        gs_abandon("%s has %u bits: use gs_internal_read() and gs_internal_write()", internal->path,
                   internal->storage.width);
}

uint64_t gs_internal_get(const struct gs_internal *internal, int64_t index)
{
    uint32_t words[2] = {0};

    require_narrow(internal);
    gs_internal_read(internal, index, words);
    return words[0] | (uint64_t)words[1] << 32;
}

void gs_internal_set(const struct gs_internal *internal, int64_t index, uint64_t value)
{
    require_narrow(internal);
    gs_internal_write(internal, index, (uint32_t[]){(uint32_t)value, (uint32_t)(value >> 32)});
}
