"""Reward-RefNet: REINFORCE on the rewrite, with its draft's reward as the baseline."""

from collections.abc import Callable

import torch
from torch import Tensor

from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.refnet import RefNet
from quizwright.baselines.networks.search import roll_out
from quizwright.baselines.networks.text import restore

Reward = Callable[[str, str], float]


def reward_function(kind: str) -> Reward:
    """A score from 0 to 1 of a question against its reference: sentence BLEU-4 (fluency) or else Q-BLEU."""
    if kind == "fluency":
        from sacrebleu.metrics import BLEU

        bleu = BLEU(lowercase=True, effective_order=True)
        return lambda question, reference: bleu.sentence_score(question, [reference]).score / 100
    from quizwright.lab.evaluation.answerability import q_bleu

    return q_bleu


def reinforce(log_likelihood: Tensor, refined_rewards: Tensor, draft_rewards: Tensor) -> Tensor:
    """L_RL, from three tensors (B,). Only a rewrite that beats its draft is made likelier."""
    return -((refined_rewards - draft_rewards) * log_likelihood).mean()


def rewarded_loss(network: RefNet, batch: Batch, reward: Reward) -> Tensor:
    """L_RL mixed with cross-entropy. Out of training it is minus the greedy rewrite's reward, to choose weights by."""

    def rewards(choices: Tensor) -> Tensor:
        cased = network.vocabulary.cased
        scores = [
            reward(restore(tokens, " ".join(example.source), cased, "?"), " ".join(example.target))
            for tokens, example in zip(batch.tokens(choices), batch.examples, strict=True)
        ]
        return torch.tensor(scores, device=batch.device)

    drafting, draft, refining = network.passes(batch)
    rewrite = roll_out(refining, batch, network.settings.target_tokens, sample=network.training)
    if not network.training:
        return -rewards(rewrite).mean()
    cross_entropy = -(drafting.log_likelihood(batch) + refining.log_likelihood(batch)).mean()
    reinforced = reinforce(refining.log_likelihood(batch, rewrite), rewards(rewrite), rewards(draft))
    return torch.lerp(cross_entropy, reinforced, network.settings.reward_share)
