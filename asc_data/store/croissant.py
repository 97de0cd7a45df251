from asc_data.store.manifest import Manifest


def render_croissant(manifest: Manifest) -> bytes:
    return b""
