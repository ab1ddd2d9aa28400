#include "support/command.h"

#include "builder/design.h"

// The choice among one-bit inputs with these names, as "clocks / resets".
static const char *choice_among(const char *names)
{
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    g_autoptr(GPtrArray) none = words_new();
    g_autoptr(GArray) scalar = g_array_new(FALSE, FALSE, sizeof(struct range));
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(struct port));
    g_autoptr(GArray) clocks = g_array_new(FALSE, FALSE, sizeof(struct clock));
    g_autoptr(GArray) resets = g_array_new(FALSE, FALSE, sizeof(struct reset));
    design it = {.ports = ports, .clocks = clocks, .resets = resets};
    GString *choice = g_string_new(NULL);

    for (char **name = split; *name; name++)
        g_array_append_val(ports, ((struct port){.name = *name, .dimensions = scalar}));
    cr_assert(design_choose_clocks(&it, none, none, NULL));
    for (guint i = 0; i < clocks->len; i++)
        g_string_append_printf(choice, "%s ", split[g_array_index(clocks, struct clock, i).port]);
    g_string_append_c(choice, '/');
    for (guint i = 0; i < resets->len; i++) {
        struct reset reset = g_array_index(resets, struct reset, i);
        g_string_append_printf(choice, " %s%s", reset.is_active_low ? "!" : "", split[reset.port]);
    }
    return kept(g_string_free(choice, FALSE));
}

Test(clock_names, are_told_from_their_look_alikes)
{
    static const char *const cases[][2] = {
        {"clk rst", "clk / rst"},
        {"clk_i rst_ni", "clk_i / !rst_ni"},
        {"i_clock i_reset_n", "i_clock / !i_reset_n"},
        {"ACLK ARESETn", "ACLK / !ARESETn"},
        {"PCLK PRESETn preset", "PCLK / !PRESETn"},
        {"sysClk nReset", "sysClk / !nReset"},
        {"wb_clk_i wb_rst_i", "wb_clk_i / wb_rst_i"},
        {"wclk wrst_n rclk rrst_n", "wclk rclk / !wrst_n !rrst_n"},
        {"clk_a rst_a clk_b rst_b", "clk_a clk_b / rst_a rst_b"},
        {"clk rst_b", "clk / !rst_b"},
        {"clk clk_en sclk spi_clk block first burst reset_value", "clk /"},
        {"clk reset soft_reset", "clk / reset"},
        {"s_axi_aclk s_axi_aresetn", "s_axi_aclk / !s_axi_aresetn"},
        {"clka rsta clkb rstb clken", "clka clkb / rsta rstb"},
        {"clkin CLK100MHZ rstb", "clkin CLK100MHZ / !rstb"},
        {"clk rst_sync_n", "clk / !rst_sync_n"},
        {"clk rst_n sync_reset reset_sync", "clk / !rst_n"},
        {"a b", "/"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        cr_expect_str_eq(choice_among(cases[i][0]), cases[i][1], "%s gave %s", cases[i][0],
                         choice_among(cases[i][0]));
}
