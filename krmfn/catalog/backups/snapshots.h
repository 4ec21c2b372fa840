#pragma once

#include "catalog/backups/tool.h"

/* Counts a VolumeSnapshot as the claim's restore, if a new cluster gets it back from the manifests. */
bool snapshots_follow(struct inquiry *inquiry, struct str namespace, struct str name);
