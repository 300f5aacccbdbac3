from typing import NamedTuple

import pytest

from quizwright.export import FORMATS, ExportOptions, export


class Written(NamedTuple):
    path: object
    data: bytes
    notices: tuple


@pytest.fixture
def write(tmp_path):
    def write(result, format, **options):
        path = tmp_path / f"{format}{FORMATS[format].suffix}"
        notices = export(result, path, format=format, options=ExportOptions(**options))
        return Written(path, path.read_bytes(), notices)

    return write
