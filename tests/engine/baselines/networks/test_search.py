from dataclasses import replace

import torch
from engine.baselines.networks.tiny import VOCABULARY, batch_for, tiny_network

from quizwright.baselines.networks.batch import Batch, Example
from quizwright.baselines.networks.copying import Prediction
from quizwright.baselines.networks.search import Decoding, beam_search, roll_out
from quizwright.baselines.networks.vocabulary import START

BATCH = Batch([Example(["Łódź"], [(0,)])], VOCABULARY)


def scripted(following, gate=1.0):
    """A decoder whose next word depends only on the last."""
    table = torch.full((len(VOCABULARY.words), VOCABULARY.written), 1e-9)
    for word, chances in following.items():
        for after, chance in chances.items():
            table[VOCABULARY.ids[word], VOCABULARY.ids[after]] = chance

    def run(memory, state, previous):
        ones = torch.ones(*previous.shape, 1)
        return Prediction(table[previous].log(), torch.where(previous[:, :, None] == START, gate, ones), ones), state

    return Decoding(run, (), ())


def found(decoding, beams, steps=6, **options):
    return " ".join(BATCH.tokens(beam_search(decoding, BATCH, beams, steps, **options))[0])


def test_more_beams_find_the_likelier_sentence_that_greedy_misses():
    decoding = scripted(
        {
            "<s>": {"what": 0.6, "who": 0.4},
            "what": {"</s>": 0.4, "is": 0.3, "the": 0.3},
            "who": {"?": 1},
            "?": {"</s>": 1},
        }
    )
    assert (found(decoding, 1), found(decoding, 3)) == ("what", "who ?")


def test_a_loop_stops_at_the_limit_or_at_its_first_repeat():
    decoding = scripted({"<s>": {"of": 1}, "of": {"the": 0.9, "</s>": 0.1}, "the": {"of": 0.9, "</s>": 0.1}})
    assert found(decoding, 1) == "of the of the of the"
    assert found(decoding, 1, block_repeats=True) == "of the of the"


def test_an_unknown_word_is_copied_as_written_and_never_written_as_unknown():
    assert found(scripted({"<s>": {"<unk>": 1}, "<unk>": {"</s>": 1}}, gate=0.9), 1) == "Łódź"


def test_a_name_may_be_written_only_if_the_source_has_it():
    vocabulary = replace(VOCABULARY, words=tuple("Moon" if word == "moon" else word for word in VOCABULARY.words))
    batch = Batch([Example(["moon"], [(0,)]), Example(["sea"], [(0,)])], vocabulary)
    decoding = scripted({"<s>": {"moon": 0.9, "who": 0.1}, "moon": {"</s>": 1}, "who": {"</s>": 1}})
    assert batch.tokens(beam_search(decoding, batch, 1, 3, barred=batch.absent_names())) == [["Moon"], ["who"]]


def test_only_a_sample_may_be_the_unknown_word():
    decoding = scripted({"<s>": {"<unk>": 1, "who": 1e-7}})
    assert [roll_out(decoding, BATCH, 1, sample=sample).item() for sample in (True, False)] == [
        VOCABULARY.ids[word] for word in ("<unk>", "who")
    ]


def test_one_beam_is_greedy():
    network = tiny_network("seq2seq")
    batch = batch_for("seq2seq", network)
    decoding = network.start(batch)
    assert batch.tokens(beam_search(decoding, batch, 1, 5)) == batch.tokens(roll_out(decoding, batch, 5))
