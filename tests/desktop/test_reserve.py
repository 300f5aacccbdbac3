"""Questions that are written ahead while the teacher reviews."""

import pytest

DAYS = "\n\n".join(f"The tide comes in on day {day}. Then it goes out." for day in range(9))


@pytest.fixture
def with_one(teacher):
    """A teacher who is about to ask for one question."""
    teacher.switch("varied")
    teacher.window.models.draft_ahead.setChecked(True)
    teacher.paste(DAYS)
    teacher.page.form.count.setValue(1)
    return teacher


def wait_for_spares(teacher, count):
    teacher.wait(lambda: len(teacher.window.reserve.questions) == count and teacher.window.runner.free)


def test_replace_is_instant_and_the_reserve_fills_again(with_one):
    teacher = with_one
    teacher.generate()
    wait_for_spares(teacher, 3)
    assert len(teacher.stems) == 1 and not teacher.told
    teacher.menus.replace.trigger()
    assert teacher.stems == ["What does paragraph 2 say?"] and teacher.window.runner.free
    wait_for_spares(teacher, 3)
    assert [question.stem[-6] for question in teacher.window.reserve.questions] == ["3", "4", "5"]


def test_a_spare_is_not_used_once_the_quiz_has_its_point_or_the_options_have_changed(with_one):
    teacher = with_one
    teacher.generate()
    wait_for_spares(teacher, 3)
    teacher.choose(teacher.menus.add_one)
    teacher.menus.replace.trigger()
    assert [stem[-6] for stem in teacher.stems] == ["1", "3"]
    teacher.page.form.choices.setCurrentText("3 options")
    teacher.menus.replace.trigger()
    assert teacher.window.runner.busy and not teacher.window.reserve.questions
    teacher.wait()


def test_writing_ahead_gives_way_to_a_task_and_to_a_quiet_job(with_one):
    teacher, runner = with_one, with_one.window.runner
    teacher.generate()
    teacher.switch("hold")
    teacher.wait(lambda: len(teacher.window.reserve.questions) == 1)
    teacher.keys("Ctrl+2")
    teacher.generate()
    assert teacher.page.items and not teacher.told
    teacher.wait(lambda: not runner.free)
    teacher.keys("Ctrl+6")
    teacher.wait(lambda: teacher.window.models.state.text() == "The models are ready")


def test_stand_ins_of_another_type_hold_no_place_in_the_reserve(with_one):
    teacher = with_one
    teacher.switch("stand_ins")
    teacher.generate()
    wait_for_spares(teacher, 3)
    assert [question.stem[-6] for question in teacher.window.reserve.questions] == ["4", "5", "6"]


def test_writing_ahead_gives_up_on_a_text_that_gives_nothing_fit(with_one, monkeypatch):
    def counted(*arguments):
        jobs.append(run(*arguments))

    teacher, jobs, run = with_one, [], with_one.window.runner.run_in_spare_time
    monkeypatch.setattr(teacher.window.runner, "run_in_spare_time", counted)
    teacher.switch("weak")
    teacher.generate()
    teacher.wait(lambda: teacher.window.reserve._wanted_for is None)
    assert (len(jobs), teacher.window.reserve.questions) == (3, [])
