"""A repository is untrusted input."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import run, stream
from support.git import git
from support.manifests import claim
from support.repos import (
    ENTRY,
    application,
    chart,
    chart_spec,
    kustomization,
    kustomize_file,
    release,
    write_files,
)

ALL = f"{ENTRY}/all.yaml"
PASSWORD = "hunter2-not-for-reports"


def one_app_each(repo, cases):
    """Each case is the fields of a kustomization.yaml."""
    files = {f"{name}/kustomization.yaml": kustomize_file() | fields for name, fields in cases.items()}
    return repo.write(files | {ALL: [kustomization(name, name) for name in cases]})


def built_in(kind, **fields):
    return {"apiVersion": "builtin", "kind": kind, "metadata": {"name": "own"}, **fields}


def test_no_path_or_link_leads_out_of_the_checkout(repo, render, tmp_path):
    outside = write_files(tmp_path / "outside", {"claim.yaml": claim("outside"), **chart("chart")})
    far, near = str(outside / "claim.yaml"), "../../outside/claim.yaml"
    settings_of = {"apiVersion": "builtin", "kind": "ConfigMapGenerator", "metadata": {"name": "c"}, "files": [far]}
    cases = {
        "relative": {"resources": [near]},
        "absolute": {"resources": [far]},
        "url": {"resources": [f"file://{outside}"]},
        "link": {"resources": ["link.yaml"]},
        "folder": {"resources": ["linked/claim.yaml"]},
        "generator": {"configMapGenerator": [{"name": "c", "files": [f"key={far}"]}]},
        "capitals": {"ConfigMapGenerator": [{"name": "c", "Files": [far]}]},
        "patch": {"patches": [{"path": far}]},
        "inline": {"generators": [stream(settings_of)]},
        "builtin": {"generators": ["settings.yaml"]},
        "added": {"transformers": [stream(built_in("ValueAddTransformer", targetFilePath=far))]},
    }
    one_app_each(repo, cases).write(chart("charts/store") | {"builtin/settings.yaml": settings_of})
    others = [kustomization("path", "../outside"), kustomization("component", "plain", components=["../../outside"])]
    others += [release("chart", chart=chart_spec("../outside/chart")), release("template")]
    others += [application("values", "charts/other", helm={"valueFiles": ["../" + near]})]
    links = {
        "link/link.yaml": Path(far),
        "folder/linked": Path("../../outside"),
        "charts/store/templates/x.yaml": Path(far),
    }
    repo.write(links | chart("charts/other") | {f"{ENTRY}/others.yaml": others, "plain/c.yaml": claim("c")}).commit()
    for at in ("", "HEAD"):
        units = render(at=at)
        assert set(units.unexamined) == {*cases, *(other["metadata"]["name"] for other in others)}
        assert all("leads out of the checkout" in reason for reason in units.unexamined.values()), units.unexamined


def test_links_and_built_in_plugins_within_the_checkout_work(repo, render):
    prefix = {"apiVersion": "builtin", "kind": "PatchTransformer", "metadata": {"name": "p"}, "path": "patch.yaml"}
    one_app_each(repo, {"app": {"resources": ["linked"], "transformers": ["../settings"]}})
    files = {"app/linked": Path("../deep/base"), "deep/base/kustomization.yaml": kustomize_file("../claim.yaml")}
    files |= {"settings/kustomization.yaml": kustomize_file("p.yaml"), "settings/p.yaml": prefix}
    repo.write(files | {"deep/claim.yaml": claim("data"), "app/patch.yaml": claim("data", "7Gi")}).commit()
    assert render().size("default/data") == render(at="HEAD").size("default/data") == "7Gi"


def test_no_function_hook_or_filter_of_the_repository_runs(repo, render, tmp_path):
    script = write_files(repo.root, {"function/run": f"#!/bin/sh\n: >{tmp_path}/ran\n"}) / "function/run"
    script.chmod(0o755)
    function = {"apiVersion": "example.org/v1", "kind": "Own", "metadata": {"name": "f"}}
    function["metadata"]["annotations"] = {"config.kubernetes.io/function": "exec: {path: ./run}"}
    cases = {"function": {"transformers": ["f.yaml"]}, "inflated": {"helmCharts": [{"name": "store"}]}}
    one_app_each(repo, cases).write({"function/f.yaml": function, ".gitattributes": "* filter=own\n"}).commit()
    write_files(repo.root, {".git/hooks/post-checkout": script, "flux": script})
    for key in ("filter.own.smudge", "filter.own.clean", "core.fsmonitor"):
        git(repo.root, "config", key, script)
    repo.environment["PATH"] = f".::{repo.programs}"
    assert set(render(at="HEAD").unexamined) == set(cases)
    assert not (tmp_path / "ran").exists()


def test_offline_downloads_nothing(repo, render, server):
    server.pages["/claim.yaml"] = (stream(claim("${NAME}")).encode(), "text/yaml")
    schema = {"values.schema.json": json.dumps({"$ref": f"{server.url}/schema.json"})}
    files = {"remote/kustomization.yaml": kustomize_file(f"{server.url}/claim.yaml")} | chart(
        "charts/store", files=schema
    )
    repo.write(
        files | {ALL: [kustomization("remote", "remote", postBuild={"substitute": {"NAME": "far"}}), release("db")]}
    )
    units = render("--offline")
    assert (list(units.unexamined), list(units.claims), server.requests) == (["remote"], ["apps/db"], [])
    assert "default/far" in render().claims
    server.pages["/claim.yaml"] = (stream(claim("changed")).encode(), "text/yaml")
    assert "default/changed" in render().claims


def test_offline_holds_for_built_in_plugins_and_a_new_one_is_refused(repo, render, server):
    plugins = {"added": built_in("ValueAddTransformer", targetFilePath=f"{server.url}/t.yaml"), "new": built_in("New")}
    one_app_each(repo, {name: {"transformers": [stream(plugin)]} for name, plugin in plugins.items()})
    reasons = render("--offline").unexamined
    assert "--offline is set" in reasons["added"]
    assert "needs the plugin or function New" in reasons["new"]
    assert server.requests == []


def test_a_value_that_starts_with_a_dash_stays_a_value(repo, render, claimpin):
    dashed = [release("name", releaseName="--help"), release("space", releaseName="a", targetNamespace="--help")]
    repo.write(chart("charts/store") | {ALL: [*dashed, kustomization("--help", "--help")], "--help/c.yaml": claim("c")})
    units = render()
    assert set(units.claims) == {"default/c", "--help/a"}
    assert "--help" in units.unexamined["name"]
    with pytest.raises(AssertionError, match="cannot read the commit --help"):
        render(at="--help")


def test_programs_get_no_kubeconfig_and_none_of_the_environment(repo, render, tmp_path):
    repo.write(chart("charts/store") | {ALL: release("db")})
    for name in ("flux", "helm"):
        repo.wrap(name, f'{{ export; /bin/cat "$KUBECONFIG"; }} >>{tmp_path}/seen')
    write_files(tmp_path, {"users-home/.kube/config": "users-cluster"})
    repo.environment |= {
        "HOME": tmp_path / "users-home",
        "KUBECONFIG": tmp_path / "users-home/.kube/config",
        "TOKEN": "users",
    }
    assert list(render().claims) == ["apps/db"]
    seen = (tmp_path / "seen").read_text()
    assert "KUBECONFIG" in seen
    assert "users" not in seen


def hang(repo, tmp_path):
    repo.write({ALL: claim("c")}).wrap(
        "flux", f'[ "$1" != build ] || {{ echo $$ >{tmp_path}/pid; exec /bin/sleep 100; }}'
    )


def assert_all_ended(repo, tmp_path):
    """A process that has ended, and that its new parent has not yet waited for, has no command line."""
    command = Path("/proc", (tmp_path / "pid").read_text().strip(), "cmdline")
    for _ in range(100):
        if not run("cat", command, status=None).stdout:
            break
        time.sleep(0.05)
    else:
        pytest.fail("the program still runs")
    assert list(repo.temporary.iterdir()) == []


def test_a_program_is_stopped_at_the_time_limit(repo, render, tmp_path):
    hang(repo, tmp_path)
    repo.environment["CLAIMPIN_TIMEOUT"] = 2
    assert "time limit" in render().unexamined["flux-system"]
    assert_all_ended(repo, tmp_path)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupt_leaves_nothing_behind(repo, claimpin, tmp_path, stop):
    hang(repo, tmp_path)
    environment = os.environ | {name: str(value) for name, value in repo.environment.items()}
    command = [claimpin.path, "check", "--repo", ENTRY]
    with subprocess.Popen(
        command, cwd=repo.root, env=environment, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        while process.poll() is None and not ((tmp_path / "pid").exists() and (tmp_path / "pid").read_text()):
            time.sleep(0.02)
        os.killpg(process.pid, stop)
        process.communicate()  # The sweeper holds standard error until it has finished.
    assert process.returncode == -stop
    assert_all_ended(repo, tmp_path)


@pytest.mark.parametrize("program", ["flux", "helm", "kustomize"])
def test_a_missing_program_is_an_error_that_says_how_to_install_it(repo, claimpin, program):
    repo.write(chart("charts/store") | {ALL: release("db", commonMetadata={"labels": {"a": "b"}})})
    (repo.programs / program).unlink()
    (finding,) = claimpin.reported("check", "--repo", ENTRY, status=2, **repo.options).report["findings"]
    assert (finding["rule"], finding["message"].split(",")[0]) == ("program-missing", program)
    assert "conda install" in finding["remedy"]


def test_without_repo_no_program_starts(repo, claimpin, tmp_path):
    repo.write(chart("charts/store") | {ALL: release("db")})
    for name in repo.real:
        repo.wrap(name, f": >{tmp_path}/ran")
    claimpin("check", ".", status=None, **repo.options)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--repo", "nowhere"), "nowhere: no such file or folder"),
        (("--repo", "docs"), "holds no Kubernetes objects"),
        (("--repo", ENTRY, ALL), "--repo is the input"),
        (("--repo", ENTRY, "-j", "0"), "--jobs takes a number"),
        (("--repo", ENTRY, "--charts", "nowhere"), "--charts nowhere: no such folder"),
        (("--repo", ENTRY, "--source", "docs"), "KIND/NAME=DIR"),
        (("--repo", ENTRY, "--var", PASSWORD), "NAME=VALUE"),
        ((ALL, "--charts", "docs"), "need --repo"),
    ],
)
def test_a_wrong_call_names_its_mistake(repo, claimpin, args, message):
    repo.write({ALL: claim("c"), "docs/index.md": "text"})
    result = claimpin("check", *args, status=2, **repo.options)
    assert message in result.out + result.err
    assert PASSWORD not in result.out + result.err
