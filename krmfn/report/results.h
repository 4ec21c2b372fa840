/* Findings as the `results` of a ResourceList, which kpt shows. */
#pragma once

#include "edit/apply.h"

/* Other functions' results stay, and none is added that is there already. */
void results_add(struct findings *findings, const struct edited_list *list);
