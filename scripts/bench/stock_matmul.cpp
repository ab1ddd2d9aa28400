// The matrix multiplier under a hand-written loop: the peer of `goldstep sim matmul --random
// MxNxK`, with the same operands and the same reference. Prints "CYCLES SECONDS".
//
//     verilator --cc --exe --build -y rtl/common -y rtl/systolic -GRows=16 -GCols=16 -GWidth=8
//         rtl/systolic/matmul.sv $PWD/scripts/bench/stock_matmul.cpp
//     obj_dir/Vmatmul M N K

#include "../../sim/drivers/matmul/random.h"
#include "../../sim/golden/matmul.c" // NOLINT(bugprone-suspicious-include): one file to build
#include "Vmatmul.h"

#include <chrono>
#include <cstdio>
#include <memory>
#include <vector>

// The array is square.
constexpr size_t Side = sizeof(Vmatmul::out_c_o) / sizeof(int64_t);
constexpr size_t LaneBytes = sizeof(Vmatmul::in_a_i) / Side;

struct Tile {
    size_t row = 0, column = 0;

    void advance(size_t n)
    {
        column += Side;
        if (column >= n) {
            column = 0;
            row += Side;
        }
    }
};

static void present(Vmatmul &top, const matmul_operands &in, Tile tile, size_t k)
{
    auto *a = reinterpret_cast<char *>(&top.in_a_i);
    auto *b = reinterpret_cast<char *>(&top.in_b_i);

    for (size_t lane = 0; lane < Side; lane++) {
        size_t i = tile.row + lane, j = tile.column + lane;
        int32_t a_value = i < in.m ? in.a[i * in.k + k] : 0;
        int32_t b_value = j < in.n ? in.b[k * in.n + j] : 0;

        memcpy(a + lane * LaneBytes, &a_value, LaneBytes);
        memcpy(b + lane * LaneBytes, &b_value, LaneBytes);
    }
    top.in_last_i = k == in.k - 1;
}

static bool matches(const Vmatmul &top, const matmul_operands &in, const int64_t *c, size_t i,
                    size_t column)
{
    for (size_t lane = 0; lane < Side; lane++) {
        size_t j = column + lane;
        auto actual = int64_t(uint64_t(top.out_c_o[2 * lane + 1]) << 32 | top.out_c_o[2 * lane]);

        if (actual != (i < in.m && j < in.n ? c[i * in.n + j] : 0))
            return false;
    }
    return !top.out_overflow_o;
}

static void tick(Vmatmul &top)
{
    top.clk_i = 0;
    top.eval();
    top.clk_i = 1;
    top.eval();
}

int main(int argc, char **argv)
{
    if (argc != 4 || atol(argv[1]) < 1 || atol(argv[2]) < 1 || atol(argv[3]) < 1) {
        fprintf(stderr, "usage: %s M N K\n", argv[0]);
        return 2;
    }
    size_t m = atol(argv[1]), n = atol(argv[2]), depth = atol(argv[3]);
    std::vector<int32_t> a(m * depth), b(depth * n);
    std::vector<int64_t> c(m * n);
    auto overflow = std::make_unique<bool[]>(m * n);
    matmul_operands in{m, n, depth, a.data(), b.data()};
    matmul_randomize(&in, 8 * LaneBytes, 1);

    Vmatmul top;
    top.rst_i = 1;
    tick(top);
    top.rst_i = 0;
    top.out_ready_i = 1;

    auto start = std::chrono::steady_clock::now();
    matmul_reference(&in, c.data(), overflow.get());

    Tile sending, receiving;
    size_t k = 0, rows_left = Side, cycles = 0;
    // Every output is a register, so it can be read before the clock falls.
    for (; receiving.row < m; cycles++) {
        top.in_valid_i = sending.row < m;
        if (top.in_valid_i)
            present(top, in, sending, k);
        if (top.in_valid_i && top.in_ready_o && ++k == depth) {
            k = 0;
            sending.advance(n);
        }
        if (top.out_valid_o) {
            if (!matches(top, in, c.data(), receiving.row + --rows_left, receiving.column)) {
                fprintf(stderr, "wrong result in cycle %zu\n", cycles);
                return 1;
            }
            if (!rows_left) {
                rows_left = Side;
                receiving.advance(n);
            }
        }
        tick(top);
    }

    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    top.final();
    printf("%zu %.6f\n", cycles, seconds.count());
}
