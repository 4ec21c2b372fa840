#include "repo/listing.h"

#include <stdlib.h>

static int compare_names(const void *a, const void *b)
{
    struct str left = (*(const struct piece *const *)a)->rendered.id.name;
    struct str right = (*(const struct piece *const *)b)->rendered.id.name;
    int order = memcmp(str_chars(left), str_chars(right), left.len < right.len ? left.len : right.len);
    return order ? order : (left.len > right.len) - (left.len < right.len);
}

void listing_sort(struct listing *listing)
{
    if (listing->len)
        qsort((void *)listing->at, listing->len, sizeof(struct piece *), compare_names);
}

struct listing task_list(struct task *task, struct str namespace, bool (*is_wanted)(const struct node *root))
{
    struct graph *graph = task->graph;
    struct listing found = {0};
    /* No such object exists, so the wait ends only when nothing else can go on. */
    task_find(task, STR("List"), namespace, str_of(subject_title(graph->arena, &task->unit.owner.id)));
    for (size_t i = 0; !task->waits && i < graph->tasks.len; i++) {
        const struct task *other = graph->tasks.at[i];
        for (size_t j = 0; other->is_admitted && j < other->unit.objects.len; j++) {
            const struct piece *piece = (const struct piece *)other->unit.objects.at[j];
            const struct subject *id = &piece->rendered.id;
            if (str_equal(id->namespace, namespace) && is_wanted(piece->rendered.root) &&
                task_find(task, id->kind, id->namespace, id->name) == piece)
                VEC_PUSH(graph->arena, found, piece);
        }
    }
    listing_sort(&found);
    return found;
}
