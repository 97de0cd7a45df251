"""Refuses SQL that could write.

DuckDB has no setting that lets a query read users' files yet write none, so the query itself is
examined. Its statement type is not enough: COPY can sit in a WITH clause, and a few table
functions run SQL that they are given as text.
"""

import re

import duckdb

from asc_data.store.errors import QueryError

_LEAD = r"(?is)(?:\s|--[^\r\n]*[\r\n]|/\*(?:(?!/\*).)*?\*/)*+"
_EXPLAIN = re.compile(rf"{_LEAD}explain\s+(?:analy[sz]e\s+|\((?:analy[sz]e|format)[\w ,]*\))?")
_QUERY_START = re.compile(rf"{_LEAD}(?:\(|(?:select|from|with|pivot)\b)")
_FUNCTIONS = (
    r"query|json_execute_serialized_sql|enable_logging|enable_profiling"
    r"|\w+_external_resource\w*|\w+_grammar_extension"
)
_WRITES_IN_TREE = re.compile(
    rf'(?i)"type":"(COPY|INSERT|UPDATE|DELETE|MERGE)\w*"|"function_name":"({_FUNCTIONS})"'
)
_WRITES_IN_TEXT = re.compile(rf"(?i)(?<![a-z])(copy|insert|update|delete|merge|{_FUNCTIONS})\b")


def require_read_only(connection: duckdb.DuckDBPyConnection, query: str) -> None:
    query.encode()  # DuckDB reports text that it can't encode as a TypeError
    statements = connection.extract_statements(query)
    if len(statements) != 1:
        raise QueryError(f"Give one query. This text holds {len(statements)} statements.")
    kind = statements[0].type.name
    if kind == "EXPLAIN" and (prefix := _EXPLAIN.match(query)):
        require_read_only(connection, query[prefix.end() :])  # EXPLAIN ANALYZE runs it
        return
    # A PIVOT that has to look up its columns is several statements to DuckDB.
    if kind != "SELECT" and not (kind == "MULTI" and _QUERY_START.match(query)):
        raise _refusal("this statement" if kind == "MULTI" else kind)
    [(tree,)] = connection.sql(f"select json_serialize_sql({quote(query)})").fetchall()
    has_tree = tree.startswith('{"error":false')
    if match := _WRITES_IN_TREE.search(tree) if has_tree else _WRITES_IN_TEXT.search(query):
        raise _refusal(match[1] or f"{match[2]}()")


def quote(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _refusal(what: str) -> QueryError:
    return QueryError(
        f"SQL only reads a store, so {what} is not allowed. Use --out to save a result, "
        "and `asc-data add` or `asc-data remove` to change rows."
    )
