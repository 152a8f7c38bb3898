"""Greedy decoding with a prefix cache, an optional JSON schema, and guesses from the prompt."""

import copy
from collections import deque
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import llguidance.hf
import torch
from llguidance import LLMatcher, LLTokenizer
from transformers import DynamicCache

from c3e.errors import ModelError
from c3e.models.loading import load

# On a CPU, checking this many guessed tokens costs little more than decoding one.
_GUESS_TOKENS = 10
_REMEMBERED_PROMPTS = 3


class Completion(NamedTuple):
    text: str
    finished: bool
    input_tokens: int
    output_tokens: int


class Decoder:
    """Not thread-safe."""

    def __init__(self, folder: Path, name: str) -> None:
        self._name = name
        self._tokenizer, self._model = load("AutoModelForCausalLM", folder, name, packed=True)
        if not self._tokenizer.chat_template:
            raise ModelError(f"{name} has no chat template; name an instruction-tuned model")
        ends = self._model.generation_config.eos_token_id
        self._ends = {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self._caches: deque[tuple[list[int], Any]] = deque(maxlen=_REMEMBERED_PROMPTS)

    @cached_property
    def _vocabulary(self) -> LLTokenizer:
        size = self._model.config.get_text_config().vocab_size
        return llguidance.hf.from_tokenizer(self._tokenizer, n_vocab=size)

    @torch.inference_mode()
    def complete(
        self, messages: list[dict[str, str]], most: int, window: int, schema: dict[str, Any] | None
    ) -> Completion:
        tokens: list[int] = self._tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_dict=False, enable_thinking=False
        )
        prompt = len(tokens)
        if prompt >= window:
            raise ModelError(f"the prompt is too long for {self._name}; use a shorter text")
        grammar = self._grammar(schema) if schema else None
        cache = self._cache_for(tokens)
        finished = False
        while not finished and len(tokens) < min(prompt + most, window):
            guess = _guess(tokens) if len(tokens) > prompt else []
            unread = torch.tensor([tokens[cache.get_seq_length() :] + guess])
            output = self._model(
                unread.to(self._model.device), cache=cache, logits_to_keep=len(guess) + 1
            )
            for logits, guessed in zip(output.logits[0].cpu(), [*guess, None], strict=True):
                tokens.append(_choose(logits, grammar))
                finished = tokens[-1] in self._ends or bool(grammar and grammar.is_stopped())
                if finished or tokens[-1] != guessed:
                    break
            cache.crop(len(tokens) - 1 - cache.get_seq_length())
            if grammar and not finished:  # the schema's own keys and punctuation need no decoding
                tokens += (forced := grammar.compute_ff_tokens())
                grammar.consume_tokens(forced)
                finished = grammar.is_stopped()
        self._caches.append((tokens[: cache.get_seq_length()], cache))
        text = self._tokenizer.decode(
            tokens[prompt:], skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return Completion(text, finished, prompt, len(tokens) - prompt)

    def _grammar(self, schema: dict[str, Any]) -> LLMatcher:
        # Free whitespace would let a small model pad for ever.
        spacing: Any = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
        return LLMatcher(self._vocabulary, LLMatcher.grammar_from_json_schema(schema, spacing))

    def _cache_for(self, tokens: list[int]) -> Any:
        """What is already computed of this prompt."""
        shared = [
            sum(takewhile(bool, map(int.__eq__, known, tokens[:-1]))) for known, _ in self._caches
        ]
        if not any(shared):
            return DynamicCache()
        known, cache = self._caches[shared.index(max(shared))]
        cache = copy.deepcopy(cache)
        cache.crop(max(shared) - len(known))
        return cache


def _choose(logits: torch.Tensor, grammar: LLMatcher | None) -> int:
    if grammar is None:
        return int(logits.argmax())
    allowed = torch.frombuffer(bytearray(grammar.compute_logit_bias()), dtype=torch.uint8)
    token = int(logits.masked_fill(allowed[: len(logits)] == 0, -torch.inf).argmax())
    grammar.consume_token(token)
    return token


def _guess(tokens: list[int]) -> list[int]:
    """Summaries and edits mostly copy: guess what followed the same tokens last time."""
    longest, guess = 0, []
    for end in range(len(tokens) - 2, 4, -1):
        length = 0
        while length < 5 and tokens[end - length] == tokens[-1 - length]:
            length += 1
        if length > longest:
            longest, guess = length, tokens[end + 1 : end + 1 + _GUESS_TOKENS]
    return guess if longest > 1 else guess[:3]
