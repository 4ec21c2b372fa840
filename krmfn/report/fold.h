/* A chart with forty claims should not print the same notice forty times. */
#pragma once

#include "base/finding.h"

struct folded {
    const struct finding *first;
    size_t repeats;
    const struct finding *named[3]; /* the first few repeats */
};

struct folded_findings {
    struct folded **at;
    size_t len, cap;
};

/* The findings from severity `least` up, the gravest first, with repeated notices folded into one. */
struct folded_findings findings_fold(const struct findings *findings, enum severity least);
/* One entry for each rule and kind of waiver. */
struct folded_findings findings_fold_waived(const struct findings *findings);
/* The message, and for repeats whom else it concerns. */
const char *folded_message(struct arena *arena, const struct folded *folded);
