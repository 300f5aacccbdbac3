"""Reward-RefNet: REINFORCE on the rewrite, with its draft's reward as the baseline."""

from collections.abc import Callable

import torch
from torch import Tensor

from quizwright.networks.batch import Batch
from quizwright.networks.refnet import RefNet
from quizwright.networks.search import roll_out
from quizwright.networks.text import restore

Reward = Callable[[str, str], float]


def reward_function(kind: str) -> Reward:
    """A score from 0 to 1 of a question against its reference: sentence BLEU-4 (fluency) or else Q-BLEU."""
    if kind == "fluency":
        from sacrebleu.metrics import BLEU

        bleu = BLEU(lowercase=True, effective_order=True)
        return lambda question, reference: bleu.sentence_score(question, [reference]).score / 100
    from quizwright.evaluation.answerability import q_bleu

    return q_bleu


def reinforce(log_likelihood: Tensor, refined_rewards: Tensor, draft_rewards: Tensor) -> Tensor:
    """L_RL, from three tensors (B,). Only a rewrite that beats its draft is made likelier."""
    return -((refined_rewards - draft_rewards) * log_likelihood).mean()


def rewarded_loss(network: RefNet, batch: Batch, reward: Reward) -> Tensor:
    def texts(choices: Tensor) -> list[str]:
        rows = zip(batch.tokens(choices), batch.examples, strict=True)
        return [restore(tokens, " ".join(example.source), network.vocabulary.cased, "?") for tokens, example in rows]

    drafting, draft, refining = network.passes(batch)
    rewrite = roll_out(refining, batch, network.settings.target_tokens, sample=True)
    references = [" ".join(example.target) for example in batch.examples]
    rewards = (
        torch.tensor(list(map(reward, texts(rows), references)), device=batch.device) for rows in (rewrite, draft)
    )
    likelihood = -(drafting.log_likelihood(batch) + refining.log_likelihood(batch)).mean()
    return torch.lerp(
        likelihood, reinforce(refining.log_likelihood(batch, rewrite), *rewards), network.settings.reward_share
    )
