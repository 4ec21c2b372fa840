#include "source/input.h"

#include "base/rules.h"
#include "catalog/operators/request.h"
#include "kube/names.h"
#include "source/custom_resources.h"
#include "source/lint.h"
#include "source/lock.h"
#include "yaml/text.h"

enum { MAX_ERRORS = 20 };

const struct rule rule_file_skipped = {
    .id = "file-skipped",
    .summary = "A path that was asked for holds no plain manifests",
    .explanation = "Helm charts, kustomize patches and generator inputs are not applied as they stand, so "
                   "they are neither read nor rewritten.",
    .remedy = "Render it first, and pipe the result through claimpin.",
};

/* How far each list had grown, so that what a document added can be taken back. */
struct progress {
    size_t findings, secrets, object_count, services;
    const struct object *first_user;
    bool follows_namespace;
};

struct loader {
    struct input *input;
    struct arena *arena;
    struct file *file;
    struct scope scope;
    VEC(struct object *) found; /* in the current document */
    struct progress before;
    size_t last_item;
    struct dump_signs signs;
};

static void start_document(struct loader *loader)
{
    const struct input *input = loader->input;
    loader->found.len = loader->last_item = 0;
    loader->before = (struct progress){input->files->findings->all.len,
                                       loader->file->secrets.len,
                                       input->object_count,
                                       input->services.len,
                                       input->first_user,
                                       input->follows_namespace};
}

static void restart_document(struct loader *loader)
{
    struct input *input = loader->input;
    input->files->findings->all.len = loader->before.findings;
    loader->file->secrets.len = loader->before.secrets;
    input->object_count = loader->before.object_count;
    input->services.len = loader->before.services;
    input->first_user = loader->before.first_user;
    input->follows_namespace = loader->before.follows_namespace;
    start_document(loader);
}

/* A diff needs a line of context, so a first line that tells nothing is left out of the range. */
static void note_secret(struct loader *loader, const struct node *root)
{
    const struct node *map = node_resolve(root);
    size_t start = map->children[1].start;
    if (map->len > 1 && str_in(node_key(map, 0), KEYS("apiVersion", "kind")))
        start = map->children[2].start;
    struct str text = loader->file->source.text;
    size_t end = text_skip_trivia(text, map->end, text.len); /* a comment there may hold an old value */
    if (end < text.len && text_starts_line(text, end))
        end = line_start(text, end);
    VEC_PUSH(loader->arena, loader->file->secrets, (struct splice){(uint32_t)start, (uint32_t)end, {0}});
}

static void note_namespace(struct input *input, struct str namespace, enum namespace_proof proof)
{
    struct sole_namespace *sole = &input->sole_namespace;
    sole->proof = proof > sole->proof ? proof : sole->proof;
    input->has_several_namespaces |= !namespace.len || (sole->name.len && !str_equal(sole->name, namespace));
    if (input->has_several_namespaces)
        *sole = (struct sole_namespace){0};
    else if (!sole->name.len)
        sole->name = str_copy(input->files->findings->arena, namespace);
}

/* Helm 3 starts each document with this comment, and Helm 4 annotates what it sends to a post-renderer. */
static bool is_from_helm(const struct loader *loader, const struct node *root)
{
    struct str text = loader->file->source.text;
    if (NODE_AT(root, "metadata", "annotations", "postrenderer.helm.sh/postrender-filename"))
        return true;
    for (size_t at = line_start(text, root->start); at > 0;) {
        struct str line = str_slice(text, line_start(text, at - 1), at);
        if (str_starts(line, "# Source: "))
            return true;
        if (str_trim(line).len && !str_starts(str_trim(line), "#"))
            break;
        at -= line.len;
    }
    return false;
}

/* The marker is kustomize's. Helm installs such an object like any other. */
static bool is_local_config(const struct loader *loader, const struct node *root)
{
    return str_is_any_case(TEXT_AT(root, "metadata", "annotations", LOCAL_CONFIG), "true") &&
           (loader->input->goes_to_kustomize || loader->scope.folder.len ||
            !(loader->scope.owner || is_from_helm(loader, root)));
}

/* Whether a created claim should go in front of this object: as early as can be, but after its Namespace. */
static bool is_first_user(struct loader *loader, const struct node *root, struct str kind, bool is_known)
{
    struct input *input = loader->input;
    if ((input->first_user && !input->follows_namespace && !str_is(kind, "Namespace")) ||
        (loader->scope.folder.len && !is_known) || is_local_config(loader, root))
        return false;
    input->follows_namespace = str_is(kind, "Namespace");
    return !input->follows_namespace || !input->first_user;
}

/* Returns whether the tree is still needed. The items of a typed list get their kind later. */
static bool take(struct loader *loader, const struct node *root, bool is_item)
{
    struct input *input = loader->input;
    if (!node_entries(root))
        return false;
    struct str kind = TEXT_AT(root, "kind");
    struct str api_version = TEXT_AT(root, "apiVersion");
    bool is_known = kind_of(api_version, kind) != KIND_OTHER;
    bool is_first = false;
    lint_root(input->files->findings, &loader->file->source, root);
    bool is_nested_list = is_item && str_ends(kind, "List");
    if (is_nested_list)
        lint_nested_list(input->files->findings, &loader->file->source, root);
    if (loader->scope.origin == ORIGIN_DUMP)
        dump_signs_note(&loader->signs, loader->arena, &loader->file->source, root, is_item);
    if (!is_known)
        flux_signs_note(&input->flux_signs, root);
    if (str_is_any_case(kind, "Secret") || is_nested_list)
        note_secret(loader, root);
    if (loader->scope.origin == ORIGIN_INPUT && (kind.len || is_item)) {
        input->object_count++;
        is_first = is_first_user(loader, root, kind, is_known && !str_is(kind, "Namespace"));
        const struct node *metadata = NODE_AT(root, "metadata");
        if (!input->local_config.kind.len && is_local_config(loader, root))
            input->local_config = (struct subject){
                str_copy(loader->arena, kind), .name = str_copy(loader->arena, TEXT_AT(metadata, "name"))};
        bool is_moved = is_item && NODE_AT(metadata, "annotations", KUSTOMIZE_PREVIOUS_NAMESPACES);
        if ((is_moved || (!is_known && kind.len && !is_local_config(loader, root))) &&
            NODE_AT(metadata, "namespace"))
            note_namespace(input, TEXT_AT(metadata, "namespace"),
                           is_moved ? NAMESPACE_FORCED : NAMESPACE_UNPROVEN);
    }
    if (!is_known && kind.len && loader->scope.origin != ORIGIN_DUMP)
        custom_resource_note(input, &loader->file->source, &loader->scope, root);
    if (!is_known && !is_first && !(kind.len && (input->reads_all || resource_may_make_claims(root))) &&
        !(is_item && !(kind.len && api_version.len)))
        return false;
    struct object *object =
        object_new(loader->arena, arena_copy(loader->arena, root, sizeof *root), api_version, kind);
    VEC_PUSH(loader->arena, loader->found, object);
    if (is_first)
        input->first_user = object;
    return true;
}

static bool take_item(void *context, const struct node *item)
{
    struct loader *loader = context;
    if (item->start < loader->last_item)
        restart_document(loader);
    loader->last_item = (size_t)item->start + 1;
    return take(loader, item, true);
}

static void admit(struct loader *loader, struct object *object, const struct document *document)
{
    struct input *input = loader->input;
    object->document = document;
    object->origin = loader->scope.origin;
    object->folder = loader->scope.folder;
    object->overlays = loader->scope.overlays;
    object->owner = loader->scope.owner;
    if (object->origin == ORIGIN_INPUT && is_local_config(loader, object->root))
        object->origin = ORIGIN_ELSEWHERE;
    if (object->kind == KIND_OTHER) {
        object->id.namespace =
            str_or(TEXT_AT(object->root, "metadata", "namespace"), loader->scope.namespace);
        if (object->id.kind.len && (input->reads_all || resource_may_make_claims(object->root)))
            VEC_PUSH(loader->arena, input->others, object);
        return;
    }
    if (kind_is_namespaced(object->kind))
        object->id.namespace = str_or(object->id.namespace, loader->scope.namespace);
    if (object->origin == ORIGIN_INPUT && kind_is_namespaced(object->kind))
        note_namespace(input, object->id.namespace, NAMESPACE_SHARED);
    lint_object(input->files->findings, object, input->rules);
    VEC_PUSH(loader->arena, input->objects, object);
}

/* The appliers open a list inside a list, so a comparison must see its items. No edit reaches them. */
static void admit_nested(struct loader *loader, const struct object *list)
{
    if (!loader->input->reads_all || !str_ends(list->id.kind, "List"))
        return;
    const struct node *items = NODE_AT(list->root, "items");
    struct str item_kind = str_slice(list->id.kind, 0, list->id.kind.len - strlen("List"));
    for (size_t i = 0; i < node_items(items); i++) {
        const struct node *root = node_item(items, i);
        if (!node_entries(root))
            continue;
        struct object *object =
            object_new(loader->arena, root, str_or(TEXT_AT(root, "apiVersion"), list->id.api_version),
                       str_or(TEXT_AT(root, "kind"), item_kind));
        object->item = list->item;
        object->is_skipped = true;
        admit(loader, object, list->document);
        admit_nested(loader, object);
    }
}

static void admit_items(struct loader *loader, const struct document *document)
{
    const struct node *items = NODE_AT(&document->root, "items");
    struct str list_kind = TEXT_AT(&document->root, "kind");
    struct str item_kind = str_slice(list_kind, 0, list_kind.len - strlen("List"));
    size_t index = 0;
    for (size_t i = 0; i < loader->found.len; i++) {
        struct object *object = loader->found.at[i];
        while (index < node_items(items) && items->children[index].start < object->root->start)
            index++;
        if (index == node_items(items) || items->children[index].start != object->root->start) {
            if (object == loader->input->first_user) /* under a duplicate key `items` */
                loader->input->first_user = NULL;
            continue;
        }
        if (!object->id.kind.len)
            *object = *object_new(loader->arena, object->root,
                                  str_or(object->id.api_version, TEXT_AT(&document->root, "apiVersion")),
                                  item_kind);
        if (str_is(list_kind, "SecretList"))
            note_secret(loader, object->root);
        object->item = index;
        admit(loader, object, document);
        admit_nested(loader, object);
    }
}

/* kubectl writes its keys in order, so `kind: List` comes after the last item. */
static bool is_cut_off(const struct loader *loader, const struct node *root)
{
    struct str kind = TEXT_AT(root, "kind");
    return kind.len < strlen("List") && str_equal(kind, str_slice(STR("List"), 0, kind.len)) &&
           node_entries(root) && node_find_key(root, STR("items")) &&
           (str_is(TEXT_AT(root, "apiVersion"), "v1") ||
            (loader->scope.origin == ORIGIN_DUMP && !loader->scope.is_optional));
}

static void admit_locked(struct loader *loader, const struct document *read)
{
    const struct document *lock = arena_copy(loader->arena, read, sizeof *read);
    const struct node *objects = lock_objects(loader->input->files->findings, lock);
    loader->input->lock = lock->source;
    for (size_t i = 0; i < node_items(objects); i++) {
        const struct node *root = node_item(objects, i);
        admit(loader, object_new(loader->arena, root, TEXT_AT(root, "apiVersion"), TEXT_AT(root, "kind")),
              lock);
    }
}

/* Returns whether the tree is still needed. */
static bool take_document(struct loader *loader, const struct document *read)
{
    struct str kind = TEXT_AT(&read->root, "kind");
    bool is_resource_list = str_is(kind, "ResourceList") && loader->scope.origin == ORIGIN_INPUT;
    if (loader->scope.origin == ORIGIN_DUMP && lock_is(&read->root)) {
        loader->signs.is_complete_form = true;
        admit_locked(loader, read);
        return true;
    }
    bool is_list = str_ends(kind, "List") && (is_resource_list || node_find_key(&read->root, STR("items")));
    if (!is_list) {
        restart_document(loader);
        if (is_cut_off(loader, &read->root))
            findings_add(loader->input->files->findings, &rule_bad_input, ERROR,
                         (struct place){read->source, read->root.end},
                         "the list is cut off here: it has items, and no final kind: List")
                ->remedy = "Make the dump again, and check that kubectl succeeded and the disk has room.";
        if (!take(loader, &read->root, false))
            return false;
    }
    struct document *document = arena_copy(loader->arena, read, sizeof *read);
    if (!is_list) {
        loader->found.at[0]->root = &document->root;
        admit(loader, loader->found.at[0], document);
        return true;
    }
    lint_root(loader->input->files->findings, &loader->file->source, &document->root);
    loader->signs.is_complete_form |= !node_items(NODE_AT(&document->root, "items"));
    admit_items(loader, document);
    if (is_resource_list && !loader->input->resource_list)
        loader->input->resource_list = document;
    return true;
}

static bool looks_like_manifest(struct str text)
{
    return str_starts(text, "apiVersion:") || str_starts(text, "kind:") ||
           str_contains(text, "\napiVersion:") || str_contains(text, "\nkind:") ||
           (str_contains(text, "\"apiVersion\"") && str_contains(text, "\"kind\""));
}

void input_add(struct input *input, struct file *file, struct scope scope)
{
    struct findings *findings = input->files->findings;
    struct loader loader = {.input = input, .arena = findings->arena, .file = file, .scope = scope};
    struct stream stream = stream_open(&file->source, &input->trees);
    stream.reader.on_item = take_item;
    stream.reader.context = &loader;
    stream.reader.keeps_bulk = input->keeps_bulk || input->reads_all;
    if (scope.origin == ORIGIN_INPUT)
        VEC_PUSH(findings->arena, input->outputs, file);
    arena_alloc(&input->trees, 1); /* so that a rewind does not free the first block again and again */
    for (size_t errors = 0; errors < MAX_ERRORS;) {
        struct document document;
        struct arena mark = input->trees;
        start_document(&loader);
        enum stream_status status = stream_next(&stream, &document);
        if (status == STREAM_END)
            break;
        file->has_json_sequence |= document.is_json_sequence;
        if (status == STREAM_DOCUMENT && take_document(&loader, &document))
            continue;
        if (status == STREAM_ERROR)
            restart_document(&loader);
        arena_rewind(&input->trees, mark);
        if (status != STREAM_ERROR)
            continue;
        if (scope.is_optional && !looks_like_manifest(file->source.text)) {
            findings_add(findings, &rule_file_skipped, NOTICE, (struct place){.source = &file->source},
                         "skipped: it does not parse, and is no manifest")
                ->remedy = "Nothing to do, unless it should be one.";
            break;
        }
        stream_report(&stream, findings, &rule_bad_input);
        errors++;
    }
    stream_close(&stream);
    if (scope.origin == ORIGIN_DUMP) {
        input->has_dump |= dump_signs_suffice(&loader.signs);
        input->last_dump = loader.signs;
    }
}

void input_read(struct input *input, const char *path, struct scope scope)
{
    struct file *file = file_read(input->files, path);
    if (file)
        input_add(input, file, scope);
}

void input_assume_namespace(struct input *input, struct str namespace)
{
    for (size_t i = 0; i < input->objects.len; i++) {
        struct object *object = input->objects.at[i];
        if (kind_is_namespaced(object->kind))
            object->id.namespace = str_or(object->id.namespace, namespace);
    }
    for (size_t i = 0; i < input->others.len; i++)
        input->others.at[i]->id.namespace = str_or(input->others.at[i]->id.namespace, namespace);
    for (size_t i = 0; i < input->services.len; i++)
        input->services.at[i].id.namespace = str_or(input->services.at[i].id.namespace, namespace);
}

bool input_is_dump(const struct input *input, const char *command)
{
    struct findings *findings = input->files->findings;
    if (findings_are_fatal(findings))
        return false;
    if (!input->has_dump)
        dump_signs_report(&input->last_dump, findings, command);
    return input->has_dump;
}

void input_close(struct input *input)
{
    arena_free(&input->trees);
}
