/* The pins that claimpin's earlier patches and --resources files hold, which new ones must not lose. */
#pragma once

#include "edit/edit.h"
#include "fix/release.h"

extern const struct rule rule_pin_lost;

struct earlier_pins {
    struct pin *at; /* with the value of claimpin's label for a volumeName, where that is the only tie */
    size_t len, cap;
};

struct earlier_pins release_pins(struct arena *arena, const struct release *release);
/* Whether it has patches from --carry-over, which only a run that sees the old side can make again. */
bool release_is_carried(struct arena *arena, const struct release *release);

/* Each reports what the earlier text has and the analysis no longer gives. */
void release_check_pins(const struct analysis *analysis, const struct release *release);
void resources_check_pins(const struct analysis *analysis, const struct file *file);
/* The same for the claims that the patches put a workload on, or only those of --carry-over. */
void release_check_mounts(const struct analysis *analysis, const struct release *release, bool only_carried);
