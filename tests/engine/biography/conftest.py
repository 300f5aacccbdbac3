import pytest

from quizwright.biography import parse_infoboxes, write_biography
from quizwright.core.options import BiographyOptions


@pytest.fixture
def write():
    """The biography of the one person in a text."""

    def write(text, **options):
        (infobox,) = parse_infoboxes(text)
        return write_biography(infobox, BiographyOptions(**options))

    return write
