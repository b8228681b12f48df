/* Text between the caller and the kernels. */
#include "library.h"

#define ERROR(code, why) "{\"error\":\"" why "\",\"code\":\"" code "\",\"id\":0}"

static const char *own_error(int64_t status) {
    switch (status) {
    case IS_NULL: return ERROR("bad_request", "an argument is null");
    case NO_MEMORY: return ERROR("busy", "there is not enough memory now");
    case TOO_SHORT: return ERROR("too_large", "the answer does not fit the buffer");
    case NOT_DONE: return ERROR("busy", "it is not done yet");
    case NO_MOVE: return ERROR("bad_request", "only a search has a move");
    default: return ERROR("internal", "an internal error");
    }
}

static bool copy_if_it_fits(char *buffer, int32_t size, const char *bytes, int64_t length) {
    if (length < size) memcpy(buffer, bytes, (size_t)length);
    if (size > 0) buffer[length < size ? length : 0] = 0;
    return length < size;
}

static void write_error(int64_t status, Text *out, char *buffer, int32_t size) {
    struct {
        Text text;
        char room[sizeof(shrine_error)];
    } json = {{.room = sizeof json.room}, ""};
    if (status == REFUSED) put_error(&json.text, out);
    if (status != REFUSED || json.text.size >= json.text.room) {
        copy_if_it_fits(buffer, size, own_error(status), (int64_t)strlen(own_error(status)));
    } else {
        copy_if_it_fits(buffer, size, json.room, json.text.size);
    }
}

int32_t shrine_settle(int64_t status, Text *out, shrine_error *error) {
    if (has_failed(status) && error) write_error(status, out, error->json, sizeof error->json);
    return has_failed(status) ? -1 : 0;
}

int64_t shrine_open_answer(Text **out, const char *buffer, int32_t size) {
    int64_t least = sizeof(shrine_error);
    *out = buffer ? shrine_host_block(sizeof(Text), size > least ? size : least) : NULL;
    return *out ? 0 : buffer ? NO_MEMORY : IS_NULL;
}

int32_t shrine_hand_over(int64_t status, Text *out, bool is_json, char *buffer, int32_t size) {
    int32_t length = -1;
    if (!has_failed(status)) {
        if (is_json) sign_reply(out);
        length = out->size < INT32_MAX ? (int32_t)out->size : INT32_MAX;
        if (!copy_if_it_fits(buffer, size, bytes_of(out), length)) status = TOO_SHORT;
    }
    if (has_failed(status) && buffer) write_error(status, out, buffer, size);
    shrine_host_free(out);
    return length;
}

int64_t shrine_read_string(Text **text, const char *string) {
    *text = string ? shrine_host_text(string, strlen(string)) : NULL;
    return *text ? 0 : string ? NO_MEMORY : IS_NULL;
}
