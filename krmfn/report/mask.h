/* Keeps secret texts out of a finished report, whichever of its many parts would show them. */
#pragma once

#include "base/buf.h"
#include "base/table.h"

/* Zero, but for the arena, masks nothing. */
struct mask {
    struct arena *arena;
    struct table secrets;
    struct texts known, spared;
};

/* A value of --var is shown as ${NAME}. */
void mask_add_variable(struct mask *mask, struct str name, struct str value);
/* Of a Secret's value, only what looks like a credential is masked: Secrets also hold names and paths. */
void mask_add_secret(struct mask *mask, struct str value);
/* The text and each of its words stay, even if a secret is a part of them. They are borrowed. */
void mask_spare(struct mask *mask, struct str text);
/* A secret is found in any letter case and with any punctuation, so also where a format has escaped it. */
void mask_apply(const struct mask *mask, struct buf *report);
