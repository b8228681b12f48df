/* What the kernels need of any host: memory, the clock, and the choice of instructions. */
#ifndef SHRINE_HOST_H
#define SHRINE_HOST_H

#include <stdbool.h>
#include <stddef.h>

#if __STDC_HOSTED__
#include <stdlib.h>
#include <string.h>
#else /* The library is compiled with no system's headers, since some systems' cannot be had. */
void *calloc(size_t count, size_t size);
void free(void *memory);
void *memcpy(void *target, const void *source, size_t size);
size_t strlen(const char *text);
#endif

#include "kernels.h" /* written by tools/native/kernels.py */

/* Zeroed, and on a cache line. These four give NULL if there is no memory. */
void *shrine_host_record(size_t size);
/* A block is a record of `head` bytes that ends with its room, and then so many bytes. */
void *shrine_host_block(size_t head, int64_t room);
void *shrine_host_copy(const void *block, size_t head, int64_t more_room);
Text *shrine_host_text(const char *bytes, size_t size);
void shrine_host_free(void *memory);

static inline int64_t room_of(const void *block, size_t head) {
    return ((const int64_t *)block)[head / 8 - 1];
}

static inline char *bytes_of(Text *text) { return (char *)(text + 1); }

double shrine_host_now(void); /* in milliseconds */
const Build *shrine_host_build(void);

/* Steps a thread's search until it has news or nothing to do, or the clock is at `until`. */
int64_t shrine_host_search(const Build *build, Engine *engine, int64_t thread, double *took, double until);

#endif
