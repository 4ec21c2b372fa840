/* SHA-256, for whatever must tell two contents apart even if someone tries to make them collide. */
#pragma once

#include "base/str.h"

struct digest {
    uint8_t bytes[32];
};

struct digest digest_of(struct str text);
/* Chains: the digest so far and the text give the next. */
void digest_add(struct digest *digest, struct str text);
struct str digest_view(const struct digest *digest);
bool digest_equal(const struct digest *a, const struct digest *b);
uint64_t digest_short(const struct digest *digest);
struct str digest_hex(struct arena *arena, const struct digest *digest);
