#include "buses/bench.h"

Test(axis, packets_survive_a_change_of_width)
{
    assert_passes(run_bench("axis_halver", "axis_driver", "--test 'good/*' --seeds 2"));
}

Test(axis, faults_are_caught)
{
    static const struct planted faults[] = {
        {"tvalid falls", "protocol", "m_axis_tvalid fell before m_axis_tready", NULL},
        {"tvalid waits", "hang", "m_axis_tvalid, which must not wait for m_axis_tready", NULL},
        {"tuser changes", "protocol", "m_axis_tuser changed from 2 to 3", NULL},
        {"strb not kept", "protocol", "m_axis_tstrb is high and m_axis_tkeep low", NULL},
        {"keeps all", "mismatch", "packet 0 on m_axis ends after 28 bytes, expected 26", NULL},
        {"no data bytes", "mismatch", "ends after 0 bytes, expected 26", NULL},
        {"tlast early", "mismatch", "ends after 2 bytes, expected 26", NULL},
        {"tlast missing", "mismatch", "goes on after 28 bytes", NULL},
        {"tlast missing", "hang", "m_axis_tlast", "good/packets_run*"},
        {"wrong tdata", "mismatch", "byte 1 of packet 0 on m_axis is 0x63, expected 0x62", NULL},
        {"wrong tid", "mismatch", "m_axis_tid is 9 in packet 0, expected 1", NULL},
        {"wrong tdest", "mismatch", "m_axis_tdest is 10", NULL},
        {"wrong tuser", "mismatch", "m_axis_tuser is 10", NULL},
        {"", "mismatch", "m_axis began packet 1, which nobody expects", "bad/surplus"},
        {"", NULL, "16 does not fit the 4 bits of s_axis_tid", "bad/id_too_high"},
    };

    assert_caught("axis_halver", "axis_driver", "good/packets_of_every_size", faults,
                  G_N_ELEMENTS(faults));
}
