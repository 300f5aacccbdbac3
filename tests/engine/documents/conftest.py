from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from quizwright.documents import read_document
from quizwright.documents.source import teaching_sentences


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes under a name, and reads that file."""

    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path, **options)

    return read


@pytest.fixture
def texts():
    """A document's paragraphs of one role, from its teaching sections or from the others."""

    def texts(document, role="prose", teaching=True):
        sections = [section for section in document.sections if section.teaching == teaching]
        return [paragraph.text for section in sections for paragraph in section.paragraphs if paragraph.role == role]

    return texts


@pytest.fixture
def taught():
    """The sentences that a quiz or a summary may draw on."""
    return lambda document: [sentence.text for sentence in teaching_sentences(document)]


@pytest.fixture
def typeset():
    """Typst markup as a small PDF or PNG."""

    def typeset(markup, format="pdf"):
        import typst

        return typst.compile(markup.encode(), format=format, ignore_system_fonts=True)

    return typeset


@pytest.fixture
def zipped():
    def zipped(members):
        buffer = BytesIO()
        with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return zipped
