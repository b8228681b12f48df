/* Threads, memory, and standard streams that carry bytes, on POSIX systems and on Windows. */
#ifndef SHRINE_SYSTEM_H
#define SHRINE_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

enum { STACK_BYTES = 1 << 20 };

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

typedef HANDLE Thread;
#define THREAD_RESULT DWORD WINAPI
static SRWLOCK mutex = SRWLOCK_INIT;
static CONDITION_VARIABLE news = CONDITION_VARIABLE_INIT;

static void lock(void) { AcquireSRWLockExclusive(&mutex); }
static void unlock(void) { ReleaseSRWLockExclusive(&mutex); }
static void wait_for_news(void) { SleepConditionVariableSRW(&news, &mutex, INFINITE, 0); }
static void tell_news(void) { WakeAllConditionVariable(&news); }
static void join(Thread thread) { WaitForSingleObject(thread, INFINITE), CloseHandle(thread); }
static void open_streams(void) { _setmode(0, _O_BINARY), _setmode(1, _O_BINARY); }

static bool start(Thread *thread, LPTHREAD_START_ROUTINE work, void *argument) {
    *thread = CreateThread(NULL, STACK_BYTES, work, argument, 0, NULL);
    return *thread != NULL;
}
#else
#include <pthread.h>
#include <signal.h>

typedef pthread_t Thread;
#define THREAD_RESULT void *
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t news = PTHREAD_COND_INITIALIZER;

static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }
static void wait_for_news(void) { pthread_cond_wait(&news, &mutex); }
static void tell_news(void) { pthread_cond_broadcast(&news); }
static void join(Thread thread) { pthread_join(thread, NULL); }
static void open_streams(void) { signal(SIGPIPE, SIG_IGN); }

static bool start(Thread *thread, void *(*work)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES); /* musl's own is too small */
    bool has_started = pthread_create(thread, &attributes, work, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}
#endif

#ifdef __linux__
#include <sys/mman.h>

/* For host.c, in place of the static C library's calloc, which would touch every page. */
void *map_zeroes(size_t count, size_t size) {
    size_t whole = count * size + sizeof(size_t);
    size_t *pages = mmap(NULL, whole, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    *pages = whole;
    return pages + 1;
}

void unmap(void *memory) { munmap((size_t *)memory - 1, ((size_t *)memory)[-1]); }
#endif

#endif
