/* A chart may make a claim only if .Capabilities has some custom API. A repository that uses or defines an
 * API can only be applied to a cluster that has it. The files tell, so the answer needs no render. */
#pragma once

#include "repo/task.h"

/* GROUP/VERSION and GROUP/VERSION/KIND, in order and with commas between, as --api-versions takes them. */
struct str api_versions_of(struct renderer *renderer, struct tree *tree);
