"""The estimate at the foot of the window."""

import pytest

from quizwright import QuizOptions
from quizwright_desktop.session.engine_choices import EngineChoices
from quizwright_desktop.session.pace import Pace
from quizwright_desktop.shell import status_strip
from quizwright_desktop.worker.time_left import TimeLeft

DAYS = "\n\n".join(f"The tide comes in on day {day}. Then it goes out." for day in range(12))


def after(reports, usual_s=None):
    time_left = TimeLeft(0, usual_s)
    for share, now_s in reports:
        time_left.note(share, now_s)
    return time_left


def test_the_pace_leaves_out_loading_and_starts_again_with_a_new_stage():
    assert after([(0, 0), (0.01, 60), (0.02, 61)]).seconds(61) is None
    reports = [(0, 0), (0.1, 60), (0.4, 105)]
    assert after(reports).seconds(105) == pytest.approx(90)
    assert after([*reports, (0.05, 121)], 500).seconds(121) is None


def test_one_report_is_enough_and_the_time_counts_down_until_the_next():
    time_left = after([(0, 0), (0, 10), (0.2, 50)])
    assert [time_left.seconds(now_s) for now_s in (50, 150, 250)] == pytest.approx([160, 60, -40])


def test_the_usual_time_is_told_at_once_and_gives_way_to_the_jobs_own_pace():
    assert after([(0, 5)], 200).seconds(20) == 180
    assert after([(0, 0), (0.75, 300)], 200).seconds(300) == pytest.approx(0.25 * 350)


def test_a_pace_is_kept_for_its_own_kind_of_work_and_not_learnt_from_a_text_that_ran_out(teacher):
    ten = Pace(QuizOptions(count=10), EngineChoices())
    for seconds, given in ((100, 10), (5, 2), (300, 8)):
        ten.learn(seconds, given)
    assert Pace(QuizOptions(count=5), EngineChoices()).usual_s() == 100
    assert Pace(QuizOptions(count=10), EngineChoices(device="cpu")).usual_s() is None


def test_the_second_quiz_has_its_time_from_the_start(teacher, monkeypatch):
    def start():
        teacher.switch("hold")
        teacher.menus.generate.trigger()
        teacher.wait(lambda: outlook.text().startswith("2 of 10"))

    clock, outlook = [0], teacher.window.status.outlook
    monkeypatch.setattr(status_strip, "monotonic", lambda: clock[0])
    teacher.paste(DAYS)
    start()
    assert outlook.text() == "2 of 10 questions"
    clock[0] = 240
    teacher.switch("hold", False)
    teacher.wait()
    start()
    assert outlook.text().endswith("minutes left")
    clock[0] += 600
    teacher.wait(lambda: outlook.text().endswith("Taking longer than expected"))
