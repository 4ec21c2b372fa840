/* Helm 4 runs a post-renderer only as a plugin, and only one. */
#pragma once

#include "guard/helm.h"

#define RELAY_PLUGIN "claimpin-guard"

/* Gives the command a plugin folder of its own, with the user's plugins and RELAY_PLUGIN, which is /bin/sh.
 */
bool plugins_lend(struct helm *helm, struct child *command);
/* The command of the user's post-renderer plugin, as Helm would start it. NULL after reporting. */
struct child *plugins_post_renderer(struct helm *helm, struct str name);
