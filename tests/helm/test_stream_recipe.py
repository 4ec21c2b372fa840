"""The stream commands, in the situations that claimpin helm works out by itself."""

from support.guarded import NAME, REFUSED, app


def test_a_carry_over_after_a_failed_upgrade_returns_to_the_claim_with_the_data(helm):
    helm.install(*app(), plain=True)
    first = helm.mounted()
    helm.upgrade(*app("files"), REFUSED, plain=True, status=1)
    helm.wait_bound()
    new = helm.plain("template", NAME, helm.chart(*app("files"))).out
    (helm.folder / "live.yaml").write_text(helm.cluster.dump())

    def sides(*choice):
        (helm.folder / "old.yaml").write_text(helm.plain("get", "manifest", NAME, *choice).out)
        by = "helm3" if helm.major == 3 else "helm"
        return ["--by", by, "-n", "default", "--from", helm.folder / "old.yaml", "--live", helm.folder / "live.yaml"]

    # Without --revision, Helm prints the revision that failed.
    failed = sides()
    assert "helm get manifest --revision" in helm.claimpin("--carry-over", *failed, stdin=new, status=1).err
    assert "No change to storage" not in helm.claimpin("plan", *failed, stdin=new, status=1).out

    helm.upgrade(helm.claimpin("--carry-over", *sides("--revision=1"), stdin=new).out, plain=True)
    assert helm.mounted() == first
