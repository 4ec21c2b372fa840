/* old.yaml is easily left over from another release. Against that one every claim is new, and the real ones
 * would be deleted unseen. */
#pragma once

#include "change/compare.h"

/* Reports an old side that is plainly another Helm release's, and then returns false. */
bool old_side_is_same_release(const struct sides *sides, struct findings *findings);
