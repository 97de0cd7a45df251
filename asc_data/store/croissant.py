"""A version's description in MLCommons' Croissant 1.0 format."""

from typing import Any

from asc_data.schema import TABLES
from asc_data.schema.model import Column, Table
from asc_data.store.card import CAVEATS, CREDIT, NAME, SUMMARY
from asc_data.store.manifest import Manifest, encode_json

_DATA_TYPES = {
    "int64": "sc:Integer",
    "float64": "sc:Float",
    "string": "sc:Text",
    "bool": "sc:Boolean",
    "binary": "sc:Text",
}
_TERMS = (
    "citeAs column equivalentProperty extract field fileObject fileProperty fileSet format "
    "includes isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated "
    "replace samplingRate separator source subField transform"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}


def render_croissant(manifest: Manifest) -> bytes:
    tables = [table for table in TABLES.values() if manifest.files(table.name)]
    version = manifest.release or f"0.0.{manifest.version}"
    return encode_json(
        {
            "@context": _CONTEXT,
            "@type": "sc:Dataset",
            "conformsTo": "http://mlcommons.org/croissant/1.0",
            "name": NAME,
            "description": " ".join((SUMMARY, *CAVEATS, CREDIT)),
            "license": "https://creativecommons.org/licenses/by/4.0/",
            "version": version,
            "datePublished": manifest.created,
            "citeAs": f"The asc-data project. {NAME}, version {version}.",
            "distribution": [_file_set(table, manifest) for table in tables],
            "recordSet": [_record_set(table) for table in tables],
        }
    )


def _file_set(table: Table, manifest: Manifest) -> dict[str, Any]:
    return {
        "@type": "cr:FileSet",
        "@id": f"{table.name}-files",
        "encodingFormat": "application/x-parquet",
        # No wildcard: the folder may also hold the files of other versions.
        "includes": [file.path for file in manifest.files(table.name)],
    }


def _record_set(table: Table) -> dict[str, Any]:
    return {
        "@type": "cr:RecordSet",
        "@id": table.name,
        "description": f"A row is {table.row}.",
        "key": [{"@id": f"{table.name}/{name}"} for name in table.key],
        "field": [_field(table, column) for column in table.columns],
    }


def _field(table: Table, column: Column) -> dict[str, Any]:
    facts = {"Unit": column.unit, "Role": column.role, "Tier": column.tier}
    stated = (f"{name}: {value}." for name, value in facts.items() if value)
    return {
        "@type": "cr:Field",
        "@id": f"{table.name}/{column.name}",
        "description": " ".join((column.meaning, *stated)),
        "dataType": _DATA_TYPES[column.type],
        "source": {"fileSet": {"@id": f"{table.name}-files"}, "extract": {"column": column.name}},
    }
