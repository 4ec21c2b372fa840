#include "catalog/programs/descriptor.h"

const struct program program_nextcloud = {
    .name = "Nextcloud",
    .families = FAMILIES({"official", "library/nextcloud", .folders = {{"/var/www/html/data"}},
                          .folder_variables = "NEXTCLOUD_DATA_DIR"},
                         {"LinuxServer", "linuxserver/nextcloud", .folders = {{"/config"}}}),
    .steps = STEPS(
        {STEP_FAILS, MOVE_SKIP, .why = "an upgrade may not skip a major version",
         .way = "Go through each major version in turn, and let its migrations finish."},
        {STEP_FAILS, MOVE_DOWN, .why = "the image refuses the files of any later release", .way = WAY_BACK}),
    .servers = "apache2-foreground,php-fpm",
    .settings_paths = "/var/www/html/config",
    .secrets = {"NEXTCLOUD_ADMIN_PASSWORD"},
    .sources = {"https://github.com/docker-library/docs/blob/master/nextcloud/content.md",
                "https://github.com/nextcloud/docker/blob/master/docker-entrypoint.sh"},
};
