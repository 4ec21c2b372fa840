#pragma once

#include "base/str.h"

/* Passes over whatever is no digit of base64, such as line breaks and padding. */
struct str base64_decode(struct arena *arena, struct str text);
