"""Runs any chat or seq2seq model with transformers, in its own chat template if it has one."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import jinja2
import torch
import transformers

from quizwright.models.chat import Chat
from quizwright.models.guests import text

_BATCH_SIZE = 8
_OUR_CODE_ONLY = {"local_files_only": True, "trust_remote_code": False}


class TransformersModel:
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
        self._thinking_tokens = 0

    def replies(self, chats: Sequence[Chat], max_tokens: int) -> list[str]:
        """The likeliest next token is always taken, so a run can be repeated."""
        rows = list(map(self.prompt, chats))
        batches = (rows[first : first + _BATCH_SIZE] for first in range(0, len(rows), _BATCH_SIZE))
        return [reply for batch in batches for reply in self._batch_replies(batch, max_tokens)]

    def prompt(self, chat: Chat) -> list[int]:
        messages = text.inert_messages(chat)
        if not self._tokenizer.chat_template:
            ends = {"system": "\n\n", "user": "\nReply: ", "assistant": "\n\n"}
            return self._tokenizer.encode("".join(each["content"] + ends[each["role"]] for each in messages))
        try:
            prompt = self._in_template(messages)
        except jinja2.TemplateError:
            prompt = self._in_template(text.without_system(messages))
        if prompt.rstrip().endswith("<think>"):
            prompt += "\n</think>\n\n"
        return self._tokenizer.encode(prompt, add_special_tokens=False)

    def _in_template(self, messages: list[dict[str, str]]) -> str:
        return self._tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, enable_thinking=False, tokenize=False
        )

    def _batch_replies(self, rows: list[list[int]], max_tokens: int) -> list[str]:
        written = self._continue(rows, max_tokens + self._thinking_tokens)
        if not self._thinking_tokens and any(map(text.has_thoughts, written)):
            self._thinking_tokens = text.THINKING_TOKENS
            return self._batch_replies(rows, max_tokens)
        return list(map(text.reply_in, written))

    def _continue(self, rows: list[list[int]], max_tokens: int) -> list[str]:
        batch = self._tokenizer.pad({"input_ids": rows}, return_tensors="pt")
        sequences = self._model.generate(
            **batch.to(self._model.device),
            max_new_tokens=max_tokens,
            min_length=0,
            num_beams=1,
            do_sample=False,
            pad_token_id=self._tokenizer.pad_token_id,
        )
        written = sequences if self._is_seq2seq else sequences[:, batch["input_ids"].shape[1] :]
        return self._tokenizer.batch_decode(written, skip_special_tokens=True)


load = lru_cache(1)(TransformersModel)
