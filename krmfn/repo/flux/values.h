/* The values of a HelmRelease: valuesFrom in order, then values, and over both what has a targetPath. */
#pragma once

#include "repo/charts/helm_template.h"

/* `secrets` gets the values that came from Secrets. */
void values_add(struct helm_call *call, struct strs *secrets);
