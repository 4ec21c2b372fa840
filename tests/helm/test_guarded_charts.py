"""What only the real run of Helm shows: lookup, hooks, the user's post-renderer, and the way of applying."""

import json

from support import find, stream
from support.guarded import NAME, REFUSED, app
from support.manifests import claim, claim_ref, deployment, manifest, pv

# With lookup the chart keeps the old claim, and `helm template` would show a rename.
LOOKUP = """{{ $old := lookup "v1" "PersistentVolumeClaim" "default" "uploads" }}
{{ $name := ternary "files" "uploads" (empty $old) }}
""" + stream(*app("CHOSEN")).replace("CHOSEN", "{{ $name }}")

RENAMER = '#!/bin/sh\nsed "s/$1/$2/"\n'
PLUGIN = """apiVersion: v1
type: postrenderer/v1
name: renamer
version: 1.0.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - {os: plan9, command: /bin/false}
    - {command: "sh ${HELM_PLUGIN_DIR}/rename"}
"""


def hook(item, phases):
    item["metadata"]["annotations"] = {"helm.sh/hook": phases}
    return item


def hook_claim(phases):
    return hook(claim("scratch", storageClassName="disk"), phases)


def own_post_renderer(helm, *arguments):
    folder = helm.env["HELM_PLUGINS"] / "renamer"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "rename").write_text(RENAMER)
    (folder / "rename").chmod(0o755)
    if helm.major == 4:
        (folder / "plugin.yaml").write_text(PLUGIN)
    name = "renamer" if helm.major == 4 else folder / "rename"
    return ["--post-renderer", name, *(f"--post-renderer-args={word}" for word in arguments)]


def test_a_chart_that_uses_lookup_is_judged_by_what_it_finds(helm):
    helm.install(*app(), plain=True)
    first = helm.mounted()
    assert "No change to storage (1 claim unchanged)" in helm.upgrade(LOOKUP, flags=["--dry-run"]).out
    assert helm.revisions() == ["deployed"]
    assert "No change to storage" in helm.upgrade(LOOKUP).err
    assert (helm.mounted(), len(helm.revisions())) == (first, 2)


def test_a_hook_claim_stops_only_the_commands_that_run_it(helm):
    assert "[hook-claim]" in helm.install(*app(), hook_claim("pre-install")).err
    before = helm.claims()
    helm.upgrade(*app(), hook_claim("pre-install"))

    # Helm 3 shows its hooks only in a second run, which needs the piped values too.
    chosen = stream(hook_claim("PHASE")).replace("PHASE", "{{ .Values.phase }}")
    stopped = helm.upgrade(*app(), chosen, flags=["-f", "-"], stdin="phase: pre-upgrade\n", status=1)
    assert "default/scratch   deleted" in stopped.err
    helm.upgrade(*app(), hook_claim("pre-upgrade"), flags=["--no-hooks"])
    helm.upgrade(*app(), hook_claim("pre-delete"), plain=True)
    assert "default/scratch   deleted" in helm("uninstall", NAME, "--discard=uploads", status=1).err
    helm("uninstall", NAME, "--discard=uploads", "--no-hooks")
    assert "default/scratch   deleted" in helm.install(*app(), hook_claim("pre-install"), status=1).err
    del before["uploads"]
    assert helm.claims() == before


def test_nothing_is_applied_if_claimpin_dies_while_it_judges(helm3):
    killer = helm3.folder / "killer"
    killer.write_text("#!/bin/sh\nkill -KILL $PPID\n")  # claimpin is its parent
    killer.chmod(0o755)
    # The call returns once Helm too has ended and closed its output.
    died = helm3.install(*app(), flags=["--post-renderer", killer], status=-9)
    assert "INSTALLATION FAILED" in died.err
    assert (helm3.claims(), helm3.revisions()) == ({}, [])


def test_a_hook_that_helm_3_would_leave_without_its_claim_is_refused(helm3):
    helm3.install(*app(), plain=True)
    pod = deployment("migrate", "files")["spec"]["template"]
    job = hook(manifest("batch/v1", "Job", "migrate", {"template": pod}), "pre-upgrade")
    refused = helm3.upgrade(*app("files"), job, flags=["--carry-over"], status=1).err
    assert "Job default/migrate: would wait for ever for the claim files" in refused


def test_the_users_post_renderer_runs_and_its_output_is_judged(helm):
    helm.install(*app("chart-name"), flags=own_post_renderer(helm, "chart-name", "uploads"))
    first = helm.mounted()
    assert first[0] == "uploads"
    renaming = own_post_renderer(helm, "uploads", "files")
    assert "default/uploads   deleted" in helm.upgrade(*app(), flags=renaming, status=1).err
    assert "printed nothing" in helm.upgrade(*app(), flags=own_post_renderer(helm, ".*", ""), status=2).err
    assert (helm.mounted(), helm.revisions()) == (first, ["deployed"])


def test_claimpins_strategy_never_makes_a_rollback_fail(helm):
    helm.install(*app(), plain=True)
    assert "[strategy-changed]" in helm.upgrade(*app()).err
    helm.upgrade(*app())
    edited = helm.cluster.get("deploy", "web")["spec"]["strategy"]
    assert edited.get("rollingUpdate") == {3: None, 4: {"maxSurge": 0, "maxUnavailable": "100%"}}[helm.major]
    helm("rollback", NAME, "1")
    helm("rollback", NAME, "3")
    assert helm.cluster.get("deploy", "web")["spec"]["strategy"] == edited


def test_claimpins_pin_never_makes_a_rollback_fail(helm):
    reserved = pv("pv-own", storageClassName="own", claimRef=claim_ref("uploads"))
    objects = [reserved, claim("uploads", storageClassName="own"), deployment("web", "uploads")]
    helm.install(*objects, plain=True)
    helm.upgrade(*objects)
    assert find(helm.plain("get", "manifest", NAME).objects, "PersistentVolume", "pv-own")["spec"]["claimRef"]
    helm("rollback", NAME)
    assert helm.cluster.bindings() == {"uploads": "pv-own"}


def test_a_claim_that_is_taken_over_stops_a_change_that_helm_would_undo(helm4):
    helm4.cluster.apply(app()[0])
    helm4.wait_bound()
    stopped = helm4.install(*app(), flags=["--take-ownership", "--atomic"], status=1)
    assert "with --atomic Helm deletes it if this install fails" in stopped.err


def test_a_chart_with_no_manifests_installs_and_helms_output_stays_clean(helm):
    result = helm.install("# nothing\n", flags=["-o", "json"])
    assert json.loads(result.out)["info"]["status"] == "deployed"


def test_an_uninstall_reads_the_keep_marker_in_the_stored_manifest_alone(helm4):
    helm4.install(*app(), plain=True)
    helm4.cluster.kubectl("annotate", "pvc/uploads", "helm.sh/resource-policy=keep")
    assert "default/uploads   deleted" in helm4("uninstall", NAME, status=1).err
    helm4.plain("uninstall", NAME)
    assert helm4.claims() == {}


def postgres(version, **fields):
    kept, database = app()
    mounts = [{"name": "data", "mountPath": "/var/lib/postgresql/data"}]
    database["spec"]["template"]["spec"]["containers"][0] |= {
        "image": f"postgres:{version}",
        "volumeMounts": mounts,
    } | fields
    return kept, database


def test_the_retry_of_a_failed_upgrade_is_judged_against_the_deployed_image(helm4):
    helm4.install(*postgres(16), plain=True)
    helm4.upgrade(*postgres(17), REFUSED, plain=True, status=1)
    assert "cannot use the files that PostgreSQL 16" in helm4.upgrade(*postgres(17), status=1).err
    helm4("rollback", NAME)


def test_a_hook_annotation_with_no_value_takes_a_claim_out_of_the_release(helm):
    helm.install(*app(), plain=True)
    emptied = app(annotations={"helm.sh/hook": None})
    assert "[claim-deleted]" in helm.upgrade(*emptied, status=1).err
    helm.upgrade(*emptied, plain=True)
    assert helm.claims() == {}


def test_a_password_that_is_really_drawn_anew_stops_the_upgrade(helm3):
    reference = {"secretKeyRef": {"name": "login", "key": "password"}}
    kept, database = postgres(16, env=[{"name": "POSTGRES_PASSWORD", "valueFrom": reference}])
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\ndata: {password: {{ %s }} }\n"
    drawn = secret % "randAlphaNum 16 | b64enc"
    helm3.install(kept, database, drawn, plain=True)
    stopped = helm3.upgrade(kept, database, drawn, status=1).err
    assert "POSTGRES_PASSWORD" in stopped
    assert "ignore: [data-secret-changed]" in stopped
    helm3.upgrade(kept, database, secret % '(lookup "v1" "Secret" "default" "login").data.password')

    # Going back to the first password is the cure.
    helm3.upgrade(kept, database, drawn, plain=True)
    helm3("rollback", NAME)
