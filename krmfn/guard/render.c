#include "guard/render.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guard/plugins.h"
#include "kube/names.h"
#include "repo/files/data.h"
#include "source/file.h"

/* Helm holds the pipes too, so a NUL ends the manifests. If claimpin dies, the consent never comes. */
static const char relay[] =
    "--post-renderer-args={ cat && printf '\\0'; } >$1 && cat <$2 && read -r _ <$3 || "
    "{ echo claimpin stopped this change >&2; exit 1; }";

#define REPLACED_FLAGS "post-renderer", "post-renderer-args", "dry-run"

static bool is_pipe(struct arena *arena, struct str path)
{
    struct stat status;
    return str_in(str_trim(path), KEYS("-", "/dev/stdin")) ||
           (stat(str_copy(arena, path).ptr, &status) == 0 && !S_ISREG(status.st_mode));
}

static void add_piped(struct arena *arena, struct buf *word, struct child *child, struct str text)
{
    struct channel *channel = child_channel(child, true, -1);
    channel_send(channel, text);
    buf_puts(word, channel_path(arena, channel));
}

/* Values from standard input or a pipe can be read only once, and the command and its rehearsal both need
 * them. Each gets a pipe of its own. */
static void share_files(struct render *render, const struct helm_flag *flag)
{
    struct arena *arena = render->helm->arena;
    struct child *children[] = {render->command, render->rehearsal};
    struct buf words[COUNT(children)] = {0};
    struct files files = {render->helm->findings};
    for (struct str rest = str_of(flag->value), part; str_next_part(&rest, ',', &part);) {
        struct str key = {0};
        struct str path = part;
        if (strcmp(flag->name, "set-file") == 0)
            str_cut(part, '=', &key, &path);
        const struct file *file =
            is_pipe(arena, path) ? file_read(&files, str_copy(arena, str_trim(path)).ptr) : NULL;
        struct str text = file ? str_copy(arena, file_bytes(file)) : STR("");
        for (size_t i = 0; i < COUNT(children); i++) {
            buf_puts(&words[i], part.ptr == flag->value ? "" : ",");
            buf_add(&words[i], str_slice(part, 0, part.len - (file ? path.len : 0)));
            if (file)
                add_piped(arena, &words[i], children[i], text);
        }
    }
    files_close(&files);
    for (size_t i = 0; i < COUNT(children); i++) {
        struct helm_flag shared = {flag->name, buf_finish(&words[i], arena).ptr};
        child_add(children[i], KEYS(helm_flag_word(arena, &shared)));
    }
}

/* Helm 3 shows a post-renderer no hooks. Its rehearsal gets an empty manifest back, which spares it the
 * checks against the cluster. */
static void prepare_with_rehearsal(struct render *render)
{
    struct helm *helm = render->helm;
    render->command = helm_command(helm, KEYS(REPLACED_FLAGS, "values", "set-file"));
    render->rehearsal = helm_command(
        helm, KEYS(REPLACED_FLAGS, "values", "set-file", "output", "debug", "dependency-update"));
    child_add(render->rehearsal,
              KEYS("--dry-run=server", "--output=json", "--disable-openapi-validation",
                   "--post-renderer=/bin/sh", "--post-renderer-args=-c", "--post-renderer-args=echo '#'"));
    child_capture(render->rehearsal);
    for (size_t i = 0; i < helm->call.flags.len; i++)
        if (str_in(str_of(helm->call.flags.at[i].name), KEYS("values", "set-file")))
            share_files(render, &helm->call.flags.at[i]);
}

static bool prepare_post_renderer(struct render *render)
{
    struct helm *helm = render->helm;
    struct str name = helm_call_value(&helm->call, "post-renderer");
    if (!name.len)
        return true;
    render->post_renderer =
        helm->is_helm3 ? child_new(&helm->children, name.ptr) : plugins_post_renderer(helm, name);
    for (size_t i = 0; render->post_renderer && i < helm->call.flags.len; i++)
        if (strcmp(helm->call.flags.at[i].name, "post-renderer-args") == 0)
            child_add(render->post_renderer, KEYS(helm->call.flags.at[i].value));
    return render->post_renderer;
}

static struct channel *add_relay_channel(struct render *render, bool is_outgoing)
{
    struct arena *arena = render->helm->arena;
    struct channel *channel = child_channel(render->command, is_outgoing, -1);
    child_add(render->command,
              KEYS(str_format(arena, "--post-renderer-args=%s", channel_path(arena, channel)).ptr));
    return channel;
}

/* The chart is whole only once Helm has fetched its dependencies. The templates of an install may need the
 * CRDs that Helm creates first. */
static bool is_rehearsed_late(const struct render *render)
{
    return render->is_install || helm_call_has(&render->helm->call, "dependency-update");
}

bool render_start(struct render *render)
{
    struct helm *helm = render->helm;
    if (!prepare_post_renderer(render))
        return false;
    if (helm->is_helm3 && !helm_call_has(&helm->call, "no-hooks"))
        prepare_with_rehearsal(render);
    else
        render->command = helm_command(helm, KEYS(REPLACED_FLAGS));
    struct child *command = render->command;
    child_add(command, KEYS(helm->is_helm3 ? "--post-renderer=/bin/sh" : "--post-renderer=" RELAY_PLUGIN,
                            "--post-renderer-args=-c", relay, "--post-renderer-args=claimpin"));
    if (render->is_carried)
        child_add(command, KEYS("--labels=" CLAIMPIN_CARRY_OVER "=true"));
    render->rendered = add_relay_channel(render, false);
    render->answer = add_relay_channel(render, true);
    render->consent = add_relay_channel(render, true);
    /* Only this kind of dry run has lookup. Helm's output, which holds the Secrets, is read and dropped. */
    if (helm_call_is_dry_run(&helm->call)) {
        child_add(command, KEYS("--dry-run=server"));
        if (helm_call_flag(&helm->call, "hide-secret"))
            child_add(command, KEYS("--hide-secret=false"));
        child_channel(command, false, STDOUT_FILENO);
    }
    if (!(helm->is_helm3 || plugins_lend(helm, command)) || !helm_start(helm, command))
        return false;
    return !render->rehearsal || is_rehearsed_late(render) || helm_start(helm, render->rehearsal);
}

bool render_await(struct render *render)
{
    struct children *children = &render->helm->children;
    const struct buf *text = &render->rendered->received;
    while (!text->len || text->ptr[text->len - 1]) {
        if (!render->command->id || children->interruption)
            return false;
        children_step(children);
    }
    channel_close(render->rendered);
    render->manifests = (struct str){text->ptr, text->len - 1};
    return true;
}

static bool run_post_renderer(struct render *render)
{
    struct child *child = render->post_renderer;
    channel_send(child_channel(child, true, STDIN_FILENO), render->manifests);
    const struct channel *output = child_channel(child, false, STDOUT_FILENO);
    if (!child_start(child) || !child_wait(child))
        return child_report(child, "run your post-renderer");
    bool had_manifests = str_trim(render->manifests).len;
    render->manifests = buf_view(&output->received);
    return str_trim(render->manifests).len || !had_manifests ||
           findings_fail(render->helm->findings, &rule_program_failed, NOWHERE,
                         "your post-renderer printed nothing, so Helm would delete the whole release");
}

static bool read_hooks(struct render *render)
{
    struct helm *helm = render->helm;
    struct child *rehearsal = render->rehearsal;
    if (is_rehearsed_late(render))
        helm_start(helm, rehearsal);
    if (!child_wait(rehearsal))
        return child_report(rehearsal, "read the chart's hooks from a dry run");
    /* The release is the last line. A download may have printed others. */
    struct str text = str_trim(buf_view(&rehearsal->output->received));
    struct str before;
    str_cut_last(text, '\n', &before, &text);
    const char *problem = NULL;
    const struct node *release = data_map(helm->arena, "the dry run", text, &problem);
    if (!NODE_AT(release, "info"))
        return findings_fail(helm->findings, &rule_program_failed, NOWHERE,
                             "cannot read the chart's hooks: Helm's dry run printed no release");
    struct buf hooks = {0};
    for (size_t i = 0; i < node_items(NODE_AT(release, "hooks")); i++)
        buf_printf(&hooks, "---\n%.*s\n", SV(TEXT_AT(node_item(NODE_AT(release, "hooks"), i), "manifest")));
    render->hooks = buf_finish(&hooks, helm->arena);
    return true;
}

bool render_complete(struct render *render)
{
    return (!render->post_renderer || run_post_renderer(render)) &&
           (!render->rehearsal || read_hooks(render));
}

void render_approve(struct render *render, struct str manifests)
{
    /* Helm takes no output for a failure, but a chart may have nothing besides its CRDs and hooks. */
    channel_send(render->answer, str_trim(manifests).len ? manifests : STR("---\n"));
    while (render->answer->descriptor >= 0)
        children_step(&render->helm->children);
    /* A Helm that was interrupted while it waited would still start to apply. */
    if (!render->answer->unsent.len && !children_are_interrupted(&render->helm->children))
        channel_send(render->consent, STR("yes\n"));
}

void render_stop(struct render *render)
{
    /* Helm has stored nothing yet. Left to fail by itself, it would blame a post-renderer. */
    if (render->command->id)
        kill(render->command->id, SIGKILL);
    render_finish(render);
}

int render_finish(struct render *render)
{
    channel_close(render->rendered);
    channel_close(render->answer);
    if (!render->consent->is_sending)
        channel_close(render->consent);
    child_wait(render->command);
    return render->command->status;
}
