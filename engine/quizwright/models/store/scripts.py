"""Cuts a tokenizer for a hundred languages down to the scripts of ours, which takes far less memory."""

import json
import re

# All but Latin, Greek, punctuation and the signs of mathematics, among which is the mark for a word's start.
_OTHER_SCRIPT = re.compile("[^\x00-\u03ff\u2000-\u2bff]")
_NEVER_MET = "\x00"


def without_other_scripts(definition: str) -> str:
    """The JSON of a unigram tokenizer, whose remaining tokens keep their ids."""
    tokenizer = json.loads(definition)
    for entry in tokenizer["model"]["vocab"]:
        if _OTHER_SCRIPT.search(entry[0]):
            entry[0] = _NEVER_MET
    return json.dumps(tokenizer)
