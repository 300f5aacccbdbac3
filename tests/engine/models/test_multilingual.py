import hashlib
import shutil
from functools import partial

import numpy as np
import pytest
from tokenizers import Tokenizer, models

from quizwright import Monitor
from quizwright.languages.current import in_language
from quizwright.models import manager
from quizwright.models.catalogue import WEIGHTS, ModelSource
from quizwright.models.store import ModelStore
from quizwright.models.store.scripts import without_other_scripts

ROLE = "multilingual-vectors"


@pytest.fixture
def engine(new_engine, published, sources, hub, tmp_path, monkeypatch):
    """Its tiny T5 is installed, and the hub serves a tiny encoder whose unknown token is not BERT's."""
    import transformers

    hub.folder = shutil.copytree(published, tmp_path / "encoder")
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 4}
    transformers.BertModel(transformers.BertConfig(vocab_size=10, **sizes)).save_pretrained(hub.folder)
    digests = {
        name: hashlib.sha256((hub.folder / name).read_bytes()).hexdigest() for name in sources["t5-baseline"].sha256
    }
    weights = {WEIGHTS: (hub.folder / WEIGHTS).stat().st_size}
    encoder = ModelSource("test/tiny", "1" * 40, weights, digests, optional=True, many_scripts=True)
    monkeypatch.setattr(manager, "ModelStore", partial(ModelStore, sources={**sources, ROLE: encoder}))
    engine = new_engine(device="cpu")
    shutil.copytree(published, engine._store.original("t5-baseline"))
    engine.install()
    return engine


def test_the_model_is_fetched_for_another_language_and_then_travels_in_a_pack(engine, new_engine, hub, tmp_path):
    assert (engine.is_installed(["en", "sv"]), engine.is_installed(["es"]), hub.requests) == (True, False, [])
    assert engine.missing_download_bytes(["es"]) == (hub.folder / WEIGHTS).stat().st_size
    with in_language("es"):
        loaded = engine._models(Monitor())
        assert np.linalg.norm(loaded.embed(["the moon", "sea"]), axis=1) == pytest.approx([1, 1])
        assert loaded.relevance("the moon", ["the moon"]) == pytest.approx([11])
    engine.pack_models(tmp_path / "stick.zip")
    school = new_engine(model_folder=tmp_path / "school")
    school.unpack_models(tmp_path / "stick.zip")
    assert school.is_installed(["de"])


def test_tokens_keep_their_ids_when_other_scripts_are_cut_out():
    whole = Tokenizer(models.Unigram([(token, -1.0) for token in ("<unk>", "луна", "海", "año", "π")], unk_id=0))
    cut = Tokenizer.from_str(without_other_scripts(whole.to_str()))
    assert [cut.encode(text).ids for text in ("añoπ", "海")] == [[3, 4], [0]]
