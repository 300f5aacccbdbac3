"""Runs any chat or seq2seq model with transformers, on worked examples and then a prompt."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
import transformers

from quizwright.lab.training.examples import Example

_BATCH_SIZE = 8
_OUR_CODE_ONLY = {"local_files_only": True, "trust_remote_code": False}


class GuestModel:
    def __init__(self, folder: Path, device: str) -> None:
        config = transformers.AutoConfig.from_pretrained(folder, **_OUR_CODE_ONLY)
        self._is_seq2seq = config.is_encoder_decoder
        side = "right" if self._is_seq2seq else "left"
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, padding_side=side, **_OUR_CODE_ONLY)
        if not self._is_seq2seq and not self._tokenizer.chat_template:
            raise ValueError("it has no chat template, and is not a seq2seq model")
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        in_bf16 = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        kind = transformers.AutoModelForSeq2SeqLM if self._is_seq2seq else transformers.AutoModelForCausalLM
        dtype = torch.bfloat16 if in_bf16 else torch.float32
        self._model = kind.from_pretrained(folder, dtype=dtype, use_safetensors=True, **_OUR_CODE_ONLY).to(device)

    def generate(self, examples: Sequence[Example], prompts: Sequence[str], prefix: str, max_tokens: int) -> list[str]:
        """The likeliest next token is always taken, so a run can be repeated."""
        start = self._tokenizer.encode(prefix, add_special_tokens=False)
        rows = [self._ids(examples, prompt) + ([] if self._is_seq2seq else start) for prompt in prompts]
        texts = []
        for first in range(0, len(rows), _BATCH_SIZE):
            batch = self._tokenizer.pad({"input_ids": rows[first : first + _BATCH_SIZE]}, return_tensors="pt")
            count, length = batch["input_ids"].shape
            if self._is_seq2seq and start:
                batch["decoder_input_ids"] = torch.tensor([start] * count)
            sequences = self._model.generate(
                **batch.to(self._model.device),
                max_new_tokens=max_tokens,
                min_length=0,
                num_beams=1,
                do_sample=False,
                pad_token_id=self._tokenizer.pad_token_id,
            )
            written = sequences if self._is_seq2seq else sequences[:, length - len(start) :]
            texts += self._tokenizer.batch_decode(written, skip_special_tokens=True)
        return texts

    def _ids(self, examples: Sequence[Example], prompt: str) -> list[int]:
        if not self._tokenizer.chat_template:
            return self._tokenizer.encode("\n\n".join(map("\nReply: ".join, [*examples, (prompt, "")])))
        turns = [text for example in examples for text in example] + [prompt]
        chat = [{"role": "assistant" if turn % 2 else "user", "content": text} for turn, text in enumerate(turns)]
        return self._tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, enable_thinking=False, return_dict=False
        )


load = lru_cache(1)(GuestModel)
