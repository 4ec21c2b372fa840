"""One real version writes a row, another starts on its files, and plan must have foreseen the outcome.

Every server listens on a Unix socket alone.
"""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pymongo
import pymysql
import pytest
from support import run, tool
from support.programs import db, found

VALUE = "written by the old version"
# PostgreSQL refuses to run as root.
AS_USER = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}


class Server:
    """A subclass has the command line, and reads and writes the row."""

    options = {}  # noqa: RUF012

    def __init__(self, image, home):
        self.image, self.home, self.socket = image, home, home / "socket"
        name, self.version = image.split(":")
        program = self.program.format(name=name.split("/")[-1])
        self.path = Path(tool(f"{program}_{self.version}".upper().replace("-", "_").replace(".", "_")))

    def prepare(self, files):
        files.mkdir()

    @contextmanager
    def started(self, files):
        """Yields whether it answers. One that refuses the files exits."""
        with (self.home / "log").open("w") as log:
            process = subprocess.Popen(self.command(files), stdout=log, stderr=log, cwd=self.home, **self.options)
        try:
            deadline = time.monotonic() + 240
            while process.poll() is None and not self.answers():
                assert time.monotonic() < deadline, self.log
                time.sleep(0.1)
            yield process.poll() is None
        finally:
            process.terminate()
            process.wait()

    @property
    def log(self):
        return (self.home / "log").read_text()


class PostgreSQL(Server):
    program, folder, options = "postgres", "/srv/db", AS_USER
    refusals = ("database files are incompatible with server",)

    def prepare(self, files):
        command = [self.path.with_name("initdb"), "--no-sync", "--no-locale", "--username=test", files]
        subprocess.run(command, check=True, capture_output=True, cwd=self.home, **AS_USER)

    def command(self, files):
        return [self.path, "-F", "-D", files, "-h", "", "-k", self.home]

    def sql(self, text, status=0):
        return run(
            self.path.with_name("psql"), "-XAt", "-h", self.home, "-U", "test", "postgres", "-c", text, status=status
        )

    def answers(self):
        return self.sql("select 1", status=None).status == 0

    def write(self):
        self.sql(f"create table notes as select '{VALUE}'::text")

    def read(self):
        return self.sql("select * from notes").out.strip()


class MySQL(Server):
    program, folder = "mysqld", "/var/lib/mysql"
    refusals = ("Data Dictionary initialization failed",)

    def command(self, files):
        lean = [
            "--skip-log-bin",
            "--performance-schema=OFF",
            "--innodb-redo-log-capacity=8M",
            "--innodb-doublewrite=OFF",
        ]
        offline = ["--skip-networking", "--loose-mysqlx=OFF", f"--socket={self.socket}"]
        user = ["--user=root"] if os.geteuid() == 0 else []
        return [self.path, "--no-defaults", f"--datadir={files}", *offline, *lean, *user]

    def prepare(self, files):
        run(*self.command(files), "--initialize-insecure")

    def sql(self, *statements):
        with pymysql.connect(unix_socket=str(self.socket), user="root", autocommit=True) as connection:
            cursor = connection.cursor()
            for statement in statements:
                cursor.execute(statement)
            return cursor.fetchone()

    def answers(self):
        try:
            return self.sql("select 1")
        except pymysql.OperationalError:
            return False

    def write(self):
        self.sql("create database app", f"create table app.notes as select '{VALUE}' as note")

    def read(self):
        return self.sql("select * from app.notes")[0]


class MongoDB(Server):
    program, folder = "mongod", "/data/db"
    refusals = ("featureCompatibilityVersion",)

    def __init__(self, image, home):
        super().__init__(image, home)
        self.socket = home / "mongo.sock"

    def command(self, files):
        return [self.path, "--dbpath", files, "--bind_ip", self.socket, "--nounixsocket"]

    def client(self, patience=30_000):
        return pymongo.MongoClient(
            f"mongodb://{str(self.socket).replace('/', '%2F')}", serverSelectionTimeoutMS=patience
        )

    def answers(self):
        try:
            with self.client(200) as client:
                return client.admin.command("ping")
        except pymongo.errors.PyMongoError:
            return False

    def write(self):
        with self.client() as client:
            client.app.notes.insert_one({"note": VALUE})

    def read(self):
        with self.client() as client:
            return client.app.notes.find_one()["note"]


class Redis(Server):
    program, folder = "{name}-server", "/data"
    refusals = ("Can't handle RDB format version", "Wrong signature")

    def command(self, files):
        return [self.path, "--port", "0", "--unixsocket", self.socket, "--dir", files]

    def call(self, *words):
        client = self.path.with_name(self.path.name.replace("server", "cli"))
        return run(client, "-s", self.socket, *words, status=None).out.strip()

    def answers(self):
        return self.call("ping") == "PONG"

    def write(self):
        assert (self.call("set", "note", VALUE), self.call("save")) == ("OK", "OK")

    def read(self):
        return self.call("get", "note")


KEY_VALUE = ["redis:7.2", "redis:7.4", "redis:8.6", "valkey/valkey:9.0"]
PAIRS = [
    (PostgreSQL, "postgres:16.10", "postgres:16.10"),
    (PostgreSQL, "postgres:16.10", "postgres:17.6"),
    (PostgreSQL, "postgres:16.10", "postgres:18.1"),
    (PostgreSQL, "postgres:17.6", "postgres:16.10"),
    (MySQL, "mysql:8.0", "mysql:8.4"),
    (MySQL, "mysql:8.0", "mysql:9.6"),
    (MySQL, "mysql:8.4", "mysql:9.6"),
    (MySQL, "mysql:8.4", "mysql:8.0"),
    (MongoDB, "mongo:6.0", "mongo:7.0"),
    (MongoDB, "mongo:6.0", "mongo:8.0"),
    (MongoDB, "mongo:7.0", "mongo:8.0"),
    (MongoDB, "mongo:7.0", "mongo:6.0"),
    *((Redis, old, new) for old in KEY_VALUE for new in KEY_VALUE if old != new),
]


@pytest.fixture(scope="module")
def home():
    """A socket's path must be short, and PostgreSQL's user must reach it."""
    with tempfile.TemporaryDirectory(prefix="claimpin-") as folder:
        if AS_USER:
            shutil.chown(folder, **AS_USER)
        yield Path(folder)


def files_of(server):
    """A copy of what this version has written."""
    written, copy = server.home / server.image.replace("/", "-").replace(":", "-written-"), server.home / "copy"
    if not written.exists():
        server.prepare(written)
        with server.started(written) as answers:
            assert answers, server.log
            server.write()
    shutil.rmtree(copy, ignore_errors=True)
    run("cp", "--archive", written, copy)
    return copy


@pytest.mark.parametrize(("kind", "old", "new"), PAIRS, ids=[f"{old}-{new}" for _, old, new in PAIRS])
def test_plan_warns_exactly_when_the_real_server_refuses(plan, home, kind, old, new):
    files, server = files_of(kind(old, home)), kind(new, home)
    with server.started(files) as answers:
        if answers:
            assert server.read() == VALUE
        else:
            assert any(reason in server.log for reason in kind.refusals), server.log
    before, after = (db(image, kind.folder, {"PGDATA": kind.folder}) for image in (old, new))
    warnings = [rule for severity, rule in found(plan(before, after)) if severity == "warning"]
    assert warnings == ([] if answers else ["data-unreadable"])
