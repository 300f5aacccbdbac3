"""Asks the tiny T5 of `conftest.py` for something, to show that it runs."""

from quizwright.models.backend import Decoding

ONE_TOKEN = Decoding(max_tokens=1)


def probe(models):
    """The log-probability of the first token that it writes."""
    [[output]] = models.generate("t5-baseline", ["the moon pulls the sea"], ONE_TOKEN)
    return output.log_probability
