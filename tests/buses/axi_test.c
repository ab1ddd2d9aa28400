#include "buses/bench.h"

#define BYTES "good/bytes*"
#define RAM "good/memory_passes*"

static struct outcome run_loop(const char *options)
{
    return run_bench("axi_loop", "axi_driver", options);
}

Test(axi, both_roles_agree)
{
    assert_passes(run_loop("--test 'good/*' --seeds 2"));
}

Test(axi, memory_keeps_its_timing)
{
    assert_passes(run_loop("--test 'unstalled/*' --stall 0"));
}

Test(axi, memory_catches_a_faulty_manager)
{
    static const struct planted faults[] = {
        {"arvalid falls", "protocol", "m_arvalid fell before m_arready", NULL},
        {"araddr changes", "protocol", "m_araddr changed from", NULL},
        {"wdata changes", "protocol", "m_wdata changed from", NULL},
        {"arvalid waits", "hang", "s_arready", NULL},
        {"w waits for aw", "hang", "m_wvalid, which must not wait for m_wready or m_awready", NULL},
        {"aw waits for w", "hang", "m_awvalid, which must not wait", NULL},
        {"reserved burst", "protocol", "reserved type", NULL},
        {"too wide", "protocol", "wider than the data bus", NULL},
        {"crosses 4 KiB", "protocol", "at 0xff0, with 128 beats of 4 bytes, crosses", NULL},
        {"long fixed", "protocol", "at most 16 beats", NULL},
        {"long wrap", "protocol", "2, 4, 8 or 16 beats", NULL},
        {"unaligned wrap", "protocol", "must be aligned", NULL},
        {"long exclusive", "protocol", "is exclusive", NULL},
        {"reserved cache", "protocol", "reserved memory type", NULL},
        {"wlast early", "protocol", "m_wlast is 1 on beat 1 of 128", NULL},
        {"wlast missing", "protocol", "m_wlast is 0 on beat 128 of 128", NULL},
        {"all strobes", "protocol", "outside the 4-byte beat at 0xe01", NULL},
        {"no strobes", "mismatch", "byte at 0xe01 was never written", NULL},
        {"stray read", "fault", "at 0x100e01, none of which was ever written", NULL},
        {"rready stuck", "hang", "and for m_rready", NULL},
        {"", "fault", "wrote to 0x8, which is mapped as constant", "bad/write_to_constant"},
        {"", "mismatch", "byte at 0x1001 was never written", "bad/expect_unwritten"},
    };

    assert_caught("axi_loop", "axi_driver", BYTES, faults, G_N_ELEMENTS(faults));
}

Test(axi, manager_catches_a_faulty_subordinate)
{
    static const struct planted faults[] = {
        {"rvalid falls", "protocol", "s_rvalid fell before s_rready", NULL},
        {"rdata changes", "protocol", "s_rdata changed from", NULL},
        {"bresp changes", "protocol", "s_bresp changed from 0 to 2", NULL},
        {"rvalid waits", "hang", "s_rvalid, which must not wait for s_rready", NULL},
        {"rlast early", "protocol", "s_rlast is 1 on beat 1 of 128", NULL},
        {"rlast missing", "protocol", "s_rlast is 0 on beat 128 of 128", NULL},
        {"wrong rid", "protocol", "s_rid is 1, and no outstanding read", NULL},
        {"wrong bid", "protocol", "s_bid is 1, and no outstanding write", NULL},
        {"bvalid early", "protocol", "s_bvalid rose before the last beat", NULL},
        {"stray rvalid", "protocol", "s_rvalid is high with no read outstanding", NULL},
        {"exokay", "protocol", "s_bresp is EXOKAY", NULL},
        {"wrong rdata", "mismatch", "s read 0x020102 at 0xe01, expected 0x020100", NULL},
        {"read error", "mismatch", "with SLVERR, expected OKAY", NULL},
        {"hides errors", "mismatch", "with OKAY, expected SLVERR", "good/ranges*"},
        {"wrap as incr", "mismatch", "had added WRAP bursts", RAM},
        {"fixed as incr", "mismatch", "had added FIXED bursts", RAM},
    };

    assert_caught("axi_loop", "axi_driver", BYTES, faults, G_N_ELEMENTS(faults));
}

Test(axi, impossible_accesses_are_refused)
{
    static const struct planted mistakes[] = {
        {"", NULL, "too few address bits", "bad/address_too_high"},
        {"", NULL, "0x100000000 does not fit the 32 bits", "bad/word_too_wide"},
        {"", NULL, "addresses count bytes", "bad/word_unaligned"},
        {"", NULL, "too few bits for that ID", "bad/id_too_high"},
        {"", NULL, "2, 4, 8 or 16 aligned beats", "bad/wrap_of_three"},
        {"", NULL, "try 's'", "bad/wrong_side"},
    };

    assert_caught("axi_loop", "axi_driver", NULL, mistakes, G_N_ELEMENTS(mistakes));
}
