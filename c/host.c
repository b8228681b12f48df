#include "host.h"

enum { CACHE_LINE = 64 };
static const Build BUILDS[] = ALL_BUILDS;

void *shrine_host_record(size_t size) {
    char *memory = calloc(1, size + CACHE_LINE); /* whose pages cost nothing until they are used */
    if (!memory) return NULL;
    size_t skipped = CACHE_LINE - (uintptr_t)memory % CACHE_LINE;
    memory[skipped - 1] = (char)skipped;
    return memory + skipped;
}

void shrine_host_free(void *memory) {
    if (memory) free((char *)memory - ((char *)memory)[-1]);
}

void *shrine_host_block(size_t head, int64_t room) {
    int64_t *block = shrine_host_record(head + (size_t)room);
    if (block) block[head / 8 - 1] = room;
    return block;
}

void *shrine_host_copy(const void *block, size_t head, int64_t more_room) {
    int64_t room = room_of(block, head), *copy = shrine_host_record(head + (size_t)(room + more_room));
    if (!copy) return NULL;
    memcpy(copy, block, head + (size_t)room);
    copy[head / 8 - 1] = room + more_room;
    return copy;
}

Text *shrine_host_text(const char *bytes, size_t size) {
    Text *text = shrine_host_block(sizeof(Text), (int64_t)size);
    if (!text) return NULL;
    memcpy(bytes_of(text), bytes, size);
    text->size = (int64_t)size;
    return text;
}

#ifdef _WIN32
__attribute__((selectany)) const int _fltused = 1; /* which MinGW's runtime lacks */
__declspec(dllimport) int QueryPerformanceCounter(int64_t *ticks);
__declspec(dllimport) int QueryPerformanceFrequency(int64_t *ticks_a_second);

double shrine_host_now(void) {
    int64_t ticks, ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return 1e3 * (double)ticks / (double)ticks_a_second;
}
#else
#ifdef __APPLE__
enum { STEADY_CLOCK = 8 }; /* CLOCK_UPTIME_RAW, which is finer than its CLOCK_MONOTONIC */
#else
enum { STEADY_CLOCK = 1 }; /* CLOCK_MONOTONIC */
#endif
int clock_gettime(int clock, int64_t seconds_and_nanoseconds[2]);

double shrine_host_now(void) {
    int64_t time[2];
    clock_gettime(STEADY_CLOCK, time);
    return 1e3 * (double)time[0] + 1e-6 * (double)time[1];
}
#endif

#ifdef __x86_64__
static void cpuid(uint32_t leaf, uint32_t *to) {
    __asm__("cpuid" : "=a"(to[0]), "=b"(to[1]), "=c"(to[2]), "=d"(to[3]) : "a"(leaf), "c"(0));
}

/* It asks the processor each time, since there is nowhere to keep the answer. */
const Build *shrine_host_build(void) {
    static const uint32_t LEAVES[] = ALL_LEAVES;
    uint32_t answers[CPUID_LEAVES][4], saved_state = 0;
    for (int index = 0; index < CPUID_LEAVES; index++) cpuid(LEAVES[index], answers[index]);
    if (tells_saved_state((Answers *)answers)) __asm__("xgetbv" : "=a"(saved_state) : "c"(0) : "edx");
    int64_t best = best_build((Answers *)answers, saved_state);
    return &BUILDS[best < BUILD_COUNT ? best : 0];
}
#else
const Build *shrine_host_build(void) { return BUILDS; }
#endif

int64_t shrine_host_search(const Build *build, Engine *engine, int64_t thread, double *took, double until) {
    int64_t status;
    double now = shrine_host_now();
    do {
        status = build->step_search(engine, NETS, thread, now, *took, until - now);
        *took = shrine_host_now() - now;
        now += *took;
    } while (status == GOING && now < until);
    return status;
}
