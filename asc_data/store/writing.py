from datetime import UTC, datetime
from asc_data.store.manifest import *
from asc_data.store.transaction import transaction
from asc_data.store.packs import Packer, conformed
def _now(): return datetime.now(UTC).isoformat(timespec="seconds")
def create(root, source):
    with transaction(root) as change:
        if list_versions(root): raise StoreError(f"{root} is a store already.")
        change.add(Manifest(0, None, _now(), "Start an empty store", schema_digest(), ()))
def commit(location, message, row_sets):
    row_sets = [conformed(r) for r in row_sets]
    with transaction(location.write) as change:
        base = read_manifest(list_versions(change.root)[-1])
        packer = Packer(change, base); packer.add(row_sets)
        m = Manifest(base.version + 1, None, _now(), message, schema_digest(), tuple(packer.packs))
        change.add(m)
    return m
