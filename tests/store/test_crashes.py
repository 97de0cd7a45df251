"""Kills, a full disk and rival writers. Set ASC_DATA_KILLS=200 for a longer run."""

import contextlib
import errno
import itertools
import multiprocessing
import os
import random
import time

import pytest

from asc_data.store import Store, StoreError
from support.store import contents, losses, new_store, program, trace, write_forever, write_some

KILLS = int(os.environ.get("ASC_DATA_KILLS", "4"))

# A fork server imports the libraries once, and has none of their threads.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(["support.store", "asc_data.store.writing", "pandas"])


def assert_no_leftovers(store):
    versions = [Store(store.path, n).manifest for n in store.log()["version"].to_pylist()]
    used = {item.path for version in versions for item in (version, *version.blobs())}
    assert set(contents(store.path)) - used <= {"README.md", "croissant.json", ".asc-lock"}


def test_a_kill_at_any_moment_leaves_a_whole_version(tmp_path):
    rng = random.Random(0)
    path = new_store(tmp_path / "s", program("left", loss=0.0), program("right", loss=0.0)).path
    interrupted = 0
    while interrupted < KILLS:
        receiver, sender = processes.Pipe(duplex=False)
        writer = processes.Process(target=write_forever, args=(path, sender))
        writer.start()
        sender.close()
        finished = receiver.recv()
        time.sleep(rng.uniform(0, 0.3))
        writer.kill()
        writer.join()
        with contextlib.suppress(EOFError):
            while True:
                finished = receiver.recv()
        interrupted += (path / ".asc-staging").exists()
        store = Store(path)
        found = losses(store)
        assert found["left"] == found["right"] >= finished
        assert store.verify() == []
    store.commit("After the kills", [program("last")])
    assert_no_leftovers(store)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_full_disk_at_any_step_leaves_a_whole_version(tmp_path, monkeypatch, call):
    store = new_store(tmp_path / "s", trace("a"))
    real = getattr(os, call)
    for step in itertools.count():
        before, version, calls = contents(store.path), Store(store.path).version, itertools.count()

        def fail_once(*arguments, step=step, calls=calls):
            if next(calls) == step:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(os, call, fail_once)
            try:
                store.commit("Add", [trace(f"t{step}")])
                break
            except StoreError as error:
                assert "No space left" in str(error)
        if Store(store.path).version == version:
            assert contents(store.path) == before
        else:
            assert f"t{step}" in Store(store.path).fingerprints("trace")
        assert_no_leftovers(Store(store.path))
    assert step > 4
    assert store.verify() == []


def test_eight_writers_lose_nothing_and_a_reader_sees_whole_versions(tmp_path):
    path, commits = new_store(tmp_path / "s").path, max(2, KILLS // 8)
    writers = [processes.Process(target=write_some, args=(path, n, commits)) for n in range(8)]
    for writer in writers:
        writer.start()
    while any(writer.is_alive() for writer in writers):
        store = Store(path)
        counts = store.sql("select (select count(*) from programs), count(*) from rounds")
        assert counts.fetchall() == [(store.version, 3 * store.version)]
        time.sleep(0.05)
    assert [writer.exitcode for writer in writers] == [0] * 8
    store = Store(path)
    assert store.version == len(losses(store)) == 8 * commits
    assert store.verify() == []
    assert_no_leftovers(store)
