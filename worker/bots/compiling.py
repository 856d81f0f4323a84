"""Compiling the simulators that training runs on. No bot needs this to play."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def jit(function: Function) -> Function:
    """Without numba, which only the `train` extra installs, the same code runs uncompiled."""
    try:
        from numba import njit
    except ImportError:
        return function
    return cast(Function, njit(cache=True)(function))
