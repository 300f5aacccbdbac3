import pytest

from quizwright import ModelError
from quizwright.baselines.classic.requirements import require


@pytest.fixture(scope="session")
def classic_data():
    try:
        require("cloze-wordnet")
    except ModelError as error:
        pytest.skip(str(error))
