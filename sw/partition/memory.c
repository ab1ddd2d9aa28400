#include "memory.h"

enum { MOST_CELLS = 1 << 20 }; // more would not fit in the largest node

enum number_kind type_number_kind(CXType type)
{
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;

    if (kind == CXType_Enum)
        return type_number_kind(
            clang_getEnumDeclIntegerType(clang_getTypeDeclaration(clang_getCanonicalType(type))));
    if (kind == CXType_Bool)
        return BOOLEAN;
    if (kind >= CXType_Char_U && kind <= CXType_ULongLong)
        return UNSIGNED;
    if (kind >= CXType_Char_S && kind <= CXType_LongLong)
        return SIGNED;
    return kind == CXType_Float || kind == CXType_Double ? REAL : NOT_A_NUMBER;
}

bool type_is_array(CXType type)
{
    return clang_getArrayElementType(clang_getCanonicalType(type)).kind != CXType_Invalid;
}

// Keeps the element's typedef, where it can.
static CXType element_of(CXType array)
{
    CXType element = clang_getArrayElementType(array);

    return element.kind != CXType_Invalid
               ? element
               : clang_getArrayElementType(clang_getCanonicalType(array));
}

static enum CXVisitorResult append_field(CXCursor field, CXClientData fields)
{
    g_array_append_val(fields, field);
    return CXVisit_Continue;
}

GArray *type_fields(CXType type)
{
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(CXCursor));

    if (clang_getCanonicalType(type).kind == CXType_Record)
        clang_Type_visitFields(clang_getCanonicalType(type), append_field, fields);
    return fields;
}

bool type_holds_pointer(CXType type)
{
    g_autoptr(GArray) fields = type_fields(type);

    for (guint i = 0; i < fields->len; i++)
        if (type_holds_pointer(clang_getCursorType(g_array_index(fields, CXCursor, i))))
            return true;
    return type_is_array(type) ? type_holds_pointer(element_of(type))
                               : clang_getCanonicalType(type).kind == CXType_Pointer;
}

bool type_is_constant(CXType type)
{
    return clang_isConstQualifiedType(clang_getCanonicalType(type)) ||
           (type_is_array(type) && type_is_constant(element_of(type)));
}

static bool is_divisible(CXType type, const GArray *fields)
{
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);

        if (clang_Cursor_isBitField(field) || !*syntax_name(field))
            return false;
    }
    return fields->len &&
           clang_getTypeDeclaration(clang_getCanonicalType(type)).kind == CXCursor_StructDecl;
}

// `whole` has the name, offset and field of what is being divided.
static void add_cells(GArray *cells, struct cell whole, CXType type)
{
    g_autoptr(GArray) fields = type_fields(type);
    struct cell part = whole;

    if (type_is_array(type)) {
        CXType element = element_of(type);
        long long count = clang_getArraySize(clang_getCanonicalType(type));

        for (long long i = 0; i < count && cells->len <= MOST_CELLS; i++) {
            part.name = g_strdup_printf("%s[%lld]", whole.name, i);
            part.offset = whole.offset + i * clang_Type_getSizeOf(element);
            part.follows = i > 0 || whole.follows;
            add_cells(cells, part, element);
        }
    } else if (is_divisible(type, fields)) {
        for (guint i = 0; i < fields->len; i++) {
            CXCursor field = g_array_index(fields, CXCursor, i);

            part.name = g_strdup_printf("%s.%s", whole.name, syntax_name(field));
            part.offset = whole.offset + clang_Cursor_getOffsetOfField(field) / 8;
            part.field = whole.name == whole.variable->name ? field : whole.field;
            part.follows = false;
            add_cells(cells, part, clang_getCursorType(field));
        }
    } else {
        bool is_flag = strcmp(syntax_intern(clang_getTypedefName(type)), "boolean_T") == 0;

        part.bytes = clang_Type_getSizeOf(type);
        part.kind = is_flag ? BOOLEAN : type_number_kind(type);
        part.is_pointer = type_holds_pointer(type);
        g_array_append_val(cells, part);
    }
}

bool memory_lay_out(struct program *program, struct symbol *variable)
{
    if (variable->is_laid_out)
        return true;

    CXType type = clang_getCursorType(variable->definition);
    struct cell whole = {variable, variable->name, clang_getNullCursor(), .bytes = 4};
    bool is_decayed = variable->definition.kind == CXCursor_ParmDecl && type_is_array(type);
    bool can_carry = variable->is_automatic ? variable->is_hoisted : !type_is_constant(type);

    variable->is_laid_out = true;
    variable->bytes = is_decayed ? whole.bytes : MAX(clang_Type_getSizeOf(type), 0);
    variable->first_cell = program->cells->len;
    if (is_decayed) {
        whole.is_pointer = true;
        g_array_append_val(program->cells, whole);
    } else if (can_carry || type_holds_pointer(type)) {
        add_cells(program->cells, whole, type);
    }
    variable->cell_count = program->cells->len - variable->first_cell;
    if (variable->is_automatic)
        program->automatic_bytes += variable->bytes;
    return program->cells->len <= MOST_CELLS;
}

unsigned memory_cell_at(const struct program *program, const struct symbol *variable,
                        unsigned offset)
{
    unsigned low = variable->first_cell, high = low + variable->cell_count;

    while (low < high) {
        unsigned middle = (low + high) / 2;
        const struct cell *cell = memory_cell(program, middle);

        if (cell->offset + cell->bytes <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool memory_can_send(const struct cell *cell)
{
    return cell->variable->is_visible && !cell->is_pointer;
}

struct bits *memory_set(const struct program *program)
{
    return bits_new(program->cells->len);
}

GArray *memory_runs(const struct program *program, const struct bits *cells)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(struct run));

    FOR_BITS (index, cells) {
        const struct cell *cell = memory_cell(program, index);

        if (!cell->follows || !bits_have(cells, index - 1))
            g_array_append_val(runs, ((struct run){.first = index}));

        struct run *run = &g_array_index(runs, struct run, runs->len - 1);
        run->count++;
        run->bytes += cell->bytes;
    }
    return runs;
}
