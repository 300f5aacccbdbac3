"""Where the models run and who drafts the questions. Every window has the same choices, kept in the settings."""

from dataclasses import dataclass

from quizwright.models.device import Device
from quizwright_desktop import profile

# The settings hold a device's place in this.
DEVICES: tuple[Device, ...] = ("auto", "cpu", "cuda")
DRAFT_AHEAD_SETTING = "models/draft_ahead"


@dataclass(frozen=True)
class EngineChoices:
    """The engine's keyword arguments. `allow_remote` is the teacher's consent to this very drafter, and to no other."""

    device: Device = "auto"
    drafter: str | None = None
    allow_remote: bool = False

    @classmethod
    def kept(cls) -> "EngineChoices":
        devices = {str(place): device for place, device in enumerate(DEVICES)}
        drafter = profile.text_setting("models/drafter") or None
        return cls(
            device=devices.get(profile.text_setting("models/device"), "auto"),
            drafter=drafter,
            allow_remote=profile.text_setting("models/allowed_remote") == drafter,
        )

    def keep(self) -> None:
        settings = profile.settings()
        settings.setValue("models/device", str(DEVICES.index(self.device)))
        settings.setValue("models/drafter", self.drafter or "")
        settings.setValue("models/allowed_remote", self.drafter if self.allow_remote else "")
