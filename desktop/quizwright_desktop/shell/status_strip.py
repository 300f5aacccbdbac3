"""The foot of the window: the job in hand, how long it has to go, and where the models run."""

from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from quizwright_desktop.session.pace import Pace
from quizwright_desktop.widgets.basics import FACT_GAP, button, label, one_line, row
from quizwright_desktop.worker.runner import Runner
from quizwright_desktop.worker.time_left import TimeLeft

_BAR_STEPS = 1000
_SECONDS_ROUNDED_TO = 10
_TICK_MS = 1000


class StatusStrip(QWidget):
    """A window has one for its tasks, which `names_device`, and another for the set-up of the models."""

    def __init__(self, runner: Runner, *, names_device: bool) -> None:
        super().__init__()
        self._runner = runner
        self._tick = QTimer(self, interval=_TICK_MS)
        self._tick.timeout.connect(self._show_outlook)
        self.step, self.outlook = one_line("muted"), label(wrap=False)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(self.tr("Progress"))
        self.bar.setFixedWidth(160)
        self.cancel_button = button(self.tr("Cancel"), runner.cancel)
        self.device = label(look="muted", wrap=False)
        self.device.setMinimumWidth(1)
        parts = self.cancel_button, self.bar, self.outlook, self.step, self.device
        self.setLayout(row(*parts, spacing=12, grow=self.step))
        self.setFixedHeight(self.cancel_button.sizeHint().height())
        self.device.setVisible(names_device)
        runner.busy_changed.connect(self._begin)
        runner.advanced.connect(self._advance)
        runner.question_arrived.connect(self._count_question)
        runner.finishing.connect(self._learn_pace)
        runner.stopping.connect(self._show_stopping)
        runner.device_changed.connect(self._show_device)
        self._show_device("")
        self._begin()

    def _show_device(self, description: str) -> None:
        if self._runner.choices.allow_remote:
            self.device.setText(self.tr("Your documents’ text is sent to {0}").format(self._runner.choices.drafter))
        elif description:
            self.device.setText(self.tr("Running on {0}").format(description))
        else:
            self.device.setText(self.tr("Your documents stay on this computer"))

    def _begin(self) -> None:
        request = self._runner.request
        options = request.quiz_options if request else None
        self._pace = Pace(options, self._runner.choices) if options else None
        self._began_s, self._arrived = monotonic(), 0
        self._time_left = TimeLeft(self._began_s, self._pace.usual_s() if self._pace else None)
        if request:
            self._tick.start()
        else:
            self._tick.stop()
        self.step.setText(request.step if request else "")
        self.bar.setRange(0, 0)
        self.bar.setVisible(request is not None)
        self.cancel_button.setVisible(request is not None)
        self.cancel_button.setEnabled(request is not None)
        self._show_outlook()

    def _advance(self, step: str, share: float) -> None:
        self._time_left.note(share, monotonic())
        self.step.setText(step)
        self.bar.setRange(0, _BAR_STEPS if share else 0)
        self.bar.setValue(round(share * _BAR_STEPS))
        self._show_outlook()

    def _count_question(self) -> None:
        self._arrived += 1
        self._show_outlook()

    def _learn_pace(self) -> None:
        if self._pace:
            self._pace.learn(monotonic() - self._began_s, self._arrived)

    def _show_stopping(self) -> None:
        self._tick.stop()
        self.cancel_button.setEnabled(False)
        self.step.setText(self.tr("Stopping"))
        self.outlook.hide()

    def _show_outlook(self) -> None:
        """The count is of the questions that have reached the list, whatever the engine has in hand."""
        request, facts = self._runner.request, []
        if self._pace and self._pace.options.count > 1:
            facts.append(self.tr("{0} of {1} questions").format(self._arrived, self._pace.options.count))
        seconds = self._time_left.seconds(monotonic())
        if request and not request.tells_time_left and seconds is not None:
            facts.append(self._in_words(seconds))
        self.outlook.setText(FACT_GAP.join(facts))
        self.outlook.setVisible(bool(facts))

    def _in_words(self, seconds: float) -> str:
        if seconds < -_SECONDS_ROUNDED_TO:
            return self.tr("Taking longer than expected")
        rounded = max(1, round(seconds / _SECONDS_ROUNDED_TO)) * _SECONDS_ROUNDED_TO
        if rounded < 60:
            return self.tr("About {0} seconds left").format(rounded)
        minutes = round(seconds / 60)
        return self.tr("About a minute left") if minutes <= 1 else self.tr("About {0} minutes left").format(minutes)
