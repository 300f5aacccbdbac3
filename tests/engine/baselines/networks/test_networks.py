from dataclasses import replace

import pytest
import torch
from engine.baselines.networks.tiny import TEXTS, batch_for, taught, tiny_network
from torch.testing import assert_close

from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.bert_layers import HEADS
from quizwright.baselines.networks.settings import CHOICES, SHIPPED
from quizwright.baselines.networks.vocabulary import END, PAD
from quizwright.lab.training.reward import reinforce

pytestmark = pytest.mark.usefixtures("tiny_bert")
FORMS = [*((name,) for name in SHIPPED), ("refnet", "paragraph=true"), ("biography-rnn", "refine=stay-on")]
every_form = pytest.mark.parametrize("form", FORMS, ids=" ".join)


@every_form
def test_probabilities_sum_to_one_and_agree_with_the_loss(form):
    network = tiny_network(*form)
    batch = batch_for(form[0], network)
    prediction = taught(network.start(batch), batch)
    chances = prediction.distribution(batch.copies)
    assert_close(chances.sum(2), torch.ones(batch.target.shape))
    real = batch.target != PAD
    expected = (chances.gather(2, batch.target[:, :, None])[:, :, 0].log() * real).sum(1) / real.sum(1)
    assert_close(prediction.log_likelihood(batch.target, batch.copies), expected, atol=1e-3, rtol=0)


@every_form
def test_padding_changes_nothing(form):
    network = tiny_network(*form)
    together, alone = batch_for(form[0], network), batch_for(form[0], network, TEXTS[:1])
    assert_close(network.start(together).log_likelihood(together)[:1], network.start(alone).log_likelihood(alone))
    assert together.tokens(network.write(together, 3))[:1] == alone.tokens(network.write(alone, 3))


@every_form
def test_one_pass_predicts_what_single_steps_do(form):
    network = tiny_network(*form)
    batch = batch_for(form[0], network)
    run, memory, state = decoding = network.start(batch)
    for step, expected in enumerate(taught(decoding, batch).logits.unbind(1)):
        prediction, state = run(memory, state, batch.previous[:, step : step + 1])
        assert_close(prediction.logits[:, 0], expected)


def test_with_the_gate_shut_only_passage_words_are_possible():
    network = tiny_network("refnet")
    batch = batch_for("refnet", network, TEXTS[:1])
    prediction = taught(network.start(batch), batch)
    chances = prediction._replace(gate=0 * prediction.gate).distribution(batch.copies)[0, 0]
    assert set(batch.tokens(chances.nonzero().T)[0]) == {"the", "moon", "pulls", "sea", "."}


@pytest.mark.parametrize("name", ["summary-rnn", "biography-rnn"])
@pytest.mark.parametrize("kind", CHOICES["refine"][1:])
def test_turning_refine_on_changes_the_output_and_trains_the_refiner(name, kind):
    plain, refined = tiny_network(name, "refine=none"), tiny_network(name, f"refine={kind}")
    refined.load_state_dict(plain.state_dict(), strict=False)
    batch = batch_for(name, plain)
    assert not torch.allclose(taught(plain.start(batch), batch).logits, taught(refined.start(batch), batch).logits)
    refined.loss(batch).backward()
    assert all(weight.grad.abs().sum() > 0 for weight in refined.refiner.parameters())


@pytest.mark.parametrize("name", ["summary-rnn", "seq2seq-paragraph"])
def test_the_query_or_paragraph_changes_the_output(name):
    network = tiny_network(name)
    batch = batch_for(name, network)
    other = Batch([replace(example, side=["moon", "tides"]) for example in batch.examples], network.vocabulary)
    assert not torch.allclose(taught(network.start(batch), batch).logits, taught(network.start(other), other).logits)


def test_moving_the_answer_changes_refnets_passage():
    network = tiny_network("refnet")
    text, _, question = TEXTS[0]
    states = network.encode(batch_for("refnet", network, [(text, "Moon", question), (text, "sea", question)])).states
    assert not torch.allclose(states[0], states[1])


def test_the_rewrite_reads_its_draft_up_to_the_end_token():
    network = tiny_network("refnet")
    batch = batch_for("refnet", network, TEXTS[:1])
    first, padded, other = (
        network.decoding(batch, network.encode(batch), torch.tensor([draft]))
        for draft in ([5, 6, END], [5, 6, END, PAD, PAD], [7, 8, END])
    )
    assert_close(taught(first, batch).logits, taught(padded, batch).logits)
    assert not torch.allclose(taught(first, batch).logits, taught(other, batch).logits)
    on_draft = network.refiner.step(*padded.memory, padded.state, network.words(batch.previous[:, 0]))[1][1]
    assert on_draft[0, 3:].sum() == 0


def test_the_rewrites_loss_does_not_train_the_draft_decoder():
    network = tiny_network("refnet")
    batch = batch_for("refnet", network)
    network.passes(batch)[2].log_likelihood(batch).sum().backward()
    assert all(weight.grad is None for weight in network.drafter.parameters())
    assert all(weight.grad is not None for weight in network.refiner.parameters())


@pytest.mark.parametrize(("reward", "direction"), [(0.9, 1), (0.5, 0), (0.1, -1)])
def test_only_a_rewrite_that_beats_its_draft_is_reinforced(reward, direction):
    network = tiny_network("refnet")
    batch = batch_for("refnet", network, TEXTS[:1])
    draft, rewrite = torch.tensor([[5, 6, END]]), torch.tensor([[4, 6, 8, END]])

    def likelihood():
        return network.decoding(batch, network.encode(batch), draft).log_likelihood(batch, rewrite)

    before = likelihood()
    reinforce(before, torch.tensor([reward]), torch.tensor([0.5])).backward()
    torch.optim.SGD(network.parameters(), lr=0.01).step()
    assert (likelihood() - before).sign() == direction


@pytest.mark.parametrize(("name", "changed"), [("bert-qg", []), ("bert-sqg", [2, 3, 4, 5])])
def test_only_sqg_sees_earlier_words_and_neither_sees_later_ones(name, changed):
    network = tiny_network(name)
    text, answer, question = TEXTS[0]
    batch = batch_for(name, network, [(text, answer, question), (text, answer, "What is the sea?")])
    first, second = taught(network.start(batch), batch).logits
    assert ((first - second).abs().amax(1) > 1e-5).nonzero().flatten().tolist() == changed


def test_before_training_our_layer_is_berts_own(tiny_bert):
    from transformers import BertConfig
    from transformers.models.bert.modeling_bert import BertLayer

    config = BertConfig(hidden_size=24, intermediate_size=48, num_attention_heads=HEADS, attn_implementation="eager")
    theirs, prefix = BertLayer(config).eval(), "encoder.layer.0."
    theirs.load_state_dict({name.removeprefix(prefix): tiny_bert[name] for name in tiny_bert if prefix in name})
    ours, states = tiny_network("bert-sqg").layers[0], torch.randn(2, 5, 24)
    assert_close(ours(states, ours.offer(states), torch.ones(2, 1, 5, dtype=torch.bool)), theirs(states))
    assert not ours.query.weight.requires_grad
