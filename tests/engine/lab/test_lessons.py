import re

import pytest

from quizwright import InputError
from quizwright.core.assets import asset_path
from quizwright.lab.writer.lessons import Lesson, read_lessons
from quizwright.quiz import lesson
from quizwright.quiz.records import SKILLS

ITEM = re.compile(rf"#\d (?:{'|'.join(SKILLS)})\n.+\nAnswer: (?P<key>.+)\nWrong: (?P<wrong>.+)")
TERM = re.compile(r"#\d term\n.+\nMeaning: .+")


def lessons_of(text, tmp_path):
    (tmp_path / "lessons.txt").write_text(text, "utf-8")
    return read_lessons(tmp_path / "lessons.txt")


def test_each_shipped_item_names_a_sentence_and_has_distinct_options():
    lessons = read_lessons(asset_path("writer/lessons.txt"))
    assert lessons
    for each in lessons:
        sentences = len(re.findall(r"^\d ", each.chat.request, re.MULTILINE))
        assert each.replies, each.chat.request
        for reply in each.replies:
            assert 1 <= int(reply[1]) <= sentences <= lesson.MOST_SENTENCES, reply
            if not TERM.fullmatch(reply):
                parts = ITEM.fullmatch(reply)
                options = [parts["key"], *parts["wrong"].split(lesson.OPTION_MARK)]
                assert len(set(options)) == len(options) >= 4, reply


def test_a_lesson_is_laid_out_as_a_quiz_shows_a_passage(tmp_path):
    found = lessons_of("# Bees\n1 Bees hum.\n2 They make wax.\n2 recall | What do bees make? | Wax | Silk\n", tmp_path)
    sentences, reply = ("Bees hum.", "They make wax."), lesson.reply(2, "recall", "What do bees make?", "Wax", ["Silk"])
    assert found == [Lesson("Bees", sentences, lesson.lesson_chat("Bees", sentences), (reply,))]


def test_a_lesson_may_teach_a_term_and_is_told_its_own_language(tmp_path):
    sentence = "La cera es una grasa que las abejas producen para construir los panales de la colmena."
    [found] = lessons_of(f"# Las abejas\n1 {sentence}\n1 term | Cera | Una grasa de las abejas\n", tmp_path)
    assert found.replies == (lesson.term_reply(1, "Cera", "Una grasa de las abejas"),)
    assert found.chat.request.endswith("in Spanish.")


def test_a_line_that_is_out_of_place_is_named(tmp_path):
    with pytest.raises(InputError, match="3 They make wax"):
        lessons_of("# Bees\n1 Bees hum.\n3 They make wax.\n", tmp_path)
