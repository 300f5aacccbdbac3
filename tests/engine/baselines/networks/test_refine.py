import pytest
import torch
from torch.testing import assert_close

from quizwright.baselines.networks.attention import fuse
from quizwright.baselines.networks.refine import Pointer, orthogonalise, refiner
from quizwright.baselines.networks.vocabulary import UNKNOWN

SIZE = 6


@pytest.fixture
def vectors():
    torch.manual_seed(0)
    return torch.randn(4, 5, SIZE).unbind()


def dot(first, second):
    return (first * second).sum(1)


def assert_orthogonal(first, second):
    assert dot(first, second).abs().max() < 1e-5


def fix_gate(layer, value, rows=slice(None)):
    layer.weight.data[rows], layer.bias.data[rows] = 0, value


def test_d1_and_sd1_match_the_worked_example():
    context, last = torch.tensor([[1.0, 1.0]]), torch.tensor([[1.0, 0.0]])
    soft = refiner("SD1", 2, 2)
    fix_gate(soft.gate, 0)
    assert_close(refiner("D1", 2, 2)(context, (last, last), last)[1], torch.tensor([[0.0, 1.0]]))
    assert_close(soft(context, (last, last), last)[1], torch.tensor([[0.5, 1.0]]))


def test_d1_is_orthogonal_to_the_last_context_and_no_longer(vectors):
    context, memory, last, decoder = vectors
    refined = refiner("D1", SIZE, SIZE)(context, (memory, last), decoder)[1]
    assert_orthogonal(refined, last)
    assert (refined.norm(dim=1) <= context.norm(dim=1)).all()


def test_d2_turns_its_cell_from_the_last_but_carries_the_unturned_one(vectors):
    context, old, last, decoder = vectors
    cell = refiner("D2", SIZE, SIZE)
    new, diverse, output = cell.cells(context, (old, last))
    assert_orthogonal(diverse, old)
    assert_close(cell(context, (old, last), decoder), (new, output * diverse.tanh()))


@pytest.mark.parametrize(("kind", "gate", "hard"), [("SD2", 4, 50), ("gated", 1, -50)])
def test_a_gate_goes_from_the_hard_form_to_removing_nothing(vectors, kind, gate, hard):
    context, old, last, _ = vectors
    cell, rows = refiner(kind, SIZE, SIZE), slice(gate * SIZE, (gate + 1) * SIZE)
    fix_gate(cell.gates, hard, rows)
    assert_orthogonal(cell.cells(context, (old, last))[1], old)
    fix_gate(cell.gates, -hard, rows)
    new, diverse, _ = cell.cells(context, (old, last))
    assert_close(diverse, new)


def test_any_gate_shrinks_the_inner_product_and_keeps_its_sign(vectors):
    vector, reference, gate, _ = vectors
    share = dot(orthogonalise(vector, reference, gate.sigmoid()), reference) / dot(vector, reference)
    assert ((share > 0) & (share < 1)).all()


def test_a_zero_reference_changes_nothing_and_has_finite_gradients(vectors):
    vector, reference = vectors[0].clone().requires_grad_(), torch.zeros(5, SIZE, requires_grad=True)
    result = orthogonalise(vector, reference)
    result.sum().backward()
    assert_close(result, vector)
    assert vector.grad.isfinite().all() and reference.grad.isfinite().all()


def test_the_papers_refiner_stays_on_or_never_looks_back(vectors):
    context, past, last, decoder = vectors
    cell = refiner("stay-on", SIZE, SIZE)
    fix_gate(cell.stay, 50)
    assert_close(cell(context, (past, last), decoder)[1], last)
    fix_gate(cell.stay, -50)
    fix_gate(cell.strength, 50)
    assert_orthogonal(cell(context, (past, last), decoder)[1], past)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ((0.75, 0.25), (0.1875, 0.375, 0.1875, 0.25)),
        ((0.5, 0.5), (0.1, 0.2, 0.3, 0.4)),
        ((1.0, 0.0), (1 / 3, 2 / 3, 0.0, 0.0)),
    ],
)
def test_bifocal_weights_are_the_normalised_product(fields, expected):
    tokens, field_of = torch.tensor([[0.1, 0.2, 0.3, 0.4]]), torch.tensor([[0, 0, 1, 1]])
    assert_close(fuse(tokens.log(), torch.tensor([fields]).log(), field_of), torch.tensor([expected]))


@pytest.mark.parametrize(("previous", "avoided"), [(7, [0, 2]), (UNKNOWN, [3]), (9, [])])
def test_the_pointer_turns_away_from_the_word_just_written(previous, avoided):
    source, last = torch.tensor([[7, UNKNOWN, 7, UNKNOWN, 8]]), torch.tensor([[0.0, 0, 0, 1, 0]])
    pointer, flat = Pointer(SIZE), torch.zeros(1, 5)
    carried = pointer(flat, source, torch.tensor([previous]), (flat, last), torch.zeros(1, SIZE))
    later = pointer(flat, source, torch.tensor([9]), carried, torch.zeros(1, SIZE))
    for _, weights in (carried, later):
        assert (weights[0] < 0.1).nonzero().flatten().tolist() == avoided
        assert_close(weights.sum(), torch.tensor(1.0))
