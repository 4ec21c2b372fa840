/* Where the parts of a repository that were not examined may put objects. */
#pragma once

#include "repo/repo.h"

/* For `unseen` in struct stock. */
const struct texts *repo_unseen_namespaces(struct arena *arena, const struct repo *repo);
