"""The object that `asc_data.open()` returns: a store, with everything that can be done to one."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from asc_data.extras import explaining_missing_extras
from asc_data.store import Store

if TYPE_CHECKING:
    from asc_data.pipeline.add import add
    from asc_data.pipeline.importing import import_path
    from asc_data.pipeline.simulate import simulate
    from asc_data.tasks import task
    from asc_data.tasks.features import features


class _Deferred:
    """A method that is a function of another module, imported on first use: most are heavy."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        with explaining_missing_extras():
            function = getattr(import_module(self._module), self._name)
        return explaining_missing_extras()(function).__get__(instance, owner)


class Dataset(Store):
    """A store that can also collect, import, look features up and pose tasks."""

    if TYPE_CHECKING:
        add = add
        simulate = simulate
        import_path = import_path
        features = features
        task = task
    else:
        add = _Deferred("asc_data.pipeline.add")
        simulate = _Deferred("asc_data.pipeline.simulate")
        import_path = _Deferred("asc_data.pipeline.importing")
        features = _Deferred("asc_data.tasks.features")
        task = _Deferred("asc_data.tasks")
