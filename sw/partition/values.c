#include "values.h"

const struct target *targets_list(targets *set, size_t *count)
{
    const struct target *list = set ? g_bytes_get_data(set, count) : NULL;

    *count = set ? *count / sizeof *list : 0;
    return list;
}

static int compare_extents(const void *one, const void *other)
{
    return memcmp(one, other, offsetof(struct target, offset));
}

static struct target whole_of(struct symbol *variable, int32_t offset)
{
    return (struct target){variable, 0, (int32_t)variable->bytes, offset, 0};
}

static struct target blurred(struct target target)
{
    if (target.offset != ANYWHERE && (target.offset < target.low || target.offset > target.high)) {
        target.variable->is_overrun = true;
        return whole_of(target.variable, ANYWHERE);
    }
    target.offset = ANYWHERE;
    return target;
}

// Takes the list, and keeps one target for each extent, so that a loop cannot add them for ever.
static targets *interned(GArray *list)
{
    static GHashTable *sets;
    struct target *all = (struct target *)list->data;
    size_t count = 0;

    g_array_sort(list, compare_extents);
    for (guint i = 0; i < list->len; i++) {
        if (!count || compare_extents(&all[count - 1], &all[i]) != 0) {
            all[count++] = all[i];
        } else if (all[count - 1].offset != all[i].offset) {
            all[count - 1] = blurred(all[count - 1]);
            all[i] = blurred(all[i]);
            return interned(list);
        }
    }

    g_autoptr(GBytes) set = g_bytes_new_take(g_array_free(list, FALSE), count * sizeof *all);
    if (!sets)
        sets = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    if (count && !g_hash_table_contains(sets, set))
        g_hash_table_add(sets, g_bytes_ref(set));
    return g_hash_table_lookup(sets, set);
}

static GArray *append_targets(GArray *list, targets *set)
{
    size_t count;
    const struct target *all = targets_list(set, &count);

    return g_array_append_vals(list ? list : g_array_new(FALSE, FALSE, sizeof *all), all, count);
}

targets *targets_of(struct symbol *variable)
{
    struct target whole = whole_of(variable, 0);

    return interned(g_array_append_vals(append_targets(NULL, NULL), &whole, 1));
}

targets *targets_union(targets *one, targets *other)
{
    if (!one || !other || one == other)
        return one ? one : other;
    return interned(append_targets(append_targets(NULL, one), other));
}

targets *targets_member(targets *set, int64_t offset, unsigned bytes)
{
    GArray *list = append_targets(NULL, set);

    for (guint i = 0; i < list->len; i++) {
        struct target *it = &g_array_index(list, struct target, i);
        int64_t start = it->offset + offset;

        if (it->offset == ANYWHERE)
            continue;
        if (start >= it->low && start + bytes <= it->high) {
            *it = (struct target){it->variable, start, start + bytes, start, 0};
        } else {
            it->variable->is_overrun = true;
            *it = whole_of(it->variable, ANYWHERE);
        }
    }
    return interned(list);
}

targets *targets_moved(targets *set, struct value elements, int64_t stride)
{
    enum { FARTHEST = 1 << 24 };
    GArray *list = append_targets(NULL, set);
    bool is_known = elements.is_known && elements.number > -FARTHEST && elements.number < FARTHEST;

    for (guint i = 0; i < list->len; i++) {
        struct target *it = &g_array_index(list, struct target, i);
        int64_t offset = is_known ? it->offset + elements.number * stride : ANYWHERE;

        if (it->offset != ANYWHERE && ABS(offset) < FARTHEST) {
            it->offset = offset;
        } else if (it->high - it->low > ABS(stride)) {
            *it = blurred(*it);
        } else { // a lone field that is indexed: its neighbours are meant
            it->variable->is_overrun = true;
            *it = whole_of(it->variable, ANYWHERE);
        }
    }
    return interned(list);
}

bool target_reach(const struct target *target, unsigned bytes, unsigned *from, unsigned *to)
{
    int64_t start = target->offset == ANYWHERE ? target->low : target->offset;

    if (start < target->low || start + bytes > target->high) {
        target->variable->is_overrun = true;
        *from = target->offset == ANYWHERE ? 0 : MAX(start, 0);
        *to = target->offset == ANYWHERE ? target->variable->bytes : MAX(start + bytes, 0);
        return false;
    }
    *from = start;
    *to = target->offset == ANYWHERE ? target->high : start + bytes;
    return target->offset != ANYWHERE;
}

struct value value_known(int64_t number)
{
    return (struct value){.number = number, .is_known = true};
}

bool value_equals(struct value one, struct value other)
{
    return one.targets == other.targets && one.is_known == other.is_known &&
           one.number == other.number;
}

struct value value_join(struct value one, struct value other)
{
    return value_equals(one, other)
               ? one
               : (struct value){.targets = targets_union(one.targets, other.targets)};
}

struct value value_converted(struct value value, const struct term *type)
{
    unsigned spare = 64 - 8 * MIN(type->bytes, 8);
    uint64_t shifted = (uint64_t)value.number << spare % 64;

    if (type->stride || type->number_kind == NOT_A_NUMBER)
        return value.is_known && !value.number ? value : (struct value){.targets = value.targets};
    if (!value.is_known || type->number_kind == REAL)
        return unknown_value;
    if (type->number_kind == BOOLEAN)
        return value_known(value.number != 0);
    if (type->number_kind == SIGNED)
        return value_known((int64_t)shifted >> spare);
    return spare || value.number >= 0 ? value_known((int64_t)(shifted >> spare)) : unknown_value;
}

struct value value_of_unary(const struct term *term, struct value operand)
{
    uint64_t number = operand.number;

    if (!operand.is_known)
        return unknown_value;
    number = term->operation == '-'   ? -number
             : term->operation == '~' ? ~number
             : term->operation == '!' ? !number
                                      : number;
    return value_converted(value_known((int64_t)number), term);
}

// With a negative operand, these depend on more of the types than is kept.
static struct value divided_or_shifted(int operation, int64_t left, int64_t right)
{
    if (left < 0 || right < 0)
        return unknown_value;
    if (operation == '/' || operation == '%')
        return right ? value_known(operation == '/' ? left / right : left % right) : unknown_value;
    if (right >= 32)
        return unknown_value;
    return value_known(operation == OPERATOR('>', '>') ? left >> right
                                                       : (int64_t)((uint64_t)left << right));
}

static struct value computed(int operation, int64_t left, int64_t right)
{
    switch (operation) {
    case '+':
        return value_known((int64_t)((uint64_t)left + right));
    case '-':
        return value_known((int64_t)((uint64_t)left - right));
    case '*':
        return value_known((int64_t)((uint64_t)left * right));
    case '&':
        return value_known(left & right);
    case '|':
        return value_known(left | right);
    case '^':
        return value_known(left ^ right);
    case '<':
        return value_known(left < right);
    case '>':
        return value_known(left > right);
    case OPERATOR('<', '='):
        return value_known(left <= right);
    case OPERATOR('>', '='):
        return value_known(left >= right);
    case OPERATOR('=', '='):
        return value_known(left == right);
    case OPERATOR('!', '='):
        return value_known(left != right);
    case '/':
    case '%':
    case OPERATOR('<', '<'):
    case OPERATOR('>', '>'):
        return divided_or_shifted(operation, left, right);
    default:
        return unknown_value;
    }
}

struct value value_of_binary(const struct term *term, struct value left, struct value right)
{
    targets *pointed = targets_union(left.targets, right.targets);

    if (term->stride) {
        struct value elements = term->operation == UNKNOWN_OPERATOR ? unknown_value
                                : left.targets                      ? right
                                                                    : left;
        int64_t stride = term->operation == '-' ? -(int64_t)term->stride : term->stride;

        return (struct value){.targets = targets_moved(pointed, elements, stride)};
    }
    if (!left.is_known || !right.is_known)
        return value_converted((struct value){.targets = pointed}, term);
    return value_converted(computed(term->operation, left.number, right.number), term);
}
