"""The worker process's own side. There is no Qt here."""

import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue

from quizwright import Cancelled, Engine, Monitor, QuizwrightError
from quizwright.core.child import Channel, ChannelClosed
from quizwright_desktop.worker.messages import (
    Advanced,
    DeviceChosen,
    Ending,
    Failed,
    Finished,
    JobContext,
    Message,
    Notice,
    Stop,
    Stopped,
    WorkerJob,
)


def serve(make_engine: Callable[[], Engine], channel: Channel) -> None:
    """Run jobs one at a time, keeping the models loaded, until the window goes."""
    waiting: SimpleQueue[WorkerJob | None] = SimpleQueue()
    stop = threading.Event()
    threading.Thread(target=_listen, args=(channel, waiting, stop), daemon=True).start()
    engine: Engine | None = None
    device: str | None = None

    def send(message: Message) -> None:
        nonlocal device
        if engine and engine.device_description and engine.device_description != device:
            device = engine.device_description
            channel.send(DeviceChosen(device))
        channel.send(message)

    def run(job: WorkerJob) -> object:
        nonlocal engine
        engine = engine or make_engine()
        return job(JobContext(engine, monitor, send))

    monitor = Monitor(
        progress=lambda step, share: send(Advanced(step, share)),
        notice=lambda text: send(Notice(text)),
        should_stop=stop.is_set,
    )
    while job := waiting.get():
        device = None
        send(_ending_of(run, job))


def _listen(channel: Channel, waiting: "SimpleQueue[WorkerJob | None]", stop: threading.Event) -> None:
    try:
        while True:
            match channel.receive():
                case Stop():
                    stop.set()
                case job:
                    stop.clear()
                    waiting.put(job)
    except ChannelClosed:
        stop.set()
    finally:
        waiting.put(None)


def _ending_of(run: Callable[[WorkerJob], object], job: WorkerJob) -> Ending:
    try:
        return Finished(run(job))
    except Cancelled:
        return Stopped()
    except QuizwrightError as error:
        return Failed(error, traceback.format_exc())
    except Exception:
        return Failed(None, traceback.format_exc())
