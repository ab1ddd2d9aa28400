#include "buses/bench.h"

Test(bus_designs, bridges_join_different_buses)
{
    assert_passes(run_bench("bridges", "bridges_driver", "--test 'good/*' --seeds 10"));
    assert_refused(run_bench("bridges", "bridges_driver", "--test 'bad/*'"), "only whole words");
}

Test(bus_designs, lanes_share_a_memory_at_a_beat_a_cycle)
{
    struct outcome unstalled = assert_passes(run_bench("axi_reader", "reader_driver", "--stall 0"));

    // The latency, the beats, and the cycle on which `done` is seen.
    cr_assert_eq(field_number(unstalled, "cycles"), 64 + 64 * 16 + 1);
    assert_passes(run_bench("axi_reader", "reader_driver", "--seeds 3"));
}

Test(bus_designs, axi_has_up_to_1024_bits)
{
    assert_passes(run_bench("axi_loop", "axi_driver", "-G Width=1024 --test 'good/*' --seeds 3"));
}
