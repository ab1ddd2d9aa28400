// The model's options, its consoles, and the ways in which a run stops. earth.h describes them.

#include "machine.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// So that a program that allocates until it fails spares the host.
enum { MOST_HEAP_BYTES = 1 << 30 };
enum { SIGNAL_STACK_BYTES = 1 << 16 };

EARTH_DECLARE_PROCEDURE(MAIN);

struct machine *earth_machine;

void earth_stop(enum status status)
{
    earth_machine->status = status;
    siglongjmp(earth_machine->stop, 1);
}

void earth_fault(const char *format, ...)
{
    struct machine *machine = earth_machine;
    va_list arguments;

    fprintf(machine->errors, "node %d: ", machine->node);
    va_start(arguments, format);
    vfprintf(machine->errors, format, arguments);
    va_end(arguments);
    fprintf(machine->errors, ", in %s\n", machine->culprit->name);
    earth_stop(FAULTED);
}

void *earth_check_memory(void *allocated)
{
    if (allocated)
        return allocated;
    fputs("the model is out of memory\n", earth_machine->errors);
    earth_stop(REFUSED);
}

static void on_signal(int signal)
{
    earth_fault("%s", signal == SIGABRT   ? "the program aborted"
                      : signal == SIGSEGV ? "an address outside memory"
                                          : strsignal(signal));
}

static void catch_signals(void)
{
    static const int signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};

    sigaltstack(&(stack_t){.ss_sp = malloc(SIGNAL_STACK_BYTES), .ss_size = SIGNAL_STACK_BYTES},
                NULL);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}

static void on_program_exit(int code, void *unused)
{
    (void)unused;
    if (code)
        fprintf(earth_machine->errors, "node %d: exit code %d\n", earth_machine->node, code);
    earth_stop(code ? EXITED : FINISHED);
}

static void print_console(int number, const struct node *node, FILE *output)
{
    for (size_t i = 0; i < node->output_bytes; i++) {
        if (i == 0 || node->output[i - 1] == '\n')
            fprintf(output, "[%d] ", number);
        fputc(node->output[i], output);
        if (i + 1 == node->output_bytes && node->output[i] != '\n')
            fputc('\n', output);
    }
}

static bool save_console(int number, const struct node *node, const char *folder)
{
    char path[FILENAME_MAX];

    snprintf(path, sizeof path, "%s/node%d.txt", folder, number);

    FILE *file = fopen(path, "w");
    if (file) {
        size_t written = fwrite(node->output, 1, node->output_bytes, file);

        if (fclose(file) == 0 && written == node->output_bytes)
            return true;
    }
    fprintf(earth_machine->errors, "cannot write %s\n", path);
    return false;
}

// Leaves by _exit(), since the program may have called exit() already.
static _Noreturn void run(struct machine *machine, const char *folder)
{
    FILE *output = stdout;

    earth_machine = machine;
    machine->errors = stderr;
    machine->culprit = &earth_procedure_MAIN;
    setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_HEAP_BYTES, MOST_HEAP_BYTES});
    close(STDIN_FILENO);
    for (struct node *node = machine->nodes; node < machine->nodes + machine->node_count; node++)
        node->console = open_memstream(&node->output, &node->output_bytes);

    if (!sigsetjmp(machine->stop, true)) {
        catch_signals();
        on_exit(on_program_exit, NULL);
        earth_run(&earth_procedure_MAIN);
    }
    for (int i = 0; i < machine->node_count; i++) {
        fflush(machine->nodes[i].console);
        if (!folder)
            print_console(i, &machine->nodes[i], output);
        else if (!save_console(i, &machine->nodes[i], folder))
            _exit(REFUSED);
    }
    _exit(fflush(output) == 0 ? (int)machine->status : REFUSED);
}

static bool read_number(const char *text, unsigned long long *number)
{
    char *rest;

    *number = strtoull(text, &rest, 10);
    return *text && !*rest;
}

int main(int count, char **words)
{
    unsigned long long nodes = 1, columns = 0, seed = 1;
    const char *folder = NULL;
    bool is_valid = true;

    for (int option; is_valid && (option = getopt(count, words, "n:x:s:o:")) != -1;) {
        if (option == 'o')
            folder = optarg;
        else
            is_valid = option != '?' && read_number(optarg, option == 'n'   ? &nodes
                                                            : option == 'x' ? &columns
                                                                            : &seed);
    }
    columns = columns ? columns : nodes;
    if (!is_valid || optind != count || nodes < 1 || nodes > MOST_NODES || nodes % columns) {
        fprintf(stderr,
                "usage: %s [-n NODES] [-x COLUMNS] [-s SEED] [-o FOLDER], with 1 to %d nodes\n",
                words[0], MOST_NODES);
        return REFUSED;
    }

    struct machine *machine = calloc(1, sizeof *machine + nodes * sizeof(struct node));
    if (!machine)
        return REFUSED;
    machine->node_count = nodes;
    machine->columns = columns;
    machine->random = seed;
    machine->placement = seed % 8 == 7 ? AT_HOME : seed % 2 ? STOLEN : SCATTERED;
    run(machine, folder);
}
