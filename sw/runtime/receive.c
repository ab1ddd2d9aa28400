// The lists here change only while interrupts are off.

#include "messages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A receipt's key is the header of the one message that can be copied to it word by word: one that
// fills it. If its data is not whole words, it has this size, which no message has.
#define NO_SIZE (UINT32_MAX >> ID_BITS)

static struct receipt *expected;                            // in the order of asking
static struct receipt *parcels, **after_parcels = &parcels; // on the heap, in order of arrival
static size_t parcel_bytes;

size_t messages_budget = FIRST_BUDGET;
volatile enum flow messages_flow;

// The message that is half received.
static uint32_t header;
static struct receipt *filling; // NULL until it has a place
static char *next_byte;
static bool is_filling_parcel;

// These meet start.S.
extern const char vectors_between_messages[], vectors_within_message[];
void on_new_message(void) __attribute__((interrupt));
void on_more_of_message(void) __attribute__((interrupt));

void messages_refuse(const char *before, unsigned number, const char *after)
{
    char text[120];

    utoa(number, stpcpy(text, before), 10);
    strlcat(text, after, sizeof text);
    node_fault(text);
}

INLINE void use_vectors(const char *table)
{
    __asm__ volatile("csrw mtvec, %0" : : "r"(table + MTVEC_VECTORED));
}

INLINE bool are_vectors(const char *table)
{
    const char *mtvec;

    __asm__ volatile("csrr %0, mtvec" : "=r"(mtvec));
    return mtvec == table + MTVEC_VECTORED;
}

// The link to the first on a list that has the header's id, or to the list's end.
INLINE struct receipt **find(struct receipt **link, uint32_t wanted)
{
    while (*link && unlikely(((*link)->key ^ wanted) << (32 - ID_BITS)))
        link = &(*link)->next;
    return link;
}

// Reads a header. Unless that is the key of its receipt, leaves the rest to on_more_of_message().
INLINE struct receipt *start_message(void)
{
    struct receipt *receipt = expected;
    uint32_t key = NETWORK_RECEIVE;

    if (likely(receipt && receipt->key == key)) {
        expected = receipt->next;
        return receipt;
    }

    struct receipt **link = find(&expected, key);
    receipt = *link;
    if (receipt && receipt->key == key) {
        *link = receipt->next;
        return receipt;
    }
    header = key;
    use_vectors(vectors_within_message);
    return NULL;
}

// Calls nothing, so that it has few registers to save.
void on_new_message(void)
{
    struct receipt *receipt = start_message();

    if (unlikely(!receipt))
        return;

    any_word *word = receipt->data;
    for (uint32_t status; likely((status = NETWORK_STATUS) & NETWORK_HAS_WORD); word++) {
        *word = NETWORK_RECEIVE;
        if (likely(status & NETWORK_WORD_IS_LAST)) {
            receipt->arrival = status;
            return;
        }
    }
    filling = receipt;
    next_byte = (char *)word;
    use_vectors(vectors_within_message);
}

// Takes the first receipt for this message off the list, if there is one.
static struct receipt *claim_receipt(uint32_t message)
{
    struct receipt **link = find(&expected, message);
    struct receipt *receipt = *link;

    if (receipt)
        *link = receipt->next;
    return receipt;
}

static void set_size(struct receipt *receipt, size_t bytes)
{
    if (bytes > receipt->bytes)
        messages_refuse("a message of ", bytes,
                        " bytes is too large for the buffer that expects it");
    receipt->bytes = bytes;
}

static void unpack(struct receipt *parcel, struct receipt *receipt)
{
    set_size(receipt, parcel->bytes);
    memcpy(receipt->data, parcel->data, parcel->bytes);
    receipt->arrival = parcel->arrival;
    parcel_bytes -= sizeof *parcel + parcel->bytes;
    free(parcel);
}

static struct receipt *new_parcel(size_t bytes)
{
    size_t size = sizeof(struct receipt) + bytes;
    bool is_allowed = parcel_bytes + size <= messages_budget;
    int program_errno = errno;
    struct receipt *parcel = is_allowed ? malloc(size) : NULL;

    errno = program_errno;
    if (parcel) {
        *parcel = (struct receipt){.key = header, .data = parcel + 1, .bytes = bytes};
        parcel_bytes += size;
    } else {
        messages_flow = is_allowed || messages_budget == LAST_BUDGET ? OUT_OF_MEMORY : OVER_BUDGET;
        NETWORK_ENABLE = 0;
    }
    return parcel;
}

static bool find_place(void)
{
    filling = claim_receipt(header);
    is_filling_parcel = !filling;
    if (filling)
        set_size(filling, header >> ID_BITS);
    else
        filling = new_parcel(header >> ID_BITS);
    next_byte = filling ? filling->data : NULL;
    return filling;
}

static void finish_message(uint32_t status)
{
    // A receipt may have been asked for while the parcel was filling.
    struct receipt *receipt = is_filling_parcel ? claim_receipt(filling->key) : NULL;

    filling->arrival = status;
    if (receipt) {
        unpack(filling, receipt);
    } else if (is_filling_parcel) {
        *after_parcels = filling;
        after_parcels = &filling->next;
    }
    filling = NULL;
    is_filling_parcel = false;
    use_vectors(vectors_between_messages);
}

void on_more_of_message(void)
{
    if (!filling && !find_place())
        return;

    char *next = next_byte, *end = (char *)filling->data + filling->bytes;
    for (uint32_t status; (status = NETWORK_STATUS) & NETWORK_HAS_WORD;) {
        uint32_t word = NETWORK_RECEIVE;

        if (end - next >= 4 && (uintptr_t)next % 4 == 0) {
            *(any_word *)next = word;
            next += 4;
        } else {
            for (unsigned shift = 0; shift < 32 && next < end; shift += 8)
                *next++ = (char)(word >> shift);
        }
        if (status & NETWORK_WORD_IS_LAST) {
            finish_message(status);
            return;
        }
    }
    next_byte = next;
}

void expect_message(struct receipt *receipt, unsigned id, void *data, size_t capacity)
{
    bool is_words = capacity - 1 < NO_SIZE && ((uintptr_t)data | capacity) % 4 == 0;
    uint32_t key = (is_words ? capacity : NO_SIZE) << ID_BITS | id;

    check_id(id);
    *receipt = (struct receipt){.key = key, .data = data, .bytes = capacity};

    uint32_t interrupts = interrupts_disable();
    struct receipt **link = find(&parcels, id);
    struct receipt *parcel = *link;
    if (parcel) {
        *link = parcel->next;
        if (!parcel->next)
            after_parcels = link;
        unpack(parcel, receipt);
    } else {
        for (link = &expected; *link;)
            link = &(*link)->next;
        *link = receipt;
    }
    if (messages_flow != FLOWING)
        resume();
    interrupts_restore(interrupts);
}

bool message_has_arrived(const struct receipt *receipt)
{
    // Out of memory too, since the program may have freed something.
    if (!receipt->arrival && messages_flow != FLOWING)
        admit_more();
    return receipt->arrival;
}

// Whatever is being held back stands before the awaited message.
static __attribute__((noinline)) void clear_the_way(const struct receipt *receipt)
{
    while (messages_flow != FLOWING && !receipt->arrival) {
        bool is_last_try =
            messages_flow == OUT_OF_MEMORY; // the program may have freed something since

        admit_more();
        if (is_last_try && messages_flow == OUT_OF_MEMORY && !receipt->arrival)
            messages_refuse("there is no memory for an unexpected message of ", header >> ID_BITS,
                            " bytes, which blocks the awaited one");
    }
}

// Sleeps until the interrupt, and serves it in place. This node is not sending, so it may wait for
// each word.
INLINE void sleep_for_message(void)
{
    __asm__ volatile("wfi");

    uint32_t status = NETWORK_STATUS;
    struct receipt *receipt = start_message();
    if (likely(receipt)) {
        any_word *word = receipt->data, *end = word + receipt->bytes / 4;

        do
            *word++ = NETWORK_RECEIVE;
        while (word != end);
        receipt->arrival = status;
    }
}

INLINE size_t await(const struct receipt *receipt)
{
    while (!receipt->arrival) {
        if (unlikely(messages_flow != FLOWING))
            clear_the_way(receipt);

        uint32_t interrupts = interrupts_disable();
        if (likely(!receipt->arrival && are_vectors(vectors_between_messages)))
            sleep_for_message();
        interrupts_restore(interrupts);
    }
    __asm__ volatile("" : : : "memory");
    return receipt->bytes;
}

size_t await_message(const struct receipt *receipt)
{
    return await(receipt);
}

size_t receive_message(unsigned id, void *data, size_t capacity)
{
    struct receipt receipt;

    expect_message(&receipt, id, data, capacity);
    return await(&receipt);
}

unsigned message_sender(const struct receipt *receipt)
{
    return receipt->arrival >> 16;
}
