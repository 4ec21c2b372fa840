/* The controller of Argo CD's ApplicationSets. It heeds no marker on the Applications that it makes. */
#include "appliers/parts.h"

const struct applier_rules application_set_rules = {.name = "Argo CD", .prunes = true};
