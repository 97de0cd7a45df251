"""Prints docs/commands.md: `python -m asc_data.cli.reference > docs/commands.md`."""

from typing import Any

import typer

from asc_data.cli import app


def reference() -> str:
    root: Any = typer.main.get_command(app)
    sections = [
        "# Commands\n\nEach command's `--help`. Results go to standard output, and progress and "
        "messages to standard error.\n"
    ]
    for name, command in root.commands.items():
        context = command.context_class(command, info_name=f"asc-data {name}", terminal_width=100)
        sections.append(f"## {name}\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    print(reference(), end="")
