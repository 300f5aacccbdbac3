"""Moves the models to another folder. The old folder stays whole, and in use, until the new one is."""

import os
from pathlib import Path

from quizwright.core.errors import ModelError
from quizwright.core.files import replacing
from quizwright.core.monitor import Monitor
from quizwright.models.store import streams
from quizwright.models.store.folder import (
    VARIABLE,
    discard,
    partial_path,
    remember_folder,
    require_space,
    size_bytes,
    working_in,
)
from quizwright.models.store.installed import ModelStore


def move(store: ModelStore, folder: Path, monitor: Monitor) -> None:
    """Move the store's models. The user's own models are found there from then on, by every Quizwright."""
    old, new = store.folder.resolve(), folder.expanduser().resolve()
    if new == old:
        return
    if not store.own_folder and os.environ.get(VARIABLE):
        raise ModelError(f"The variable {VARIABLE} keeps the models in {old}. Remove it, then move them to {new}.")
    places = dict.fromkeys(place(role) for role in store.sources for place in (store.original, store.converted))
    models = [path.relative_to(store.folder) for path in (*places, *store.folder.glob("guests/*")) if path.is_dir()]
    if any(new.is_relative_to(old / model) for model in models):
        raise ModelError(f"{new} is inside one of the models. Choose another folder.")
    if not models:
        with working_in(new, monitor):
            return _switch(store, new)
    with working_in(old, monitor):
        with working_in(new, monitor):
            _copy(models, old, new, monitor)
            _switch(store, new)
        try:
            for model in models:
                discard(old / model)
        except OSError as error:
            monitor.notice(f"The models are now in {new}, but their old copy in {old} remains ({error.strerror}).")


def _switch(store: ModelStore, folder: Path) -> None:
    if store.own_folder:
        store.own_folder = folder
    else:
        remember_folder(folder)


def _copy(models: list[Path], old: Path, new: Path, monitor: Monitor) -> None:
    total = size_bytes(*(old / model for model in models))
    for model in models:
        if (new / model).exists() and (new / model).samefile(old / model):
            raise ModelError(f"{new / model} is a link to the models that are to be moved. Choose another folder.")
        discard(partial_path(new / model))
    if old.stat().st_dev != new.stat().st_dev:
        replaced = size_bytes(*(new / model for model in models))
        require_space(new, total - replaced, "Free some space there, or choose another folder.")
    meter = streams.Meter(monitor, "Moving the models", total)
    for model in models:
        if size_bytes(new / model) > size_bytes(old / model):  # A download that had only begun replaces nothing.
            continue
        discard(new / model)
        partial = partial_path(new / model)
        partial.mkdir(parents=True)
        try:
            with replacing(new / model, partial=partial):
                for path in filter(Path.is_file, (old / model).iterdir()):
                    _link_or_copy(path, partial / path.name, meter)
        finally:
            discard(partial)


def _link_or_copy(source: Path, target: Path, meter: streams.Meter) -> None:
    try:
        target.hardlink_to(source.resolve())
        meter.add(source.stat().st_size)
    except OSError:  # The folders are on two drives, or the drive has no links.
        streams.save(streams.chunks_of(source), target, meter)
