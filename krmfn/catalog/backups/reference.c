#include "catalog/backups/reference.h"

#include "catalog/backups/tool.h"

static void add_tool(struct buf *out, const struct backup_tool *tool)
{
    buf_printf(out, "\n## %s\n\n| a claim is | if |\n|---|---|\n| backed up | %s |\n| restored | %s |\n",
               tool->title, tool->backed_up, tool->restored);
    for (const char *const *note = tool->notes; note && *note; note++)
        buf_printf(out, "\n%s\n", *note);
    if (!tool->repository)
        return;
    buf_printf(out, "\nRead in %s, %s:", tool->repository, tool->version);
    for (const char *const *file = tool->files; *file; file++)
        buf_printf(out, "\n`%s`%s", *file, file[1] ? "," : ".\n");
}

void backups_reference(struct buf *out)
{
    buf_puts(
        out,
        "# Backup tools\n\n"
        "claimpin knows these ways to back a claim up, and to fill it again on a new cluster.\n"
        "`claimpin explain --markdown backups` generates this page.\n\n"
        "Manifests show that a backup is asked for, never that it succeeded. A paused or unscheduled backup "
        "does not\n"
        "count, and neither does a snapshot that stays in the cluster. Where several tools back one claim "
        "up, the\n"
        "report names the first on this page.\n\n"
        "A restore counts if it reads the claim's own backup. A claim that has no backup also counts as "
        "restored if it\n"
        "is filled from a fixed snapshot, an import or another claim's backup, and the report says so.\n");
    struct arena arena = {0};
    for (const struct backup_tool *const *tool = backup_tools_in_order(&arena); *tool; tool++)
        add_tool(out, *tool);
    arena_free(&arena);
}
