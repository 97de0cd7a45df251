"""A stand-in for the Hugging Face Hub on loopback: one dataset, with commits, tags and LFS."""

import hashlib
import json
import re
from base64 import b64decode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

REPOSITORY = "alice/asc-ip"
_API = f"/api/datasets/{REPOSITORY}"


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.commits = {}
        self.refs = {}
        self.large_files = {}
        self.calls = []
        self.refuse = None
        """The name of a call to answer with an error."""

    def files(self, revision):
        return self.commits[self.refs.get(revision, revision)]

    def add_commit(self, files):
        oid = hashlib.sha1(str(len(self.commits)).encode()).hexdigest()
        self.commits[oid], self.refs["main"] = files, oid
        return oid


@contextmanager
def running_hub():
    with Hub() as hub:
        Thread(target=hub.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()


class _Handler(BaseHTTPRequestHandler):
    routes = (
        ("create", "/api/repos/create"),
        ("validate", "/api/validate-yaml"),
        ("refs", f"{_API}/refs"),
        ("info", f"{_API}(?:/revision/(.+))?"),
        ("tree", f"{_API}/tree/([^/]+)/?"),
        ("preupload", f"{_API}/preupload/main"),
        ("batch", f"/datasets/{REPOSITORY}.git/info/lfs/objects/batch"),
        ("upload", r"/lfs/(\w+)"),
        ("commit", f"{_API}/commit/main"),
        ("tag", f"{_API}/tag/(.+)"),
        ("download", f"/datasets/{REPOSITORY}/resolve/([^/]+)/(.+)"),
    )

    def route(self):
        self.hub = self.server
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        for name, pattern in self.routes:
            if match := re.fullmatch(pattern, unquote(urlsplit(self.path).path)):
                self.hub.calls.append(name)
                if name == self.hub.refuse:
                    return self.reply({"error": "The stand-in refuses"}, 400)
                try:
                    return getattr(self, name)(*match.groups())
                except KeyError:
                    return self.reply({}, 404, {"X-Error-Code": "RevisionNotFound"})
        return self.reply({}, 404, {"X-Error-Code": "RepoNotFound"})

    do_GET = do_HEAD = do_POST = do_PUT = route

    def reply(self, content, status=200, headers=None):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass

    def create(self):
        exists = bool(self.hub.commits)
        if not exists:
            self.hub.add_commit({".gitattributes": b""})
        self.reply({"url": f"{self.hub.url}/datasets/{REPOSITORY}"}, 409 if exists else 200)

    def validate(self):
        self.reply({})

    def refs(self):
        refs = [{"name": n, "ref": n, "targetCommit": oid} for n, oid in self.hub.refs.items()]
        self.reply({"branches": refs[:1], "tags": refs[1:], "converts": []})

    def info(self, revision):
        self.reply({"id": REPOSITORY, "sha": self.hub.refs[revision or "main"]})

    def tree(self, revision):
        self.reply(
            [
                {"type": "file", "path": path, "size": len(content), "oid": _etag(content)}
                for path, content in self.hub.files(revision).items()
            ]
        )

    def preupload(self):
        paths = [file["path"] for file in json.loads(self.body)["files"]]
        modes = {path: "lfs" if path.endswith(".parquet") else "regular" for path in paths}
        files = [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]
        self.reply({"files": files})

    def batch(self):
        objects = json.loads(self.body)["objects"]
        for wanted in objects:
            if wanted["oid"] not in self.hub.large_files:
                wanted["actions"] = {"upload": {"href": f"{self.hub.url}/lfs/{wanted['oid']}"}}
        self.reply({"transfer": "basic", "objects": objects})

    def upload(self, oid):
        self.hub.large_files[oid] = self.body
        self.reply({})

    def commit(self):
        files = dict(self.hub.files("main"))
        for line in map(json.loads, self.body.splitlines()):
            kind, value = line["key"], line["value"]
            if kind == "file":
                files[value["path"]] = b64decode(value["content"])
            elif kind == "lfsFile":
                files[value["path"]] = self.hub.large_files[value["oid"]]
            elif kind == "deletedFile":
                del files[value["path"]]
        oid = self.hub.add_commit(files)
        url = f"{self.hub.url}/datasets/{REPOSITORY}/commit/{oid}"
        self.reply({"commitOid": oid, "commitUrl": url})

    def tag(self, revision):
        self.hub.refs[json.loads(self.body)["tag"]] = self.hub.refs.get(revision, revision)
        self.reply({})

    def download(self, revision, path):
        content = self.hub.files(revision)[path]
        commit = self.hub.refs.get(revision, revision)
        self.reply(content, headers={"ETag": f'"{_etag(content)}"', "X-Repo-Commit": commit})


def _etag(content):
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
