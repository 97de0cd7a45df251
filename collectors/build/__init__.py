"""Compiles C and C++ into static x86-64 executables that depend on the sources alone."""

from asc_data.collectors.build.compiler import Executable, compile_program
from asc_data.collectors.build.recipe import BUILDS, LANGUAGES, Recipe
from asc_data.collectors.build.toolchain import BuildError

__all__ = ["BUILDS", "LANGUAGES", "BuildError", "Executable", "Recipe", "compile_program"]
