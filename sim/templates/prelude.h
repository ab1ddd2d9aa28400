// The C++ between a Verilated class and the seam in goldstep/model.h. It is precompiled, and comes
// first in every C++ file, Verilator's runtime included.

#ifndef GOLDSTEP_PRELUDE_H
#define GOLDSTEP_PRELUDE_H

#define VL_TIME_CONTEXT
#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_WARN
#define VL_PRINTF goldstep_printf
int goldstep_printf(const char *format, ...);

#include <goldstep/model.h>
#include <typeinfo>
#include <verilated.h>

// Verilator extends a sign by masking, and does so twice for each factor of a signed product. A
// pair of shifts compiles to one instruction, and a product's low bits do not depend on the signs.
#define VL_EXTENDS_II(to, from, value)                                                     \
    static_cast<IData>(static_cast<int32_t>(static_cast<IData>(value) << (32 - (from))) >> \
                       (32 - (from)))
#define VL_EXTENDS_QQ(to, from, value)                                                     \
    static_cast<QData>(static_cast<int64_t>(static_cast<QData>(value) << (64 - (from))) >> \
                       (64 - (from)))
#define VL_EXTENDS_QI VL_EXTENDS_QQ
#define VL_MULS_III(width, a, b) (static_cast<IData>(a) * static_cast<IData>(b))
#define VL_MULS_QQQ(width, a, b) (static_cast<QData>(a) * static_cast<QData>(b))

namespace goldstep
{

struct Instance {
    gs_sim *const host;
    VerilatedContext context;

    Instance(gs_sim *host, bool may_trace);
    ~Instance();
    void enter();
    bool find(const char *scope, const char *name, gs_storage *found);
};

// Verilator's hooks take no context, so this says whose they are.
extern __thread Instance *running;

// While only the clocks have changed. Where they feed no logic, the builder has the model read this
// and skip the logic that hangs on its inputs, which Verilator 5.006 would evaluate again.
extern __thread bool is_at_edge;

// The builder redirects Verilator's calls for initial state, initial blocks and $readmem to these.

template <class... Salt>
QData initial_Q(const char *module, const char *variable, int width, Salt...)
{
    return gs_host_initial_bits(running->host, module, variable) & VL_MASK_Q(width);
}

template <class... Salt>
IData initial_I(const char *module, const char *variable, int width, Salt...)
{
    return static_cast<IData>(initial_Q(module, variable, width));
}

template <class Wide, class... Salt>
Wide &initial_W(const char *module, const char *variable, int width, Wide &words, Salt...)
{
    for (int done = 0; done < width; done += 32)
        words[done / 32] = initial_I(module, variable, std::min(width - done, 32));
    return words;
}

struct InitialBlocks {
    InitialBlocks();
    ~InitialBlocks();
};

template <class... Rest>
void read_memory(bool hex, int width, QData depth, int lowest, const std::string &name,
                 Rest &&...rest)
{
    VL_READMEM_N(hex, width, depth, lowest, gs_host_memory_file(running->host, name.c_str()),
                 rest...);
}

// Copies between the model's ports and the C structs. Inputs are cut to their width, because
// Verilator trusts that they are; signed outputs get their sign extended.

template <int Width, class Member>
constexpr bool is_array_port = std::rank<Member>::value > (Width > 64);

template <int Width, class Port, class Member> inline void put(Port &port, const Member &member)
{
    if constexpr (is_array_port<Width, Member>) {
        for (std::size_t i = 0; i < std::size(member); i++)
            put<Width>(port[i], member[i]);
    } else if constexpr (Width > 64) {
        std::memcpy(&port[0], member, sizeof member);
        port[(Width - 1) / 32] &= VL_MASK_I(Width);
    } else {
        port = static_cast<Port>(member) & VL_MASK_Q(Width);
    }
}

template <int Width, class Port, class Member> inline void get(const Port &port, Member &member)
{
    if constexpr (is_array_port<Width, Member>) {
        for (std::size_t i = 0; i < std::size(member); i++)
            get<Width>(port[i], member[i]);
    } else if constexpr (Width > 64) {
        std::memcpy(member, &port[0], sizeof member);
    } else {
        constexpr int spare = std::is_signed<Member>::value ? 64 - Width : 0;
        member = static_cast<Member>(static_cast<int64_t>(QData{port} << spare) >> spare);
    }
}

struct NoWave {
    static constexpr bool is_real = false;
};

// Implements gs_engine for one model. Ports moves its signals; Wave is NoWave or an FST writer.
template <class Model, class Ports, class Wave> struct Engine final : Instance {
    Model model{&context, ""};
    decltype(*model.rootp) root = *model.rootp;
    Wave wave;
    uint64_t ticks_per_ps = 1;

    Engine(gs_sim *host, bool may_trace) : Instance{host, may_trace}
    {
        for (int precision = context.timeprecision(); precision < -12; precision++)
            ticks_per_ps *= 10;
        gs_host_time_scale(host, ticks_per_ps);
        if constexpr (Wave::is_real)
            if (may_trace)
                model.trace(&wave, 99);
        running = nullptr; // so that the first evaluation is a full one
    }

    // An instant is dumped as time leaves it, since it may be evaluated more than once.
    void move_to(uint64_t time_ps)
    {
        uint64_t ticks = time_ps * ticks_per_ps;

        if constexpr (Wave::is_real) {
            if (wave.isOpen() && ticks != context.time())
                wave.dump(context.time());
            Ports::annotate(root, gs_host_annotations(host));
        }
        context.time(ticks);
    }

    void evaluate(bool is_edge)
    {
        is_at_edge = is_edge;
        if (VL_UNLIKELY(running != this)) {
            enter();
            model.eval();
        } else if constexpr (Wave::is_real) {
            model.eval();
        } else {
            Ports::evaluate(model, root);
        }
    }

    static Engine &from(void *instance)
    {
        return *static_cast<Engine *>(instance);
    }

    static void *open(gs_sim *host, bool may_trace)
    {
        return new Engine{host, may_trace};
    }

    static void settle(void *instance, uint64_t time_ps, uint32_t clocks, const void *in, void *out)
    {
        Engine &it = from(instance);

        it.move_to(time_ps);
        Ports::put_inputs(it.root, *static_cast<const typename Ports::In *>(in));
        Ports::put_clocks(it.root, clocks);
        it.evaluate(false);
        Ports::get_outputs(it.root, *static_cast<typename Ports::Out *>(out));
    }

    static void edge(void *instance, uint64_t time_ps, uint32_t clocks)
    {
        Engine &it = from(instance);

        it.move_to(time_ps);
        if (Ports::put_clocks(it.root, clocks))
            it.evaluate(true);
    }

    static bool trace(void *instance, const char *path, uint64_t end_ps)
    {
        if constexpr (Wave::is_real) {
            Engine &it = from(instance);

            if (path) {
                it.wave.open(path);
                return it.wave.isOpen();
            }
            it.wave.dump(it.context.time());
            it.wave.dump(end_ps * it.ticks_per_ps);
            it.wave.close();
        }
        return Wave::is_real;
    }

    static bool find(void *instance, const char *scope, const char *name, gs_storage *found)
    {
        return from(instance).Instance::find(scope, name, found);
    }

    static void *state(void *instance, size_t *size)
    {
        *size = sizeof *from(instance).root.vlSymsp;
        return from(instance).root.vlSymsp;
    }

    static void write_coverage(void *instance, const char *path)
    {
        Ports::write_coverage(from(instance).context, path);
    }

    static void finish(void *instance)
    {
        from(instance).enter();
        from(instance).model.final();
    }

    static void close(void *instance)
    {
        from(instance).enter();
        delete &from(instance);
    }

    static constexpr gs_engine seam{open,  settle,         edge,   trace, find,
                                    state, write_coverage, finish, close};
};

} // namespace goldstep

#endif
