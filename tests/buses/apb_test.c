#include "buses/bench.h"

Test(apb, both_roles_agree)
{
    assert_passes(run_bench("apb_loop", "apb_driver", "--seeds 2"));
    assert_passes(run_bench("apb_loop", "apb_driver", "--stall 0"));
}

Test(apb, faults_are_caught)
{
    static const struct planted faults[] = {
        {"no setup", "protocol", "m_penable is high in what must be a setup cycle", NULL},
        {"no access", "protocol", "m_penable is low after the setup cycle", NULL},
        {"penable stays", "protocol", "m_penable is high in what must be a setup cycle", NULL},
        {"psel falls", "protocol", "m_psel fell before", NULL},
        {"paddr changes", "protocol", "m_paddr changed from", NULL},
        {"pprot changes", "protocol", "m_pprot changed from 0 to 1", NULL},
        {"pwdata changes", "protocol", "m_pwdata changed from", NULL},
        {"read strobes", "protocol", "m_pstrb is not 0 in a read", NULL},
        {"all strobes", "mismatch", "s read", NULL},
        {"never ready", "hang", "s_pready", NULL},
        {"always error", "mismatch", "at 0x10 with an error, expected OKAY", NULL},
        {"hides errors", "mismatch", "with OKAY, expected an error", NULL},
    };

    assert_caught("apb_loop", "apb_driver", "good/loop", faults, G_N_ELEMENTS(faults));
}

Test(apb, ignoring_the_strobes_waives_their_rule)
{
    assert_passes(run_faulty("apb_loop", "apb_driver", "--ignore m_pstrb", "read strobes"));
}
