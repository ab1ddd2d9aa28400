// Seeded random models in the shapes that Embedded Coder writes, and random allocations of them.

#ifndef PARTITION_RANDOM_MODEL_H
#define PARTITION_RANDOM_MODEL_H

#include "partition_support.h"

#include <libxml/parser.h>

// In the patterns below, $U, $Y, $B and $D are the model's structs, and $M is its name.

static const char random_header[] =
    "#include \"rtwtypes.h\"\n"
    "typedef struct { real_T state[2]; real32_T last; } Filter;\n"
    "typedef struct { real_T u[3]; real32_T f; int16_T n; boolean_T on; } ExtU;\n"
    "typedef struct { real_T y0; real_T y1; real_T y[3]; real32_T f; int16_T n; } ExtY;\n"
    "typedef struct {\n"
    "  real_T s0; real_T s1; real_T v[4]; real_T wide[20]; real_T m[2][3];\n"
    "  real32_T f; boolean_T flag; uint8_T bytes[3]; Filter copy;\n"
    "} B;\n"
    "typedef struct {\n"
    "  real_T d0; real_T d1; real_T d2; real_T ring[5]; real_T A; real_T B;\n"
    "  Filter filters[2]; struct { Filter inner; int16_T mode; } nested; Filter *chosen;\n"
    "  struct { unsigned low : 3, high : 4; } bits; union { real32_T f; uint32_T u; } pun;\n"
    "  uint8_T head;\n"
    "} DW;\n"
    "typedef struct { real_T gain; real_T bp[3]; real_T table[3]; real_T unused; } P;\n"
    "typedef struct { struct { uint8_T TID[2]; real_T *t; real_T tArray[1]; } Timing; } RT;\n"
    "#define rtmGetT(rtm) ((rtm)->Timing.t[0])\n"
    "#define rtmSetT(rtm, value) ((rtm)->Timing.t[0] = (value))\n"
    "#define LARGER(a, b) a > b ? a : b\n"
    "#define BOTH(a, b, value) a = value; b = a / 2\n"
    "extern ExtU $U; extern ExtY $Y; extern B $B; extern DW $D; extern P rtP;\n"
    "real_T look1(real_T u, const real_T bp[], const real_T table[]);\n"
    "real_T counted(real_T u);\n";

static const char random_shared[] =
    "#include \"$M.h\"\n"
    "P rtP = { 0.75, { -5.0, 1.0, 20.0 }, { 2.0, -1.0, 4.0 }, 9.0 };\n"
    "real_T look1(real_T u, const real_T bp[], const real_T table[])\n"
    "{\n"
    "  uint32_T i = 0U;\n"
    "  while (i < 1U && u > bp[i + 1U]) i++;\n"
    "  return table[i] + (table[i + 1U] - table[i]) * (u - bp[i]) / 32.0;\n"
    "}\n"
    "real_T counted(real_T u) { static uint8_T calls; return u / 2 + (++calls & 3); }\n";

static const char random_prologue[] =
    "#include \"$M.h\"\n#include <math.h>\n#include <string.h>\n"
    "ExtU $U;\nExtY $Y;\nB $B;\nDW $D;\nstatic RT rtM_;\nRT *const rtM = &rtM_;\n"
    "static void filter(real_T u, real_T *y, Filter *localDW)\n"
    "{\n"
    "  *y = localDW->state[0] + u / 4;\n"
    "  localDW->state[0] = localDW->state[1] / 2;\n"
    "  localDW->state[1] = u / 2;\n"
    "  if (u > 2.0) localDW->last = (real32_T)u;\n"
    "}\n"
    "static void raise(real_T u, real_T *y) { if (u < 1.0) return; *y = u / 2; }\n"
    "static void scale(const real_T u[4], real_T y[4], int32_T n)\n"
    "{\n"
    "  for (; n > 0; n--) *y++ = *u++ * rtP.gain;\n"
    "}\n"
    "static void rate_scheduler(void)\n"
    "{\n"
    "  if (++rtM->Timing.TID[1] > 2) rtM->Timing.TID[1] = 0;\n"
    "}\n";

static const char random_initialize[] = "void $M_initialize(void)\n"
                                        "{\n"
                                        "  (void) memset((void *)&$D, 0, sizeof(DW));\n"
                                        "  rtM->Timing.t = &rtM->Timing.tArray[0];\n"
                                        "  $D.chosen = &$D.filters[1];\n"
                                        "  $D.d0 = 1.5;\n"
                                        "  $D.d1 = $D.d0 + rtP.gain;\n"
                                        "  { int32_T i; for (i = 0; i < 5; i++) $D.ring[i] = i; }\n"
                                        "  $Y.y1 = -2.0;\n"
                                        "}\n";

// The last ones are the step function's own.
static const char *const random_places[] = {
    "$Y.y0",         "$Y.y1",    "$Y.y[0]", "$Y.y[2]",    "$B.s0",
    "$B.s1",         "$B.v[1]",  "$B.v[3]", "$B.wide[7]", "$B.m[1][2]",
    "$D.d0",         "$D.d1",    "$D.d2",   "$D.ring[2]", "$D.filters[1].state[0]",
    "rtb_Sum",       "rtb_Gain", "rtb_Sum", "rtb_Gain",   "rtb_Vector[0]",
    "rtb_Vector[2]", "kept",
};
enum { RANDOM_LOCAL_PLACES = 7 };

static const char *const random_values[] = {
    "$U.u[0]",
    "$U.u[1]",
    "$U.u[2]",
    "$U.f",
    "$U.n",
    "$B.f",
    "$B.flag",
    "$B.bytes[1]",
    "$D.A",
    "$D.B",
    "$D.nested.mode",
    "$D.nested.inner.last",
    "$B.copy.state[1]",
    "$D.bits.low",
    "$D.bits.high",
    "($D.pun.u >> 28)",
    "$D.chosen->last",
    "$D.ring[$D.head]",
    "$B.v[$U.n & 3]",
    "rtmGetT(rtM)",
    "$B.wide[$U.n + 9]",
    "rtP.gain",
};

// @r is any value, @e an expression, @c a condition, and @s a statement. @1 and @2 are two places.
// No expression can grow, so that no value is lost in an infinity.
static const char *const random_expressions[] = {
    "@r",
    "(@r / 2 + @r / 4)",
    "(@r / 2 - @r / 2)",
    "(@c ? @r : @r)",
    "fmin(@r, @r)",
    "(LARGER(@r, 0.5))",
    "look1(@r, rtP.bp, rtP.table)",
    "expf(-fabsf((real32_T)@r))",
};

static const char *const random_conditions[] = {
    "$U.on", "@r > @r", "$U.n < 2", "rtM->Timing.TID[1] == 0", "$B.flag || @r < 1.0",
};

static const char *const random_statements[] = {
    "@1 = @e;",
    "@1 = @e;",
    "@1 = @1 / 2 + @e / 2;",
    "@1 *= 0.5;",
    "if (@1 > 3.0) { @1 = 3.0; } else if (@1 < -3.0) { @1 = -3.0; }",
    "if (@c) { @1 = @e; }",
    "if (@c) { @1 = @e; @2 = @e; } else { @1 = @e; }",
    "if (rtM->Timing.TID[1] == 0) { @s @s @s }",
    "if (@c) { @s @s } else { @s @s }",
    "(void)($U.on && (@1 = @r) > 0);",
    "switch ($U.n) { case 0: @1 = @e; case 1: @2 = @e; break; case 2: break; default: @1 = 1; }",
    "switch ($D.nested.mode) { case 0: $D.nested.mode = $U.n; break; case 3: @1 = @e; }",
    "$D.nested.mode = (int16_T)($U.n & 3);",
    "for (i = 0; i < 4; i++) { $B.v[i] = @r / (i + 1); }",
    "for (i = 0; i <= 2; i += 2) { $Y.y[i] = $B.v[i + 1]; }",
    "for (i = 0; i < $U.n; i++) { $B.wide[2 * i + 1] = @r; }",
    "for (i = 19; i >= 0; i--) { $B.wide[i] = $B.wide[19 - i] / 2 + $U.n; }",
    "for (i = 0; i < 6; i++) { if (i == $U.n) continue; $B.m[i / 3][i % 3] = @r; }",
    "i = 0; do { if ($B.v[i] > @r) break; $B.v[i] = $U.f; } while (++i < 4);",
    "$D.ring[$D.head] = @e; $D.head = (uint8_T)(($D.head + 1) % 5);",
    "memmove(&$D.ring[1], &$D.ring[0], 4 * sizeof(real_T)); $D.ring[0] = @e;",
    "memcpy(&$B.v[0], &$B.wide[6], sizeof(real_T) << 2U);",
    "memset(&$B.wide[4], 0, ($U.n + 1) * sizeof(real_T));",
    "$B.copy = $D.filters[$U.on];",
    "$D.nested.inner = $B.copy;",
    "filter(@e, &@1, &$D.filters[0]);",
    "filter(@e, &@1, &$D.nested.inner);",
    "filter(@e, &@1, $D.chosen);",

    "raise(@e, &@1);",
    "scale($B.wide + 5, $B.v, 4);",
    "scale(&$D.ring[1], $B.v, $U.n & 3);",

    "{ real_T *lastU; if (@c) lastU = &$D.A; else lastU = &$D.B; @1 = *lastU; *lastU = @e; }",
    "{ real_T tmp; tmp = @e; @s @1 = tmp; }",
    "{ real32_T tmp = (real32_T)@e; @1 = tmp; }",
    "{ const real_T pair[2] = { @r, @r }; @1 = pair[$U.on]; }",
    "{ int32_T power; @1 = frexp(@r, &power); $Y.n = (int16_T)power; }",
    "$B.f = (real32_T)@e; $B.flag = @c; $Y.f = $Y.f / 2 + $B.f;",
    "for (i = 0; i < 3; i++) { $B.bytes[i] = (uint8_T)($U.n + i + $B.flag); }",
    "$D.bits.low = $U.n;",
    "$D.bits.high++;",
    "$D.pun.f = (real32_T)@e;",
    "rtmSetT(rtM, rtmGetT(rtM) / 2 + $U.f / 2);",
    "BOTH(@1, @2, @r);",
    "if (@c) { $D.chosen = &$D.filters[$U.n & 1]; }",
    "@1 = counted(@r);",
};

// The last ones join long stretches into one task, so most models do without them.
enum { RANDOM_JOINING_STATEMENTS = 2 };

struct random_writer {
    GRand *random;
    GString *text;
    const char *const *names; // of U, Y, B, D and M
    int statement_kinds;
    bool is_in_step;
    unsigned depth;
};

#define RANDOM_PICK(it, list) (list)[g_rand_int_range((it)->random, 0, G_N_ELEMENTS(list))]

static inline const char *random_place(struct random_writer *it)
{
    int count = G_N_ELEMENTS(random_places) - (it->is_in_step ? 0 : RANDOM_LOCAL_PLACES);

    return random_places[g_rand_int_range(it->random, 0, count)];
}

static inline const char *random_part(struct random_writer *it, char kind)
{
    if (kind == 'r')
        return g_rand_int_range(it->random, 0, 5) < 3 ? random_place(it)
                                                      : RANDOM_PICK(it, random_values);
    if (kind == 's')
        return random_statements[it->depth > 2
                                     ? 0
                                     : g_rand_int_range(it->random, 0, it->statement_kinds)];
    return kind == 'e' ? RANDOM_PICK(it, random_expressions) : RANDOM_PICK(it, random_conditions);
}

static inline void random_expand(struct random_writer *it, const char *pattern)
{
    const char *const letters = "UYBDM", *places[] = {random_place(it), random_place(it)};

    it->depth++;
    for (const char *at = pattern; *at; at++) {
        if (*at == '$')
            g_string_append(it->text, it->names[strchr(letters, *++at) - letters]);
        else if (*at != '@')
            g_string_append_c(it->text, *at);
        else if (g_ascii_isdigit(*++at))
            random_expand(it, places[*at - '1']);
        else
            random_expand(it, random_part(it, *at));
    }
    it->depth--;
}

static inline void random_save(struct random_writer *it, const char *name, const char *pattern)
{
    random_expand(it, pattern);
    scratch_write(formatted("random/%s", name), it->text->str);
    g_string_truncate(it->text, 0);
}

static inline void random_step(struct random_writer *it, unsigned subsystems, unsigned statements)
{
    it->is_in_step = true;
    random_expand(it, "void $M_step(void)\n{\n"
                      "  static real_T kept = 0.25;\n"
                      "  real_T rtb_Sum, rtb_Gain, rtb_Vector[3];\n  int32_T i;\n"
                      "  rtb_Sum = $U.u[0];\n  rtb_Gain = $D.d0;\n"
                      "  for (i = 0; i < 3; i++) rtb_Vector[i] = $U.u[i];\n");
    for (unsigned i = 0; i < statements; i++) {
        if (subsystems && g_rand_int_range(it->random, 0, 4) == 0)
            g_string_append_printf(it->text, "  subsystem%d();\n",
                                   g_rand_int_range(it->random, 0, (int)subsystems));
        else
            random_expand(it, "  @s\n");
        if (i % 4 == 3) // so that most values show in an output
            random_expand(it, "  $Y.y[1] = $Y.y[1] / 2 + (@r + @r + @r) / 8;\n");
    }
    random_expand(it, "  rate_scheduler();\n}\n");
}

// Returns the model's folder.
static inline const char *random_model(guint32 seed, unsigned statements)
{
    static const char *const namings[][5] = {
        {"rtU", "rtY", "rtB", "rtDW", "plant"},
        {"plant_U", "plant_Y", "plant_B", "plant_DW", "plant"}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(NULL);
    int kinds = G_N_ELEMENTS(random_statements) - (seed % 5 ? RANDOM_JOINING_STATEMENTS : 0);
    struct random_writer it = {random, text, namings[seed % 2], kinds, false, 0};
    unsigned subsystems = seed % 3 * 3;

    scratch_write("random/rtwtypes.h", contents_of("sw/apps/pid/rtwtypes.h"));
    random_save(&it, "plant.h", random_header);
    random_save(&it, "plant_data.c", random_shared);
    random_expand(&it, random_prologue);
    for (unsigned i = 0; i < subsystems; i++)
        random_expand(&it,
                      formatted("void subsystem%u(void)\n{\n  int32_T i;\n  @s\n  @s\n}\n", i));
    random_step(&it, subsystems, statements);
    random_save(&it, "plant.c", random_initialize);
    return scratch_path("random");
}

static inline const char *xml_name(const xmlNode *element)
{
    return g_intern_string((const char *)element->properties->children->content);
}

static inline bool are_preds_placed(xmlNode *task, GHashTable *placed)
{
    xmlNode *preds = xmlFirstElementChild(task);

    if (!preds || !xmlStrEqual(preds->name, BAD_CAST "preds"))
        return true;
    for (xmlNode *pred = xmlFirstElementChild(preds); pred; pred = xmlNextElementSibling(pred))
        if (!g_hash_table_contains(placed, xml_name(pred)))
            return false;
    return true;
}

// The tasks of an app.xml on random nodes, in a random order that keeps only their `preds`.
static inline const char *random_allocation(const char *path, guint32 seed, unsigned nodes)
{
    xmlDoc *document = xmlReadFile(path, NULL, 0);
    xmlNode *root = xmlDocGetRootElement(document);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) tasks = g_string_new(NULL);

    cr_assert_not_null(root);
    for (unsigned start = 0; start < xmlChildElementCount(root); start++) {
        const char *chosen = NULL;
        int ready = 0;

        for (xmlNode *task = xmlFirstElementChild(root); task; task = xmlNextElementSibling(task))
            if (!g_hash_table_contains(placed, xml_name(task)) && are_preds_placed(task, placed) &&
                g_rand_int_range(random, 0, ++ready) == 0)
                chosen = xml_name(task);
        g_hash_table_add(placed, (char *)chosen);
        g_string_append_printf(tasks, "<task name='%s' node='%d' start='%u'/>\n", chosen,
                               g_rand_int_range(random, 0, (int)nodes), start);
    }
    xmlFreeDoc(document);
    return allocation(tasks->str);
}

// Under its own schedule, and under a random one on up to six nodes.
static inline void check_random_model(guint32 seed)
{
    const char *run =
        formatted("partition %s --steps 24 --seed %u", random_model(seed, 20 + seed % 4 * 8), seed);
    struct outcome own = goldstep("%s", run);

    cr_assert_eq(own.status, 0, "seed %u: %s", seed, own.messages);
    cr_assert_geq(field_number(own, "speedup"), 1);
    cr_assert_geq(field_number(own, "tasks"), seed % 5 ? 20 : 1);

    const char *tasks = random_allocation(field_text(own, "allocation"), seed, 6 - seed % 6);
    struct outcome given = goldstep("%s --tasks %s", run, tasks);
    cr_assert_eq(given.status, 0, "seed %u, allocated at random: %s", seed, given.messages);
    cr_assert_eq(field_number(given, "checked"), 24 * 7);
}

#endif
