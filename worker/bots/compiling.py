"""Compiling a bot's own modules for training, by numba from the `train` extra."""

from inspect import getmembers, isfunction
from types import ModuleType

from numba.extending import register_jitable


def make_jitable(*modules: ModuleType, error_model: str = "python") -> None:
    """Let compiled code call every function of these modules."""
    for module in modules:
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__:
                register_jitable(error_model=error_model)(function)
