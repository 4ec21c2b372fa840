"""Names stay text, and what harvest writes holds no credential."""

import json

import pytest
from support import dumps, find, stream
from support.manifests import claim

PASSWORD = "Zq7;pass&word"


@pytest.mark.parametrize("form", ["text", "markdown"])
@pytest.mark.parametrize("name", ["::error::planted", "\u00a0::stop-commands::x", "a##[error]planted", "##vso[task.x]"])
def test_a_name_is_no_command_for_a_runner(claimpin, form, name):
    out = claimpin("audit", "--by=helm", "--format", form, stdin=stream(claim("d", namespace=name)), status=1).out
    assert name.split(":")[-1].split("]")[-1] + "/d" in out.replace("\\]", "]")
    assert not [line for line in out.splitlines() if line.lstrip().startswith("::")]
    assert "##[" not in out
    assert "##vso[" not in out


def test_a_name_is_no_link_in_sarif(claimpin, tmp_path):
    (tmp_path / "old.yaml").write_text(stream(claim("a\\[click](https://example.org)")))
    args = ("plan", "--by=helm", "--from", tmp_path / "old.yaml", "--format=sarif")
    log = json.loads(claimpin(*args, stdin=stream(claim("other")), status=1).out)
    (text,) = (result["message"]["text"] for result in log["runs"][0]["results"] if result["ruleId"] == "claim-deleted")
    assert r"a\\\[click\](https://example.org)" in text


def harvested(claimpin, options, attributes, *args, status=0):
    volume = dumps.volume(mountOptions=options)
    volume["spec"] = {key: value for key, value in volume["spec"].items() if key not in ("hostPath", "nfs")}
    volume["spec"]["csi"] = {"driver": "smb", "volumeHandle": "h", "volumeAttributes": attributes}
    return claimpin.reported("harvest", *args, stdin=stream(volume, dumps.claim()), status=status)


def test_harvest_writes_a_variable_in_place_of_a_credential(claimpin):
    options = [f"username=me,password={PASSWORD},vers=3.0", f"user=me%{PASSWORD[:3]}", "noperm"]
    attributes = {
        "s3-secret-access-key": PASSWORD,
        "source": f"smb://me:{PASSWORD}@nas/share",
        "config": f"[remote]\ntype = sftp\npass = {PASSWORD}\nport = 22",
        "flags": f"--uid=1 --token={PASSWORD} --read-only",
        "json": json.dumps({"apiKey": PASSWORD, "user": "me"}),
    }
    result = harvested(claimpin, options, attributes)
    spec = find(result.objects, "PersistentVolume", "disk")["spec"]
    assert spec["mountOptions"] == [
        "username=me,password=${PV_DISK_PASSWORD_6},vers=3.0",
        "user=me%${PV_DISK_PASSWORD_7}",
        "noperm",
    ]
    assert spec["csi"]["volumeAttributes"] == {
        "s3-secret-access-key": "${PV_DISK_S3_SECRET_ACCESS_KEY}",
        "source": "smb://me:${PV_DISK_PASSWORD_2}@nas/share",
        "config": "[remote]\ntype = sftp\npass = ${PV_DISK_PASS_3}\nport = 22",
        "flags": "--uid=1 --token=${PV_DISK_TOKEN_4} --read-only",
        "json": '{"apiKey": "${PV_DISK_APIKEY_5}", "user": "me"}',
    }
    assert "credential-withheld" in result.rules
    assert "Zq7" not in json.dumps(result.report)
    assert harvested(claimpin, options, {}, "--strict", status=1).out == ""


def test_harvest_keeps_what_only_names_a_credential(claimpin):
    options = ["credentials=/etc/smb", "secretfile=/etc/ceph/key", "sec=krb5"]
    attributes = {
        "secretName": "smb",
        "secret": "kube-system/smb",
        "useToken": "true",
        "url": "https://me@nas:80/a:b@c",
    }
    result = harvested(claimpin, options, attributes)
    spec = find(result.objects, "PersistentVolume", "disk")["spec"]
    assert (spec["mountOptions"], spec["csi"]["volumeAttributes"]) == (options, attributes)
    assert "credential-withheld" not in result.rules
