// The engine's registers, by byte address. docs/similarity.md describes them.

#ifndef SIMILARITY_REGISTERS_H
#define SIMILARITY_REGISTERS_H

enum {
    REG_CONTROL = 0x00,
    REG_ROWS = 0x04,
    REG_DIM = 0x08,
    REG_K = 0x0c,
    REG_QUERY_PAGE = 0x10,
    REG_ROWS_PAGE = 0x14,
    REG_PORT_PAGES = 0x18,
};

#define REG_OVERFLOWS(unit) (0x100 + 8 * (unit))
#define REG_FIRST_OVERFLOW(unit) (REG_OVERFLOWS(unit) + 4)
#define REG_COUNT(query) (0x4000 * ((query) + 1))
#define REG_FAULT(query) (REG_COUNT(query) + 4)
#define REG_ID(query, rank) (REG_COUNT(query) + 0x2000 + 8 * (rank))
#define REG_SCORE(query, rank) (REG_ID(query, rank) + 4)

enum { CONTROL_START = 1 };
enum { STATUS_BUSY = 1, STATUS_DONE = 2, STATUS_REFUSED = 4, STATUS_BUS_ERROR = 8 };

#define FAULT_VALUE 0x80000000u
#define FAULT_NORM 0x40000000u
#define FAULT_COLUMN 0xffffu

#endif
