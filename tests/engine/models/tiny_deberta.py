"""A tiny random DeBERTa-v3 classifier, published as the checker is."""

import hashlib

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from quizwright.models.catalogue import WEIGHTS, ModelSource

MARKERS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
WORDS = ["the", "moon", "pulls", "sea", "yeast", "makes", "gas", "ice", "melts", "not"]
PIECES = [*MARKERS, *(f"▁{word}" for word in WORDS), *"▁[]ACDEKLNPSU"]
WIDTH, BUCKETS, MOST_TOKENS = 128, 16, 64
CONFIG = {
    "vocab_size": len(PIECES),
    "hidden_size": WIDTH,
    "pooler_hidden_size": WIDTH,
    "intermediate_size": 192,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "position_buckets": BUCKETS,
    "max_position_embeddings": MOST_TOKENS,
    "relative_attention": True,
    "position_biased_input": False,
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "norm_rel_ebd": "layer_norm",
    "type_vocab_size": 0,
}


def new_deberta():
    torch.manual_seed(0)
    model = transformers.DebertaV2ForSequenceClassification(transformers.DebertaV2Config(**CONFIG))
    for name, weight in model.named_parameters():
        if weight.dim() == 1:
            torch.nn.init.normal_(weight, 1 if name.endswith("LayerNorm.weight") else 0, 0.2)
        else:
            # Sharp attention makes the order of the words count.
            torch.nn.init.normal_(weight, 0, (1.5 if "attention" in name else 1) * WIDTH**-0.5)
        weight.data = weight.data.half().float()
    return model.eval()


def publish(folder):
    """As in the real tokenizer, the markers are also the likeliest pieces of the vocabulary."""
    folder.mkdir(parents=True)
    tokenizer = Tokenizer(models.Unigram([(piece, 0.0 if piece in MARKERS else -1.0) for piece in PIECES], unk_id=3))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Strip(), normalizers.NFKC()])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.add_special_tokens(MARKERS)
    tokenizer.save(str(folder / "tokenizer.json"))
    new_deberta().half().save_pretrained(folder)
    digests = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}
    sizes = {WEIGHTS: (folder / WEIGHTS).stat().st_size}
    return ModelSource("test/tiny", "0" * 40, sizes, digests, runtime="entailment")
