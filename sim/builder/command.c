#include "builder/command.h"

char *command_find(const char *name, const char *variable, GError **error)
{
    const char *chosen = variable ? g_getenv(variable) : NULL;
    char *path = g_find_program_in_path(chosen && *chosen ? chosen : name);

    if (!path && chosen && *chosen)
        (void)gs_error(error, "%s is '%s', which is not a program", variable, chosen);
    else if (!path)
        (void)gs_error(error, "%s is not installed: run 'make setup' in Goldstep's folder", name);
    return path;
}

bool command_run(const GPtrArray *command, const char *what, char **output, char **messages,
                 GError **error)
{
    g_autofree char *printed = NULL;
    g_autofree char *complaints = NULL;
    g_autoptr(GError) ending = NULL;
    int status = 0;

    if (!g_spawn_sync(NULL, (char **)command->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                      &printed, &complaints, &status, error))
        return false;
    if (!g_spawn_check_wait_status(status, &ending))
        return gs_error(error, "%s failed:\n%s", what,
                        *g_strchomp(complaints) ? complaints : ending->message);
    if (output)
        *output = g_steal_pointer(&printed);
    if (messages)
        *messages = g_steal_pointer(&complaints);
    return true;
}

struct batch {
    const char *what;
    GError *error;
};

static void run_one(void *command, void *context)
{
    struct batch *batch = context;
    GError *error = NULL;

    if (!g_atomic_pointer_get(&batch->error) &&
        !command_run(command, batch->what, NULL, NULL, &error) &&
        !g_atomic_pointer_compare_and_exchange(&batch->error, NULL, error))
        g_error_free(error);
}

bool command_run_all(const GPtrArray *commands, unsigned jobs, const char *what, GError **error)
{
    struct batch batch = {what, NULL};
    GThreadPool *pool = g_thread_pool_new(run_one, &batch, (int)jobs, FALSE, NULL);

    for (guint i = 0; i < commands->len; i++)
        g_thread_pool_push(pool, commands->pdata[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    if (batch.error)
        g_propagate_error(error, batch.error);
    return !batch.error;
}

GPtrArray *commands_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *commands_add(GPtrArray *commands, const GPtrArray *first_words)
{
    GPtrArray *command = words_new();

    words_add_all(command, first_words);
    g_ptr_array_add(commands, command);
    return command;
}
