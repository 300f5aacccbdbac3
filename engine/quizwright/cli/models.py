"""`quizwright models`: installs the models, and says what is installed."""

from argparse import Namespace

from quizwright.cli.console import Console
from quizwright.cli.flags import Commands, add_command
from quizwright.models.store import ModelStore


def add_commands(commands: Commands) -> None:
    actions = commands.add_parser("models", help="Install the models, or see which are installed.")
    choices = actions.add_subparsers(required=True, metavar="ACTION")
    add_command(choices, "install", "Download and prepare the models, going on from any earlier attempt.", _install)
    add_command(choices, "status", "Say which models are installed, and where.", _status)


def _install(arguments: Namespace, console: Console) -> None:
    store = ModelStore()
    store.install(console.monitor)
    console.clear()
    print(f"The models are installed in {store.folder}.")


def _status(arguments: Namespace, console: Console) -> None:
    store = ModelStore()
    print(f"Folder: {store.folder}")
    for role, source in store.sources.items():
        files = [path for folder in (store.original(role), store.converted(role)) for path in folder.glob("*")]
        size = sum(path.stat().st_size for path in files)
        state = "installed" if store.is_installed(role) else "incomplete" if files else "not installed"
        print(f"{role:10} {source.repository:40} {state:14} {size / 1e6:6,.0f} MB")
    if not all(map(store.is_installed, store.sources)):
        print(f"Run `quizwright models install`: {store.missing_download_bytes() / 1e9:.1f} GB is left to download.")
