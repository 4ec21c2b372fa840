#include "base/base64.h"

#include "base/buf.h"

struct str base64_decode(struct arena *arena, struct str text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    struct buf bytes = {0};
    unsigned bits = 0;
    unsigned count = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!char_in(text.ptr[i], digits))
            continue;
        bits = (bits << 6 | (unsigned)(strchr(digits, text.ptr[i]) - digits)) & 0xFFFF;
        count += 6;
        if (count >= 8) {
            count -= 8;
            buf_char(&bytes, (char)(bits >> count));
        }
    }
    return buf_finish(&bytes, arena);
}
