/* What a claimRef in a manifest does to the one in the cluster. */
#pragma once

#include "edit/analysis.h"

/* Whether Flux creates the volume and never updates it, by the volume's marker or the one that it gets. */
bool volume_is_written_once(const struct analysis *analysis, const struct volume *volume);
