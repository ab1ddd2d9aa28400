#ifndef TESTS_CORE_SUPPORT_H
#define TESTS_CORE_SUPPORT_H

#include "support/command.h"

// The core's modules are looked for in `folder` first.
static inline struct outcome random_programs(const char *folder, const char *options)
{
    const char *top = formatted("%s/core.sv", folder);

    return goldstep("run rtl/core/core_pkg.sv %s --top core -I %s -I rtl/core --cflags -Isim "
                    "tests/core/fixtures/random_driver.c sim/drivers/soc/lockstep.c "
                    "sim/golden/soc.c sim/golden/soc_csrs.c %s",
                    g_file_test(top, G_FILE_TEST_EXISTS) ? top : "rtl/core/core.sv", folder,
                    options);
}

#endif
