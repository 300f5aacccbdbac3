"""Keeps a document's text from passing for the checker's own markers."""

import re

from tokenizers import Regex, Tokenizer, normalizers


def with_markers_as_text(tokenizer: Tokenizer) -> Tokenizer:
    """Only the tokenizer's template then writes a marker such as "[SEP]".

    The markers are pieces of the vocabulary too, so one in a text gets a space after its bracket. That comes last,
    because normalising turns a wide "［" into a plain one.
    """
    markers = [token.content for token in tokenizer.get_added_tokens_decoder().values() if token.special]
    after_bracket = "|".join(re.escape(marker.removeprefix("[")) for marker in markers)
    parting = normalizers.Replace(Regex(rf"\[(?={after_bracket})"), "[ ")
    tokenizer.normalizer = normalizers.Sequence([tokenizer.normalizer, parting])
    tokenizer.encode_special_tokens = True
    return tokenizer
