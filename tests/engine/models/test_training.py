import pytest
import torch
import transformers

from quizwright import Cancelled, Monitor
from quizwright.lab.training import examples
from quizwright.lab.training.lora import LoraTrainer
from quizwright.models.runtimes.adapter import merge_adapter

ROWS = [("the moon pulls", "the sea")] * 8 * 40


def train(published, folder, monitor):
    trainer = LoraTrainer(published, folder / "checkpoint.pt", 0, monitor)
    trainer.train("only", ROWS, (2e-2, 0))
    trainer.save_adapter(folder / "adapter.safetensors")
    return folder / "adapter.safetensors"


def test_a_resumed_run_learns_the_same_adapter(published, tmp_path_factory):
    whole = train(published, tmp_path_factory.mktemp("whole"), Monitor())
    folder, checkpoints = tmp_path_factory.mktemp("stopped"), []
    with pytest.raises(Cancelled):
        train(
            published, folder, Monitor(progress=lambda *step: checkpoints.append(step), should_stop=lambda: checkpoints)
        )
    assert train(published, folder, Monitor()).read_bytes() == whole.read_bytes()

    model = transformers.T5ForConditionalGeneration.from_pretrained(published)
    row = {"input_ids": torch.tensor([[3, 4, 5, 1]]), "labels": torch.tensor([[3, 6, 1]])}
    before = model(**row).loss
    merge_adapter(model, whole)
    assert model(**row).loss < before / 2


def test_every_training_item_finds_its_passage_and_none_is_from_a_test_text(shared_data):
    items = examples.own_items(shared_data)
    test_texts = " ".join(path.read_text("utf-8") for path in (shared_data / "texts").glob("*_[01][02468]_*.txt"))
    assert len(items) > 1000
    assert [item.stem for item in items if len(item.window.sentence) > 30 and item.window.sentence in test_texts] == []
