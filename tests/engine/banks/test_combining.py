from dataclasses import replace

from engine.export.samples import BLANK, CHOICE, SHORT, SUMMARY, TRUE_FALSE

from quizwright import Monitor, Quiz, export, merge_quizzes, read_text, save, search_quizzes
from quizwright.saved import sources_of, with_sources


def test_merging_keeps_the_order_and_gives_a_repeated_question_once():
    shuffled = replace(CHOICE, options=CHOICE.options[::-1], answer=1)
    other_key = replace(CHOICE, answer=0)
    first = Quiz(title="Tides", questions=(CHOICE, BLANK), instructions="No notes.")
    second = Quiz(title="Seas", questions=(shuffled, other_key, SHORT), notices=("Item 4 is left out.",))
    merged = merge_quizzes([first, second])
    assert (merged.title, merged.instructions) == ("Tides", "No notes.")
    assert merged.questions == (CHOICE, BLANK, other_key, SHORT)
    assert merged.notices[0] == "Seas: Item 4 is left out." and "given once" in merged.notices[1]


def test_merging_keeps_every_source_and_says_which_the_evidence_is_from():
    documents = tuple(read_text(f"# {title}\n\nThe sea rises.", name=title) for title in ("Moon", "Bays"))
    quizzes = [
        with_sources(Quiz(title="Q", questions=(question,)), [document])
        for question, document in zip((CHOICE, SHORT), documents, strict=True)
    ]
    merged = merge_quizzes(quizzes)
    assert sources_of(merged) == documents
    assert [question.evidence.document for question in merged.questions] == ["Moon", "Bays"]


def test_a_search_finds_each_question_once_in_a_folder_of_mixed_files(tmp_path):
    quiz = Quiz(title="Year 9", questions=(SHORT, CHOICE, TRUE_FALSE))
    (tmp_path / "old").mkdir()
    save(quiz, tmp_path / "old" / "tides.json")
    export(Quiz(title="Copy", questions=(CHOICE,)), tmp_path / "a.xml")
    save(SUMMARY, tmp_path / "summary.json")
    (tmp_path / "lesson.txt").write_text("The Moon raises tides.")
    (match,) = search_quizzes(tmp_path, "MÓON tidal")
    assert (match.question, match.path.name, match.title) == (CHOICE, "tides.json", "Year 9")
    assert len(search_quizzes([tmp_path], "")) == 3


def test_a_named_file_that_cannot_be_searched_gets_a_notice(tmp_path):
    notices = []
    assert search_quizzes([tmp_path / "gone.json"], "tide", monitor=Monitor(notice=notices.append)) == []
    assert "gone.json" in notices[0]
