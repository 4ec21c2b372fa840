/* Prints the tables of fields, a line for each role of each kind: GROUP KIND ROLE PATH... */
#include "repo/fields.h"

#include <stdio.h>

int main(void)
{
    static const char *const roles[] = {[FIELD_RENDERS] = "renders",
                                        [FIELD_DELETES] = "deletes",
                                        [FIELD_IDLE] = "idle",
                                        [FIELD_UNMODELLED] = "unmodelled"};
    for (const struct field_table *table = field_tables; table->kind; table++)
        for (size_t role = 0; role < FIELD_ROLES; role++)
            if (table->paths[role])
                printf("%s %s %s %s\n", table->group, table->kind, roles[role], table->paths[role]);
    return 0;
}
