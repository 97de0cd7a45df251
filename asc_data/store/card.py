from asc_data.store.manifest import Manifest


def render_card(manifest: Manifest) -> str:
    return ""
