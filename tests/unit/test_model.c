#include "unit.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "appliers/applier.h"
#include "change/compare.h"

static const char web[] =
    "apiVersion: apps/v1\n"
    "kind: Deployment\n"
    "metadata: {name: web, namespace: shop}\n"
    "spec:\n"
    "  template:\n"
    "    spec:\n"
    "      affinity:\n"
    "        podAffinity:\n"
    "          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host}]\n"
    "      initContainers:\n"
    "      - {name: init, volumeDevices: [{name: data, devicePath: /dev/a}]}\n"
    "      containers:\n"
    "      - name: app\n"
    "        env: [{name: A, value: b}]\n"
    "        volumeMounts: [{name: data, mountPath: /data, subPath: db, readOnly: true}]\n"
    "      volumes: [{name: data, persistentVolumeClaim: {claimName: orders}}]\n"
    "---\n"
    "apiVersion: v1\n"
    "kind: PersistentVolumeClaim\n"
    "metadata: {name: orders, namespace: shop}\n"
    "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n";

struct reading {
    struct findings findings;
    struct files files;
    struct input input;
};

static const struct snapshot *read_text(struct reading *reading, struct arena *arena, const char *text,
                                        bool reads_all)
{
    *reading = (struct reading){
        {arena}, {&reading->findings}, {&reading->files, base_rules, .reads_all = reads_all}};
    input_add(&reading->input, file_from_text(&reading->files, "test", str_of(text)),
              (struct scope){ORIGIN_INPUT});
    assert_int_equal(reading->findings.all.len, 0);
    return snapshot_of(&reading->input);
}

static void mounts_devices_and_affinity_survive_folding(void **state)
{
    struct reading reading;
    const struct object *workload = read_text(&reading, *state, web, false)->of[KIND_DEPLOYMENT].at[0];
    struct container_mounts mounts = pod_mounts(*state, workload);
    assert_int_equal(mounts.len, 2);
    assert_text(mounts.at[0].mount_path, "/data");
    assert_text(mounts.at[0].sub_path, "db");
    assert_text(pod_mount_claim(workload, &mounts.at[0]), "orders");
    assert_true(mounts.at[0].is_read_only && !mounts.at[0].is_device);
    assert_text(mounts.at[1].mount_path, "/dev/a");
    assert_true(mounts.at[1].is_device && mounts.at[1].is_in_init_container);
    assert_text(TEXT_AT(node_item(pod_required_affinity(workload, "podAffinity"), 0), "topologyKey"), "host");
    input_close(&reading.input);
}

static void reading_a_folded_part_aborts(void **state)
{
    struct reading reading;
    const struct object *workload = read_text(&reading, *state, web, false)->of[KIND_DEPLOYMENT].at[0];
    const struct node *env = NODE_AT(node_item(NODE_AT(pod_spec(workload), "containers"), 0), "env");
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO);
        _exit((int)node_items(env));
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    input_close(&reading.input);
}

static enum change_action action_on_claim(struct arena *arena, const struct snapshot *old,
                                          const struct snapshot *next, const struct snapshot *none)
{
    struct policy policy = policy_defaults();
    struct sides sides = {old, .next = next, .with = none, .policy = &policy,
                          .owner = applier_defaults(APPLIER_HELM)};
    return comparison_claim(compare(arena, &sides), STR("shop"), STR("orders"))->action;
}

static void one_snapshot_takes_part_in_several_comparisons(void **state)
{
    struct reading first;
    struct reading second;
    const struct snapshot *full = read_text(&first, *state, web, true);
    const struct snapshot *none = read_text(&second, *state, "", true);
    assert_int_equal(snapshot_referrers(full, KIND_DEPLOYMENT, full->of[KIND_CLAIM].at[0]).len, 1);
    assert_int_equal(action_on_claim(*state, full, none, none), ACTION_DELETE);
    assert_int_equal(action_on_claim(*state, none, full, none), ACTION_CREATE);
    assert_int_equal(action_on_claim(*state, full, full, none), ACTION_NONE);
    input_close(&first.input);
    input_close(&second.input);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(mounts_devices_and_affinity_survive_folding),
        TEST(reading_a_folded_part_aborts),
        TEST(one_snapshot_takes_part_in_several_comparisons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
