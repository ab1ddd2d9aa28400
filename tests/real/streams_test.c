#include "support/command.h"

#define RUN                                                                                     \
    "run tests/real/fixtures/loose_ports.sv --golden tests/real/fixtures/loose_ports_golden.c " \
    "--cycles 2000 "

static void assert_checks_payload(const char *stream, const char *output)
{
    assert_passes(goldstep(RUN "--stream %s", stream));

    struct outcome faulty = goldstep(RUN "--stream %s --set fault=1", stream);
    assert_fails(faulty, "mismatch", output);
    cr_assert_str_eq(field_text(faulty, "failure.signal"), output);
}

Test(loose_ports, a_port_named_as_its_prefix_is_payload)
{
    assert_checks_payload("din:dout", "dout");
}

Test(loose_ports, ports_without_the_prefix_can_be_named)
{
    assert_checks_payload("in+a+b:out+sum", "sum");
}

Test(loose_ports, names_narrow_a_group_that_has_no_prefix)
{
    assert_checks_payload("+data_i:+data_o", "data_o");
}

Test(loose_ports, a_stream_that_finds_no_payload_does_not_pass)
{
    assert_refused(goldstep(RUN "--stream in:out+sum --set fault=1"), "as in 'in+a+b+din+data_i'");
    assert_refused(goldstep(RUN "--stream in+a+b:out"), "as in 'out+sum+dout+data_o'");
}

Test(loose_ports, a_stream_can_be_said_to_have_no_payload)
{
    assert_passes(goldstep(RUN "--stream in+:out+"));
}

Test(loose_ports, a_misspelt_port_is_refused)
{
    assert_refused(goldstep(RUN "--stream in+a+c:out+sum"), "has no port 'c'");
}

Test(loose_ports, inputs_outside_the_stream_are_listed)
{
    struct outcome outcome = assert_passes(goldstep(RUN "--stream din:dout --set a=1"));

    assert_contains(outcome.messages, "held at 0, unless --set says otherwise: fault b data_i\n");
}
