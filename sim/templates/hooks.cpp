// Verilator's hooks, passed on to the harness. Compiled once for each Verilator.

#include "prelude.h"

#include <cstdarg>
#include <verilated_syms.h>

namespace goldstep
{

__thread Instance *running;
__thread bool is_at_edge;

Instance::Instance(gs_sim *host, bool may_trace) : host{host}
{
    context.threads(1); // the default starts a worker, which a fork() would lose
    context.traceEverOn(may_trace);
    context.commandArgs(0, static_cast<const char **>(nullptr)); // or $test$plusargs is fatal
    context.randSeed(gs_host_seed(host));
    enter();
}

Instance::~Instance()
{
    running = nullptr;
}

void Instance::enter()
{
    running = this;
    Verilated::threadContextp(&context);
}

// Later Verilators have entBits(), and number the unpacked dimensions from 0.
template <class Variable>
static auto describe(const Variable &variable, gs_storage *found, int)
    -> decltype(variable.entBits(), void())
{
    found->width = variable.entBits();
    found->first_index = variable.udims() == 1 ? variable.low(0) : 0;
}

template <class Variable> static void describe(const Variable &variable, gs_storage *found, long)
{
    found->width = variable.packed().elements();
    found->first_index = variable.udims() == 1 ? variable.low(1) : 0;
}

bool Instance::find(const char *scope, const char *name, gs_storage *found)
{
    const VerilatedScope *holder = context.scopeFind((std::string{"goldstep."} + scope).c_str());
    const VerilatedVar *variable = holder ? holder->varFind(name) : nullptr;

    if (!variable || !variable->entSize())
        return false;
    found->data = variable->datap();
    found->element_size = variable->entSize();
    found->elements = variable->totalSize() / variable->entSize();
    found->is_constant = variable->isParam();
    describe(*variable, found, 0);
    return true;
}

InitialBlocks::InitialBlocks()
{
    gs_host_in_initial_blocks(running->host, true);
}

InitialBlocks::~InitialBlocks()
{
    gs_host_in_initial_blocks(running->host, false);
}

} // namespace goldstep

int goldstep_printf(const char *format, ...)
{
    va_list arguments;
    char *text = nullptr;

    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length >= 0) {
        gs_host_print(goldstep::running->host, text);
        free(text);
    }
    return length;
}

void vl_finish(const char *filename, int linenum, const char * /*hier*/)
{
    gs_host_end(goldstep::running->host, GS_END_FINISH, filename, linenum, "");
}

void vl_stop(const char *filename, int linenum, const char * /*hier*/)
{
    gs_host_end(goldstep::running->host, GS_END_STOP, filename, linenum, "");
}

void vl_fatal(const char *filename, int linenum, const char * /*hier*/, const char *msg)
{
    gs_host_end(goldstep::running->host, GS_END_FATAL, filename ? filename : "", linenum, msg);
}

void vl_warn(const char *filename, int linenum, const char * /*hier*/, const char *msg)
{
    gs_host_end(goldstep::running->host, GS_END_WARNING, filename ? filename : "", linenum, msg);
}
