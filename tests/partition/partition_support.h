// Small models for the partitioner's tests, written into the scratch folder.

#ifndef PARTITION_SUPPORT_H
#define PARTITION_SUPPORT_H

#include "support/command.h"

// Writes model/m.c, whose line 1 is the first of `code`, and returns the folder.
static inline const char *small_model(const char *code)
{
    scratch_write("model/m.h",
                  "typedef unsigned char boolean_T;\n"
                  "typedef struct { double u; float gain; short n[2]; boolean_T on; } U;\n"
                  "typedef struct { double y, z; int count; } Y;\n"
                  "extern U rtU;\n"
                  "extern Y rtY;\n");
    scratch_write("model/m_data.c", "#include \"m.h\"\nU rtU;\nY rtY;\n");
    scratch_write("model/m.c", formatted("#include \"m.h\"\n#line 1\n%s", code));
    return scratch_path("model");
}

// f feeds g and h, and k needs g. The delay carries h's result to f in the next step.
static inline const char *four_tasks(void)
{
    return small_model("static double a, b, delay;\n"
                       "void f(void) { a = rtU.u * rtU.gain + delay; }\n"
                       "void g(void) { b = a / 4; rtY.count += rtU.n[1] - rtU.n[0]; }\n"
                       "void h(void) { rtY.y = a; delay = rtU.on ? a : 0; }\n"
                       "void k(void) { rtY.z = b + 1; }\n"
                       "void m_step(void) { f(); g(); h(); k(); }\n"
                       "void m_initialize(void) { delay = 100; }\n");
}

static inline const char *allocation(const char *tasks)
{
    return scratch_write("app.xml", formatted("<tasks>\n%s</tasks>\n", tasks));
}

#endif
