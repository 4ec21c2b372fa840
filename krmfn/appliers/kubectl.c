/* kubectl apply. It prunes nothing and marks nothing as its own, and kubectl delete heeds no marker. */
#include "appliers/parts.h"

const struct applier_rules kubectl_rules = {.name = "kubectl"};
