import textwrap

import pytest

from quizwright.documents import read_text

BLOCKS = [
    "How Rivers Shape the Land",
    "A river carries sand and gravel from the hills to the sea. Where it flows quickly, it cuts a steep-sided valley. "
    "Where it slows, it drops the heaviest stones first, and the finest silt settles last of all.",
    "Floods and Floodplains",
    "In a flood the water spreads over the valley floor, and each grain of clay – about 2 µm wide – sinks slowly. "
    "Farmers on the Nile didn’t fear the flood, since every m² of their fields was renewed by it.",
    "A delta grows where the river meets the sea and can carry its load no further.",
]
CLEAN = "\n\n".join(BLOCKS)


def wrapped(width, between):
    return between.join(textwrap.fill(block, width) for block in BLOCKS)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(BLOCKS),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("fl", "ﬂ").replace("fi", "ﬁ"),
        CLEAN.replace("gravel", "gra\u00advel").replace("Nile", "Ni\u200ble"),
        CLEAN.replace(". ", ".  ").replace("\n\n", " \n\t\n\n"),
        wrapped(40, "\n\n"),
        wrapped(72, "\n\n"),
        wrapped(66, "\n"),
        textwrap.indent(wrapped(60, "\n\n"), "    "),
    ],
)
def test_text_as_people_save_it_reads_like_the_clean_text(text):
    assert read_text(text) == read_text(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_common_encodings_keep_every_character(read, encoding):
    assert read("rivers.txt", CLEAN.encode(encoding)).text == CLEAN


def test_first_line_is_the_title_and_short_lines_are_headings():
    document = read_text(CLEAN)
    assert document.title == BLOCKS[0]
    assert [(section.heading, section.level) for section in document.sections] == [(BLOCKS[0], 1), (BLOCKS[2], 2)]


def test_untitled_text_takes_the_file_name_or_no_title(read):
    assert read("deltas.txt", BLOCKS[-1]).title == "deltas"
    assert read_text(BLOCKS[-1]).title == ""


@pytest.mark.parametrize("furniture", ["12\n", "\nPage 3 of 9\n\n", "\f14 CHAPTER 2. RIVERS\n"])
def test_text_pasted_from_a_pdf_loses_its_hyphens_and_page_furniture(furniture):
    pasted = (
        "A river carries sand and gravel from the moun-\ntains to the sea, and on its way it cuts a steep-\n"
        f"sided valley whose floor is slowly widened by\n{furniture}the wandering of the channel over the years.\n"
    )
    assert read_text(pasted).text == (
        "A river carries sand and gravel from the mountains to the sea, and on its way it cuts a steep-sided valley "
        "whose floor is slowly widened by the wandering of the channel over the years."
    )


def test_lists_captions_and_bylines_are_not_prose(texts):
    document = read_text(
        f"Rivers\nby A. Teacher\n{BLOCKS[1]}\nFigure 2: A delta from the air\nRivers carry:\n- sand\n• fine silt\n"
        f"Long rivers include:\nNile\nAmazon\n{BLOCKS[4]}"
    )
    assert texts(document, "item") == ["sand", "fine silt", "Nile", "Amazon"]
    assert texts(document, "aside") == ["by A. Teacher", "Figure 2: A delta from the air"]


def test_short_turns_in_a_dialogue_are_not_headings():
    document = read_text("\n\n".join(["Teacher: Good morning", "Pupil: What is a delta?"] * 3))
    assert [section.heading for section in document.sections] == [""]
