"""The folder of installed models: fetching, converting, checking, moving and packing them."""

from quizwright.models.store.installed import REPAIR, ModelStatus, ModelStore

__all__ = ["REPAIR", "ModelStatus", "ModelStore"]
