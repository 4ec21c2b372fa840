/* The checks of this folder, in the order of their findings. */
#pragma once

#define BACKUP_CHECKS(CHECK)
