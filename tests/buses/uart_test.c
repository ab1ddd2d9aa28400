#include "buses/bench.h"

Test(uart, bytes_pass_in_every_format)
{
    assert_passes(run_bench("uart_wire", "uart_driver", "--test 'good/*'"));
}

Test(uart, faults_are_caught)
{
    static const struct planted faults[] = {
        {"glitch", "protocol", "uart_tx changed 1 cycles into a frame", NULL},
        {"late rise", "protocol", "uart_tx changed 18 cycles into a frame", NULL},
        {"stuck low", "hang", "a byte on uart_tx", NULL},
        {"", "protocol", "not between two bits of 16 cycles", "bad/slow"},
        {"", "protocol", "not between two bits of 16 cycles", "bad/fast"},
        {"", "protocol", "has a low stop bit", "bad/one_stop_bit"},
        {"", "protocol", "the frame of 0x61 on uart_tx has the wrong parity", "bad/parity"},
        {"", "protocol", "the frame of 0x61 on uart_tx has a low stop bit", "bad/framing"},
        {"", "mismatch", "byte 1 on uart_tx is 0x62, expected 0x63", "bad/wrong_byte"},
        {"", "mismatch", "byte 1 on uart_tx was neither expected", "bad/surplus"},
        {"", "mismatch", "byte 0 on uart_tx was neither expected", "bad/surplus_under_way"},
        {"", NULL, "cycles a bit", "bad/no_rate"},
    };

    assert_caught("uart_wire", "uart_driver", "good/plain", faults, G_N_ELEMENTS(faults));
}
