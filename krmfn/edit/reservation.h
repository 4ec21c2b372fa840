/* What a claimRef in a manifest does to the one in the cluster. */
#pragma once

#include "edit/analysis.h"

/* Whether the volume may be applied server-side once it is bound, which on 1.22 to 1.24 wipes the uid. */
bool volume_ref_is_applied_again(const struct analysis *analysis, const struct volume *volume);
