#include "repo/files/digest.h"

#include <sodium.h>

#include "base/buf.h"

void digest_add(struct digest *digest, struct str text)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, digest->bytes, sizeof digest->bytes);
    crypto_hash_sha256_update(&state, (const uint8_t *)str_chars(text), text.len);
    crypto_hash_sha256_final(&state, digest->bytes);
}

struct digest digest_of(struct str text)
{
    struct digest digest;
    crypto_hash_sha256(digest.bytes, (const uint8_t *)str_chars(text), text.len);
    return digest;
}

struct str digest_view(const struct digest *digest)
{
    return (struct str){(const char *)digest->bytes, sizeof digest->bytes};
}

bool digest_equal(const struct digest *a, const struct digest *b)
{
    return str_equal(digest_view(a), digest_view(b));
}

uint64_t digest_short(const struct digest *digest)
{
    uint64_t value;
    memcpy(&value, digest->bytes, sizeof value);
    return value;
}

struct str digest_hex(struct arena *arena, const struct digest *digest)
{
    struct buf text = {0};
    for (size_t i = 0; i < sizeof digest->bytes; i++)
        buf_printf(&text, "%02x", digest->bytes[i]);
    return buf_finish(&text, arena);
}
