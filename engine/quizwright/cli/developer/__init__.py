"""`quizwright train` and `quizwright evaluate`."""

from quizwright.cli.developer import evaluation, networks, training
from quizwright.cli.flags import Commands


def add_commands(commands: Commands) -> None:
    train = commands.add_parser("train", help="Rebuild a shipped weight file.").add_subparsers(required=True)
    evaluate = commands.add_parser("evaluate", help="Measure a task on public data.").add_subparsers(required=True)
    training.add_commands(train)
    evaluation.add_commands(evaluate)
    networks.add_commands(train, evaluate)
