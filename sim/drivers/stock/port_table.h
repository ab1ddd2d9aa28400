// A table whose columns are signals, read a row at a time into port structs.

#ifndef DRIVERS_STOCK_PORT_TABLE_H
#define DRIVERS_STOCK_PORT_TABLE_H

#include <goldstep.h>

struct port_table;

// The header may name any port. Abandons the run on bad input, as every call here does.
// The caller must port_table_close() it.
struct port_table *port_table_open_vectors(struct gs_sim *sim, const char *path);

// The header may name these signals. Without one, they are the columns, in this order.
struct port_table *port_table_open_beats(struct gs_sim *sim, const char *path,
                                         const struct gs_signal *payload, size_t count);

// Accepts NULL.
void port_table_close(struct port_table *table);

// Writes the next row's inputs into `in`, where an empty cell changes nothing. Returns false at
// the end.
bool port_table_next(struct port_table *table, void *in);

// That row's outputs, as a TOP_out, and the bits of one that the row leaves open.
const void *port_table_expected(const struct port_table *table);
const void *port_table_dont_care(const struct port_table *table);

bool port_table_has_column(const struct port_table *table, const char *port);

// Abandons the run if a column gives an input that --set holds.
void port_table_refuse_held(const struct port_table *table);

// Says where the row is, for gs_sim_on_failure().
char *port_table_explain(void *table);

#endif
