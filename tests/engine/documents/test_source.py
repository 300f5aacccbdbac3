import pytest

from quizwright import read_text
from quizwright.core.errors import InputError
from quizwright.documents.source import Source

LESSON = """Teacher: Good morning everyone, I hope you had a nice weekend.

Sam: Sorry I am late, my bus did not come this morning.

Teacher: Um, evaporation turns liquid water into a gas called water vapour.

Sam: Can we open the window?

Teacher: Clouds form when water vapour cools and condenses on specks of dust.

Teacher: Your homework is page twelve, and I want it on my desk by Friday.
"""


def test_a_transcript_keeps_its_content_and_marks_its_small_talk():
    source = Source(read_text(LESSON))
    content = [sentence for sentence in source.sentences if not source.is_small_talk(sentence)]
    assert [sentence.text.split()[0].lower() for sentence in content] == ["evaporation", "clouds"]
    assert content[0].speaker == "Teacher"
    assert content[0].evidence.text.startswith("Um, evaporation")


def test_a_long_text_is_kept_whole_and_can_be_searched():
    text = "\n\n".join(f"The river carries stone number {number} down to the sea." for number in range(3000))
    source = Source(read_text(text))
    assert len(source.sentences) == 3000
    assert source.search("stone 2999")[0][0].index == 2999


def test_a_language_that_is_not_supported_is_named_in_words():
    text = "Sverige är ett land i norra Europa som har många sjöar och stora skogar. " * 4
    with pytest.raises(InputError, match="seems to be in Swedish"):
        Source(read_text(text))


def test_a_heading_in_capitals_is_a_topic_in_title_case():
    source = Source(
        read_text(f"# THE CLOUD’S WATER\n\n{'Clouds form when water vapour cools on specks of dust. ' * 4}")
    )
    assert source.sentences[0].heading == "The Cloud’s Water"
