"""A real Kubernetes control plane on loopback: etcd, the API server and the controllers, with no kubelet."""

import http.client
import json
import secrets
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support import run, skip, stream, tool
from support.manifests import claim, storage_class

LOOPBACK = "127.0.0.1"
API_SERVERS = {"1.34": "APISERVER_1_34", "1.24": "APISERVER_1_24"}
SYNC_SECONDS = 1

# Without the node lifecycle controller, a Node stays as ready as the test says, although no kubelet reports.
CONTROLLERS = (
    "persistentvolume-binder,pv-protection,pvc-protection,deployment,replicaset,statefulset,garbagecollector,namespace"
)
UNTHROTTLED = ("--kube-api-qps=1000", "--kube-api-burst=1000")

SERVER_SIDE = ("--server-side", "--force-conflicts", "--field-manager=kustomize-controller")

# Short name: the group's path, the resource, and whether it is namespaced. Owners and users come first.
RESOURCES = {
    "secret": ("api/v1", "secrets", True),
    "deploy": ("apis/apps/v1", "deployments", True),
    "rs": ("apis/apps/v1", "replicasets", True),
    "sts": ("apis/apps/v1", "statefulsets", True),
    "pod": ("api/v1", "pods", True),
    "pvc": ("api/v1", "persistentvolumeclaims", True),
    "pv": ("api/v1", "persistentvolumes", False),
    "sc": ("apis/storage.k8s.io/v1", "storageclasses", False),
    "volumeattachment": ("apis/storage.k8s.io/v1", "volumeattachments", False),
    "node": ("api/v1", "nodes", False),
    "event": ("api/v1", "events", True),
}


def wait_for(observe, expected=True, timeout=60):
    """Polls until `observe()` equals `expected`, and fails with the last value seen."""
    deadline = time.monotonic() + timeout
    while (seen := observe()) != expected:
        assert time.monotonic() < deadline, f"after {timeout} s: expected {expected!r}, saw {seen!r}"
        time.sleep(0.2)


def phase(item):
    return item and item["status"].get("phase")


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1] for _ in range(count)]


def as_text(manifests):
    return "\n---\n".join(m if isinstance(m, str) else stream(m) for m in manifests)


class Cluster:
    """An empty cluster for the length of a `with` block. Its state and logs are in `folder`."""

    def __init__(self, version, folder):
        self.version = version
        self.folder = Path(folder)
        self.kubeconfig = self.folder / "kubeconfig"
        self._programs = Path(tool(API_SERVERS[version])).parent
        self._kubectl = tool("KUBECTL")
        self._token = secrets.token_hex(16)
        self._processes = {}

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._start()
            on_failure.pop_all()
        return self

    def __exit__(self, *_):
        for name in reversed(list(self._processes)):
            self._stop(name)
        shutil.rmtree(self.folder / "etcd", ignore_errors=True)

    @property
    def env(self):
        """The variables under which kubectl, helm or a script that calls them reach this cluster and no other."""
        return {"KUBECONFIG": self.kubeconfig, "KUBECACHEDIR": self.folder / "cache", "KUBERC": "off"}

    def kubectl(self, *args, **options):
        return run(self._kubectl, *args, env=self.env, **options)

    def apply(self, *manifests, server_side=True, namespace="default", status=0, flags=()):
        """Applies objects or YAML text: server-side with the call that Flux makes, or else client-side."""
        # Both spare kubectl the server's schema. The server rejects an unknown field by itself under server-side
        # apply, and the built-in schema gives the same patches.
        how = (*SERVER_SIDE, "--validate=false") if server_side else ("--openapi-patch=false",)
        source = ("--namespace", namespace) if namespace != "default" else ()
        return self.kubectl("apply", *how, *source, *flags, "-f", "-", stdin=as_text(manifests), status=status)

    def dump(self, kinds="pv,pvc,deploy,sts,sc", output="yaml"):
        return self.kubectl("get", kinds, "-A", "-o", output).out

    def items(self, kind, namespace="default"):
        """The objects of a kind in RESOURCES, by name. This costs far less than starting kubectl."""
        group, resource, namespaced = RESOURCES[kind]
        scope = f"namespaces/{namespace}/" if namespaced else ""
        listed = json.loads(self._request(f"{group}/{scope}{resource}"))
        return {item["metadata"]["name"]: item for item in listed["items"]}

    def get(self, kind, name, namespace="default"):
        """The object, or None."""
        return self.items(kind, namespace).get(name)

    def events(self, namespace="default"):
        """The messages of all events, as one text."""
        return "\n".join(event["message"] for event in self.items("event", namespace).values())

    def wait_phase(self, kind, name, expected, namespace="default"):
        wait_for(lambda: phase(self.get(kind, name, namespace)), expected)

    def bindings(self, namespace="default"):
        """Claim name to volume name, for each pair that both sides call Bound and that is tied by the claim's uid."""
        volumes = self.items("pv").values()
        held = {v["spec"].get("claimRef", {}).get("uid"): v["metadata"]["name"] for v in volumes if phase(v) == "Bound"}
        return {
            name: claim["spec"]["volumeName"]
            for name, claim in self.items("pvc", namespace).items()
            if phase(claim) == "Bound" and held.get(claim["metadata"]["uid"]) == claim["spec"]["volumeName"]
        }

    def claim_uids(self, bound=False):
        """NAMESPACE/NAME to uid, for each claim that is not being deleted, or each such claim that is Bound."""
        return {
            "{namespace}/{name}".format(**claim["metadata"]): claim["metadata"]["uid"]
            for claim in self._list_everywhere("pvc")
            if "deletionTimestamp" not in claim["metadata"] and (not bound or phase(claim) == "Bound")
        }

    def wait_bound(self, expected, namespace="default"):
        """Waits until each claim of the mapping is bound to its volume."""
        wait_for(lambda: {c: v for c, v in self.bindings(namespace).items() if c in expected}, expected)

    def settle(self):
        """Returns once no claim or volume has changed for two full passes of the binder.

        Only for showing that something does not happen: wait for whatever should.
        """

        def versions():
            return [
                item["metadata"]["resourceVersion"] for kind in ("pv", "pvc") for item in self._list_everywhere(kind)
            ]

        def quiet():
            before = versions()
            time.sleep(2 * SYNC_SECONDS + 0.5)
            return versions() == before

        wait_for(quiet, timeout=300)

    def clear(self):
        """Deletes every object of the kinds in RESOURCES, in every namespace. Helm's releases are among the Secrets."""
        wait_for(lambda: [kind for kind in RESOURCES if self._delete_all(kind)], [], timeout=300)

    def _delete_all(self, kind):
        """Tells whether there was anything to delete. Without a grace period, no pod waits for a kubelet."""
        group, resource, namespaced = RESOURCES[kind]
        found = self._list_everywhere(kind)
        for namespace in {item["metadata"].get("namespace") for item in found}:
            scope = f"namespaces/{namespace}/" if namespaced else ""
            self._request(f"{group}/{scope}{resource}?gracePeriodSeconds=0", "DELETE")
        return bool(found)

    def _list_everywhere(self, kind):
        group, resource, _ = RESOURCES[kind]
        return json.loads(self._request(f"{group}/{resource}"))["items"]

    def set_default_class(self, name):
        """Creates the class, and returns once the API server gives it to new claims."""
        self.apply(storage_class(name, default=True))
        probe = ("create", "--dry-run=server", "-o", "jsonpath={.spec.storageClassName}", "-f", "-")
        wait_for(lambda: self.kubectl(*probe, stdin=stream(claim("probe"))).out, name)

    def scheduler(self):
        """Runs kube-scheduler for the length of a `with` block."""
        return self._running("scheduler", self._programs / "kube-scheduler", *self._component_flags())

    def attach_controller(self):
        """Runs the controller that attaches volumes to nodes for the length of a `with` block."""
        return self._running("attacher", *self._controller_manager("attachdetach"))

    @contextmanager
    def _running(self, name, *command):
        self._spawn(name, *command)
        try:
            yield
        finally:
            self._stop(name)

    def _start(self):
        etcd = shutil.which("etcd") or skip("etcd is not on PATH: tests/run installs it")
        client_port, peer_port, api_port = free_ports(3)
        store, peer = f"http://{LOOPBACK}:{client_port}", f"http://{LOOPBACK}:{peer_port}"
        self._server = f"https://{LOOPBACK}:{api_port}"
        key, certificate, tokens = self._write_credentials()
        trust = ssl.create_default_context(cafile=certificate)
        self._connection = http.client.HTTPSConnection(LOOPBACK, api_port, timeout=120, context=trust)
        self._spawn(
            "etcd",
            etcd,
            f"--data-dir={self.folder / 'etcd'}",
            f"--listen-client-urls={store}",
            f"--advertise-client-urls={store}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
            "--unsafe-no-fsync",
        )
        self._spawn(
            "apiserver",
            self._programs / "kube-apiserver",
            f"--etcd-servers={store}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--secure-port={api_port}",
            f"--tls-cert-file={certificate}",
            f"--tls-private-key-file={key}",
            f"--token-auth-file={tokens}",
            f"--service-account-key-file={certificate}",
            f"--service-account-signing-key-file={key}",
            f"--service-account-issuer={self._server}",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--authorization-mode=RBAC",
            "--endpoint-reconciler-type=none",
            "--enable-priority-and-fairness=false",
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
        )
        wait_for(self._is_ready, timeout=180)
        self._spawn("controllers", *self._controller_manager(CONTROLLERS))

    def _controller_manager(self, controllers):
        return (
            self._programs / "kube-controller-manager",
            *self._component_flags(),
            f"--controllers={controllers}",
            f"--pvclaimbinder-sync-period={SYNC_SECONDS}s",
            f"--flex-volume-plugin-dir={self.folder / 'flex'}",
        )

    def _component_flags(self):
        return (f"--kubeconfig={self.kubeconfig}", "--leader-elect=false", "--secure-port=0", *UNTHROTTLED)

    def _write_credentials(self):
        key, certificate, tokens = (self.folder / name for name in ("key.pem", "certificate.pem", "tokens.csv"))
        request = f"req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:{LOOPBACK}"
        run("openssl", *request.split(), "-keyout", key, "-out", certificate)
        tokens.write_text(f"{self._token},admin,admin,system:masters\n")
        address = {"server": self._server, "certificate-authority": str(certificate)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": address}],
            "users": [{"name": "test", "user": {"token": self._token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        self.kubeconfig.touch(mode=0o600)
        self.kubeconfig.write_text(stream(config))
        return key, certificate, tokens

    def _request(self, path, method="GET"):
        for name, process in self._processes.items():
            assert process.poll() is None, f"{name} has stopped:\n{(self.folder / f'{name}.log').read_text()[-2000:]}"
        try:
            return self._send(path, method)
        except (ConnectionError, ssl.SSLError):  # the server hangs up on a connection that has been idle
            return self._send(path, method)

    def _send(self, path, method):
        """All requests share one connection, since a handshake costs far more than a request."""
        try:
            self._connection.request(method, f"/{path}", headers={"Authorization": f"Bearer {self._token}"})
            response = self._connection.getresponse()
            body = response.read()
        except OSError:
            self._connection.close()
            raise
        if response.status >= http.HTTPStatus.BAD_REQUEST:
            raise OSError(f"{method} {path}: {response.status} {body[:500]}")
        return body

    def _is_ready(self):
        try:
            return bool(self._request("readyz") and self._request("api/v1/namespaces/default"))
        except OSError:
            return False

    def _spawn(self, name, *command):
        # No proxy, cloud or ETCD_ variable of the caller's may send it anywhere else. One thread idles most cheaply.
        environment = {"GOMAXPROCS": "1", "GOGC": "200"}
        with open(self.folder / f"{name}.log", "a") as log:
            self._processes[name] = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=self.folder, env=environment
            )

    def _stop(self, name):
        process = self._processes.pop(name)
        process.kill()
        process.wait()
