#include "systolic/grid_support.h"

static struct outcome filter(const char *taps, const char *signal)
{
    return goldstep("sim " SMALL_FIR " %s %s", table("taps", taps), table("signal", signal));
}

static double windowed_sinc(int row, int k)
{
    return (0.54 - 0.46 * cos(M_PI * k / 5)) * sin(0.6 * (k - 5.5)) / (M_PI * (k - 5.5)) + row;
}

static double chirp(int n, int column)
{
    return 1e-3 * sin(0.01 * n * n) + column;
}

Test(fir, passes_its_built_in_input_with_stalls)
{
    assert_passes(goldstep("sim " SMALL_FIR " --seeds 3"));
}

Test(fir, takes_more_taps_than_cells_in_a_row_or_a_column)
{
    const char *y = "[1,-2,3,-4,5,-6,17,-20,30]";

    assert_json(assert_passes(filter("1,-2,3,-4,5,-6,7\n", "1\n0\n0\n0\n0\n0\n10\n0\n0\n")), "y",
                y);
    assert_json(assert_passes(filter("1\n-2\n3\n-4\n5\n-6\n7\n", "1 0 0 0 0 0 10 0 0\n")), "y", y);
    assert_json(assert_passes(filter("1,-2,3,-4,5,-6,7\n", "2\n")), "y", "[2]");
}

Test(fir, takes_a_sample_a_cycle)
{
    enum { TAPS = 3, SAMPLES = 500 };
    const char *signal = tabulated("signal", SAMPLES, 1, chirp);

    cr_assert_eq(cycles_of(goldstep("sim " SMALL_FIR " %s %s", table("taps", "1,2,3\n"), signal)),
                 SAMPLES + 2 * TAPS + 4);
    cr_assert_eq(cycles_of(goldstep("sim " SMALL_FIR " %s %s", table("taps", "1,2,3,4\n"), signal)),
                 2 * SAMPLES + 2 * TAPS + 4);
}

Test(fir, filters_reals_within_the_bound_that_it_reports)
{
    enum { TAPS = 11, SAMPLES = 100 };
    struct outcome outcome =
        assert_passes(goldstep("sim " SMALL_FIR " %s %s", tabulated("taps", 1, TAPS, windowed_sinc),
                               tabulated("signal", SAMPLES, 1, chirp)));
    double bound = field_number(outcome, "error_bound");

    cr_assert(bound > 0 && bound < 1e-11);
    for (int n = 0; n < SAMPLES; n++) {
        double sum = 0;

        for (int k = 0; k < TAPS && k <= n; k++)
            sum += windowed_sinc(0, k) * chirp(n - k, 0);
        cr_assert_float_eq(field_number(outcome, formatted("y.%d", n)), sum, bound);
    }
}

Test(fir, keeps_the_detail_of_a_signal_on_a_large_offset)
{
    const double x[] = {1000000000.01, 1000000000.02, 1000000000.04, 999999999.99};
    struct outcome outcome = assert_passes(
        filter("0.1,0.2,-0.3\n", "1000000000.01\n1000000000.02\n1000000000.04\n999999999.99\n"));

    for (int n = 0; n < 4; n++)
        cr_assert_float_eq(field_number(outcome, formatted("y.%d", n)),
                           0.1 * x[n] + (n > 0 ? 0.2 * x[n - 1] : 0) - (n > 1 ? 0.3 * x[n - 2] : 0),
                           1e-6);
}

Test(fir, reports_only_a_result_that_overflows)
{
    const char *signal = MIN32 "," MIN32 "," MIN32 "\n";

    assert_refused(filter(MIN32 "," MIN32 "\n", signal), "value 2 of the result overflows 64 bits");
    assert_refused(filter("1.5e300\n", "1,1.5e10\n"), "value 2 of the result overflows a double");

    // The first two products of the last sum overflow, and the third brings it back.
    assert_json(
        assert_passes(filter(MIN32 "," MIN32 "," MIN32 "\n", MAX32 "," MIN32 "," MIN32 "\n")), "y",
        "[-4611686016279904256,2147483648,4611686020574871552]");
}

Test(fir, refuses_what_it_cannot_filter_faithfully)
{
    g_autofree char *ones = g_strnfill(2 * 65537, '\n');

    for (char *at = ones; *at; at += 2)
        *at = '1';
    assert_refused(filter(ones, "1\n"), "taps.csv: the matrix is larger than the limit of 65536");
    assert_refused(filter("1,2\n3,4\n", "1\n"), "not one row or one column");
    assert_refused(filter("1\n", "1\n4294967296\n"), "signal.csv:2");
    assert_refused(
        goldstep("sim fir -G Width=8 %s %s", table("taps", "0.1,0.7\n"), table("signal", "1\n")),
        "Raise -G Width");
    assert_refused(goldstep("sim fir --taps t.csv"), "--taps needs --signal");
}
