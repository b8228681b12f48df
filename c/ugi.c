/* shrine-ugi: the engine as one program. It brings the kernels lines, a clock, memory and threads. */
#define _DEFAULT_SOURCE
#include <time.h>

#include "system.h"
/* after it, since it gives plain words a meaning */
#include "host.h"

#define NAME "Shrine AI " VERSION
#define USAGE                                                                                                \
    "usage: shrine-ugi            the engine, on standard input and output; type `help` to it\n"             \
    "       shrine-ugi bench      its speeds and its signature, as JSON\n"                                   \
    "       shrine-ugi --version\n"
#define FOREVER 1e300

typedef struct Line {
    struct Line *next;
    Text *text;
} Line;

static const Build *build;
static Engine *engine;
/* The mutex guards these. */
static Talk *talk;
static Text *out;
static Line *first_line, **after_last_line = &first_line;
static bool has_input_ended;

static void *needed(void *memory) {
    if (memory) return memory;
    fputs("shrine-ugi: there is not enough memory\n", stderr);
    _Exit(1);
}

static Text *text_of(const char *string) { return needed(shrine_host_text(string, strlen(string))); }

/* Prints what a kernel has written, and passes its result on. */
static int64_t said(int64_t result) {
    size_t size = (size_t)(out->size < out->room ? out->size : out->room);
    if (size && (fwrite(bytes_of(out), 1, size, stdout) < size || fflush(stdout))) _Exit(0);
    out->size = 0;
    return result;
}

/* Of a line that is too long, only enough to show that. NULL at the end of input. */
static Text *read_line(char *bytes) {
    size_t size = 0;
    int byte;
    while ((byte = getchar()) != EOF && byte != '\n') {
        if (size <= MOST_LINE_BYTES) bytes[size++] = (char)byte;
    }
    return byte == EOF && !size ? NULL : needed(shrine_host_text(bytes, size));
}

static THREAD_RESULT listen_to_input(void *bytes) {
    for (int64_t fate = PASSED; fate != LAST;) {
        Text *text = read_line(bytes);
        lock();
        fate = text ? said(hear(out, talk, text)) : LAST;
        if (!text) hang_up(talk);
        if (fate == QUEUED) {
            Line *line = *after_last_line = needed(shrine_host_record(sizeof *line));
            line->text = text;
            after_last_line = &line->next;
        } else {
            shrine_host_free(text);
        }
        has_input_ended = fate == LAST;
        tell_news();
        unlock();
    }
    return 0;
}

static THREAD_RESULT help_search(void *thread) {
    double took = 0;
    while (shrine_host_search(build, engine, (intptr_t)thread, &took, FOREVER) != ENDED) continue;
    return 0;
}

/* This and the next two hold the mutex, but for the search itself. */
static void search(void) {
    Thread helpers[MOST_THREADS];
    intptr_t team = (intptr_t)said(begin_go(out, talk, engine, NETS, shrine_host_now())), started = 1;
    while (started < team && start(&helpers[started], help_search, (void *)started)) started++;
    double took = 0;
    for (int64_t status = GOING; status != ENDED;) {
        while (!heed(talk, engine) && status == WAITING) wait_for_news();
        unlock();
        double now = shrine_host_now();
        status = build->step_search(engine, NETS, 0, now, took, FOREVER);
        took = shrine_host_now() - now;
        if (status == NEWS) gather_findings(engine, NETS, now + took);
        lock();
        if (status == NEWS) said(put_info(out, talk, engine));
    }
    unlock();
    for (intptr_t thread = 1; thread < team; thread++) {
        if (thread < started) join(helpers[thread]);
        else help_search((void *)thread); /* the system gave it no thread */
    }
    gather_findings(engine, NETS, shrine_host_now());
    lock();
    said(end_go(out, talk, engine));
}

static void resize(void) {
    Engine *resized = shrine_host_block(ENGINE_SIZE, talk_room(talk));
    Text *cause = text_of("there is not enough memory for that");
    if (!resized) said(give_up(out, talk, cause));
    shrine_host_free(cause);
    shrine_host_free(resized ? engine : NULL);
    if (resized) engine = resized;
}

static void carry_out(Text *line) {
    int64_t left = said(obey(out, talk, line));
    if (left == ANSWER) said(answer(out, talk, NETS));
    if (left == RESIZE) resize();
    if (left == SEARCH) search();
    if (left == GREET) {
        Text *name = text_of(NAME);
        said(greet(out, talk, name));
        shrine_host_free(name);
    }
}

static int converse(void) {
    Thread listener;
    talk = needed(shrine_host_record(TALK_SIZE));
    engine = needed(shrine_host_block(ENGINE_SIZE, open_talk(talk, MOST_THREADS, MOST_HASH, ENGINE_ONLY)));
    static char bytes[MOST_LINE_BYTES + 1];
    if (!start(&listener, listen_to_input, bytes)) needed(NULL);
    for (lock(); first_line || !has_input_ended;) {
        Line *line = first_line;
        if (!line) {
            wait_for_news();
            continue;
        }
        if (!(first_line = line->next)) after_last_line = &first_line;
        carry_out(line->text);
        shrine_host_free(line->text);
        shrine_host_free(line);
    }
    unlock();
    join(listener);
    return 0;
}

static int bench(void) {
    Bench *work = needed(shrine_host_record(BENCH_SIZE));
    engine = needed(shrine_host_block(ENGINE_SIZE, USUAL_ENGINE_ROOM));
    while (bench_on(out, work, engine, NETS, 1e3 * (double)clock() / CLOCKS_PER_SEC)) {
        double took = 0;
        while (shrine_host_search(build, engine, 0, &took, FOREVER) != ENDED) continue;
    }
    shrine_host_free(work);
    return printf("{\"build\":\"%s\",%.*s\n", build->name, (int)out->size - 1, bytes_of(out) + 1) < 0;
}

int main(int count, char **arguments) {
    const char *command = count == 2 ? arguments[1] : "";
    open_streams();
    build = shrine_host_build();
    out = needed(shrine_host_block(sizeof(Text), REPLY_ROOM));
    if (count == 1) return converse();
    if (!strcmp(command, "bench")) return bench();
    if (!strcmp(command, "--version")) return printf("%s (%s)\n", NAME, build->name) < 0;
    bool is_asked = !strcmp(command, "--help") || !strcmp(command, "-h");
    fputs(USAGE, is_asked ? stdout : stderr);
    return is_asked ? 0 : 2;
}
