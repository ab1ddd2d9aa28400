// The test programs on the RTL, held to the same comments as on the host's model.

#include "threaded_c/model.h"

static void assert_prints_as_stated(const char *path)
{
    struct outcome outcome = assert_passes(goldstep("sim soc %s --mesh 2x2", path));

    cr_assert_str_eq(field_text(outcome, "output"), stated(path, "Prints", "", "\n"), "%s", path);
}

static void assert_faults_as_stated(const char *path)
{
    struct outcome outcome = assert_fails(goldstep("sim soc %s --mesh 2x2", path), "fault", "");

    assert_names_fault(path, field_text(outcome, "failure.message"));
}

Test(threaded_c_mesh, all_of_c_works_in_procedures)
{
    for_programs("language", assert_prints_as_stated);
}

Test(threaded_c_mesh, the_stress_programs_finish)
{
    for_programs("stress", assert_prints_as_stated);
}

Test(threaded_c_mesh, each_fault_is_named_as_on_the_host)
{
    for_programs("fault", assert_faults_as_stated);
}
