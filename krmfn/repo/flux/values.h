/* The values of a HelmRelease, merged as helm-controller merges them: valuesFrom in order, and then values.
 */
#pragma once

#include "repo/charts/helm_template.h"

void values_add(struct helm_call *call);
