"""Pages and dialogs are found by looking, so that adding one takes one file."""

import importlib
import pkgutil
from typing import Any

__all__ = ["defined_in"]


def defined_in(package: str, name: str) -> list[Any]:
    """The value of this name in each module of a subpackage that has it, by their `order`."""
    parent = importlib.import_module(f"{__package__}.{package}")
    names = [module.name for module in pkgutil.iter_modules(parent.__path__, f"{parent.__name__}.")]
    modules = map(importlib.import_module, names)
    return sorted(
        (getattr(module, name) for module in modules if hasattr(module, name)), key=lambda item: item.order
    )
