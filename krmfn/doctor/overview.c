#include "doctor/overview.h"

#include "report/table.h"

enum { COLUMNS = 6 };

static struct str fault_of(const struct doctor *doctor, const struct object *object)
{
    const struct note *note = notes_get(&doctor->notes, object);
    return str_of(note && note->fault ? note->fault->id : "");
}

static struct str state_of(const struct object *object)
{
    return object_is_terminating(object) ? STR("Terminating") : object_phase(object);
}

/* Either may be NULL. */
static void add_row(struct text_table *table, const struct doctor *doctor, const struct object *claim,
                    const struct object *volume)
{
    struct str cells[COLUMNS] = {0};
    if (claim) {
        cells[0] = str_of(object_path(doctor->arena, claim));
        cells[1] = state_of(claim);
        cells[2] = claim_volume_name(claim);
    }
    if (volume) {
        cells[2] = volume->id.name;
        cells[3] = state_of(volume);
        cells[4] = TEXT_AT(volume->root, "spec", "persistentVolumeReclaimPolicy");
    }
    cells[5] = str_or(fault_of(doctor, claim), fault_of(doctor, volume));
    text_table_add(table, cells);
}

void overview_write(struct buf *out, const struct doctor *doctor)
{
    const struct snapshot *dump = doctor->dump;
    const struct objects *claims = &dump->of[KIND_CLAIM];
    const struct objects *volumes = &dump->of[KIND_VOLUME];
    struct text_table table = {doctor->arena, COLUMNS};
    text_table_add(&table, (struct str[]){STR("CLAIM"), STR("STATE"), STR("VOLUME"), STR("STATE"),
                                          STR("RECLAIM"), STR("FAULT")});
    for (size_t i = 0; i < claims->len; i++)
        add_row(&table, doctor, claims->at[i], snapshot_volume_of(dump, claims->at[i]));
    for (size_t i = 0; i < volumes->len; i++)
        if (!snapshot_referrers(dump, KIND_CLAIM, volumes->at[i]).len)
            add_row(&table, doctor, NULL, volumes->at[i]);
    text_table_write(out, &table);
    if (doctor->findings->all.len)
        buf_char(out, '\n');
}
