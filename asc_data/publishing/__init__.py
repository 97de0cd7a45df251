"""Gets a release to other people: the upload to the Hub, and the column reference."""

from asc_data.publishing.upload import publish

__all__ = ["publish"]
