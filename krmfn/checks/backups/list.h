/* The checks of this folder, in the order of their findings. */
#pragma once

#define BACKUP_CHECKS(CHECK) CHECK(backup_target_missing) CHECK(backup_broken) CHECK(backup_lost)
