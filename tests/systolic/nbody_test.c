#include "golden/nbody.h"
#include "systolic/nbody_support.h"

Test(nbody_reference, measures_error_against_the_sizes_of_forces_that_cancel)
{
    struct nbody_body bodies[] = {{1, {0, 0, 0}}, {4, {2, 0, 0}}, {9, {-3, 0, 0}}};
    struct nbody_system system = {3, bodies, .gravity = 1};

    cr_assert_lt(nbody_error(&system, 0, (double[]){0, 0, 0}), 1e-15);
    cr_assert_float_eq(nbody_error(&system, 0, (double[]){0, 0.3, 0.4}), 0.25, 1e-15);
}

// Each is under half of a float32's last place, and together they are a part in 500.
Test(nbody_reference, keeps_many_small_forces_behind_a_large_one)
{
    g_autofree struct nbody_point *bodies = g_new(struct nbody_point, NBODY_MAX_BODIES);
    struct nbody_scaled system = {NBODY_MAX_BODIES, bodies, .gravity = 1};

    for (size_t i = 0; i < system.count; i++)
        bodies[i] = (struct nbody_point){{i > 0}, .mass = i == 1 ? 1 : 0x1p-25F, .weight = 1};

    struct nbody_force force = nbody_reference(&system, 0);
    cr_assert_float_eq(ldexp(force.value[0], nbody_exponent(force.scale[0])), 1 + 0x1p-9, 1e-7);
}

Test(nbody, passes_its_built_in_input_with_stalls)
{
    struct outcome outcome = assert_passes(goldstep("sim " SMALL_NBODY));

    cr_assert_gt(json_array_size(field(outcome, "forces")), 2);
    cr_assert_lt(field_number(outcome, "worst_error"), 1e-6);
}

Test(nbody, finds_columns_by_name)
{
    const char *const tables[] = {
        "5,0,0,0\n25,3,0,-4\n",
        "a b c d\n5 0 0 0\n25 3 0 -4\n",
        "z,y,x,mass\n0,0,0,5\n-4,0,3,25\n",
        "Name;X (m);Y (m);Z (m);Mass (kg)\nSun;0;0;0;5\nHalley's comet;3;0;-4;25\n",
        "vx,pos_x,pos_y,pos_z,x_vel,m,name\n1,0,0,0,1,5,Sun\n1,3,0,-4,1,25,Eros\n",
        "name,x,y,z,mass\nname,km,km,km,kg\nSun,0,0,0,5\nEros,3,0,-4,25\n",
        "id,kind,mass,mass_err,x,y,z,note\n10,star,5,NaN,0,0,0,\n433,rock,25,,3,0,-4,near\n",
        "# label x y z mass\nSun 0 0 0 5\nEros 3 0 -4 25\n",
        "# Columns: x [m] y [m] z [m] mass\n0 0 0 5\n3 0 -4 25\n",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        struct outcome outcome = run_bodies(tables[i], "--gravity 2");

        assert_force(outcome, 0, 0, 6);
        assert_force(outcome, 0, 1, 0);
        assert_force(outcome, 1, 2, 8);
    }
}

Test(nbody, keeps_the_digits_of_a_moon_far_from_the_origin)
{
    struct outcome outcome = run_bodies("1.989e30,0,0,0\n1.303e22,0,5.906e12,0\n"
                                        "1.586e21,0,5906019591000,0\n",
                                        "--gravity 6.6743e-11");
    double pull = 1.303e22 / pow(19591000, 2) + 1.989e30 / pow(5906019591000, 2);

    assert_force(outcome, 2, 1, -6.6743e-11 * 1.586e21 * pull);
}

Test(nbody, takes_masses_of_any_size)
{
    struct outcome outcome = run_bodies("1e40,0,0,0\n1e-15,1e20,0,0\n0,1,1,1\n", "");

    assert_force(outcome, 0, 0, 1e-15);
    assert_force(outcome, 1, 0, -1e-15);
    assert_force(outcome, 2, 0, 0);
    assert_force(run_bodies("7,1,2,3\n", ""), 0, 0, 0);
}

Test(nbody, takes_coincident_bodies_only_with_softening)
{
    const char *table = "1,0,0,0\n125,3,0,0\n2,0,0,-0.0\n";

    assert_force(run_bodies(table, "--softening 4"), 0, 0, 3);
    assert_force(run_bodies(table, "--softening 1e-40"), 2, 0, 250.0 / 9);
    assert_refused(run_bodies(table, ""), "bodies.csv:3: column 2: bodies 1 and 3 are coincident");
}

Test(nbody, says_so_when_it_cannot_hold_the_bound)
{
    const char *path = scratch_path("forces.csv");

    assert_refused(
        run_bodies("1,1e16,0,0\n1,0,0,0\n1,0.7,0,0\n", formatted("--save %s", path)),
        "bodies.csv:2: column 2: the force on this body cannot be found to within 1e-05");
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
    assert_refused(run_bodies("1,1,0,0\n1,0,0,0\n1,1e-30,0,0\n", ""), "too close");
    assert_refused(run_bodies("1e200,0,0,0\n1e200,1,0,0\n", ""), "overflows");
    assert_refused(run_bodies("1e-200,0,0,0\n1e-200,1,0,0\n", ""), "too small");
}

Test(nbody, takes_a_pair_in_every_cell_on_every_cycle)
{
    enum { CELLS = 2, BODIES = 300, PASSES = BODIES / CELLS };
    g_autoptr(GString) table = g_string_new(NULL);

    for (int i = 0; i < BODIES; i++)
        g_string_append_printf(table, "%d,%d,%d,%d\n", 1 + i % 7, i, i * i % 101, i % 13);
    cr_assert_eq(field_number(assert_passes(run_bodies(table->str, "")), "cycles"),
                 PASSES * BODIES + 3 * CELLS + 89);
}

Test(nbody, refuses_tables_that_are_not_bodies)
{
    g_autoptr(GString) crowd = g_string_new(NULL);

    assert_refused(run_bodies("1,2,3\n", ""), "none of the 3 columns is headed mass");
    assert_refused(run_bodies("x,y,z,w\n1,2,3,4\n", ""), "none of the 4 columns is headed mass");
    assert_refused(run_bodies("m,x,y,z,X\n1,2,3,4,5\n", ""), "the heading 'X' leaves it unclear");
    assert_refused(run_bodies("1,0,0,0\n-1,1,0,0\n", ""), "bodies.csv:2: column 1: the mass -1");
    assert_refused(run_bodies("1,0,0,0\n", "--softening -1"), "--softening takes a number");
    for (int i = 0; i <= NBODY_MAX_BODIES; i++)
        g_string_append_printf(crowd, "1,%d,0,0\n", i);
    assert_refused(run_bodies(crowd->str, ""), "65537 bodies are past the limit of 65536");
}
