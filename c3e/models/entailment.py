"""Models that say whether a premise entails a claim, as the log-odds that it does."""

import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from c3e.errors import InputError
from c3e.models.hub import fetch, read_config

Pair = tuple[str, str]

_ENTAILMENT = ("entailment", "entailed", "entails", "supported", "supports", "consistent")
_QUESTION = '{}\n\nBased on the paragraph above can we conclude that "{}"?\n\nOPTIONS:\n- Yes\n- No'
_GRAMMAR = (
    'Sentence: "{}"\nWould a linguist rate this sentence to be acceptable linguistically?\n\n'
    "OPTIONS:\n- unacceptable\n- acceptable"
)
_MULTILINGUAL_VOCABULARY = 200_000
_opening = threading.Lock()


class Entailment(ABC):
    premise_words: int

    def __init__(self, name: str, folder: Path, config: dict[str, Any]) -> None:
        self.name, self._folder, self._config = name, folder, config
        self.multilingual = config.get("vocab_size", 0) > _MULTILINGUAL_VOCABULARY
        self._is_minicheck = "minicheck" in name.lower()
        self._waiting: list[tuple[Pair, Future[float]]] = []
        self._busy = threading.Lock()

    def score(self, pairs: Sequence[Pair]) -> list[float]:
        """Whichever thread gets the model scores the pairs of all that are waiting for it."""
        mine = [(pair, Future[float]()) for pair in pairs]
        self._waiting.extend(mine)
        with self._busy:
            if not all(future.done() for _, future in mine):
                batch = [self._waiting.pop() for _ in range(len(self._waiting))]
                batch.sort(key=lambda entry: sum(map(len, entry[0])))
                try:
                    scores = self._score([pair for pair, _ in batch])
                except BaseException as error:
                    for _, future in batch:
                        future.set_exception(error)
                else:
                    for (_, future), score in zip(batch, scores, strict=True):
                        future.set_result(score)
        return [future.result() for _, future in mine]

    def fluency(self, sentence: str) -> float | None:
        """The log-odds that a sentence is grammatical, from a model that can tell."""
        return None

    @abstractmethod
    def fits(self, pair: Pair) -> bool:
        """Whether the model can read the pair uncut."""

    @abstractmethod
    def _score(self, pairs: list[Pair]) -> list[float]: ...


class Questioner(Entailment):
    """A T5 model, asked a yes-or-no question. CTranslate2 starts it in under a second."""

    premise_words = 280

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self._converted / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer

    @cached_property
    def _converted(self) -> Path:
        from huggingface_hub import cached_assets_path

        stamp = int((self._folder / "config.json").stat().st_mtime)
        home = cached_assets_path("c3e", self.name)
        converted = home / f"int8-{self._folder.name}-{stamp}"
        with _opening:
            if not converted.exists():
                from c3e.models.loading import convert

                with tempfile.TemporaryDirectory(dir=home) as scratch:
                    convert(self._folder, Path(scratch, "model"), self.name)
                    with suppress(OSError):  # another process may have finished first
                        Path(scratch, "model").rename(converted)
        return converted

    @cached_property
    def _model(self) -> Any:
        import ctranslate2

        return ctranslate2.Translator(str(self._converted), "auto", compute_type="int8")

    def fits(self, pair: Pair) -> bool:
        return len(self._tokens(_QUESTION, *pair)) <= 1536

    def fluency(self, sentence: str) -> float | None:
        if self._is_minicheck:
            return None
        with self._busy:
            return self._ask([self._tokens(_GRAMMAR, sentence)], "▁acceptable", "▁unacceptable")[0]

    def _tokens(self, template: str, *texts: str) -> list[str]:
        inert = (text.replace("<", "< ") for text in texts)  # no special tokens from users
        return list(self._tokenizer.encode(template.format(*inert)).tokens)

    def _score(self, pairs: list[Pair]) -> list[float]:
        if self._is_minicheck:  # it answers "1" or "0", and T5's "0" starts with a bare space
            return self._ask([self._tokens("predict: {}</s>{}", *p) for p in pairs], "▁1", "▁")
        return self._ask([self._tokens(_QUESTION, *pair) for pair in pairs], "▁Yes", "▁No")

    def _ask(self, prompts: list[list[str]], *answers: str) -> list[float]:
        import ctranslate2
        import numpy

        yes, no = map(self._tokenizer.token_to_id, answers)
        results = self._model.translate_batch(
            prompts,
            max_batch_size=16 if self._model.device == "cuda" else 1,
            beam_size=1,
            max_input_length=0,
            max_decoding_length=1,
            return_scores=True,
            return_logits_vocab=True,
        )
        rows = (result.logits[0][0].to_device(ctranslate2.Device.cpu) for result in results)
        return [float(row[yes] - row[no]) for row in (numpy.array(r).ravel() for r in rows)]


class Classifier(Entailment):
    """Any sequence classifier with an entailment label, in whatever order it lists them."""

    premise_words = 160

    def __init__(self, name: str, folder: Path, config: dict[str, Any]) -> None:
        super().__init__(name, folder, config)
        labels = {text.lower(): int(index) for index, text in config.get("id2label", {}).items()}
        found = [1] if self._is_minicheck else [labels[t] for t in _ENTAILMENT if t in labels]
        if not found:
            raise InputError(f"{name} has no entailment label; name an NLI or MiniCheck checkpoint")
        self._label = found[0]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from c3e.models.loading import load

        return load("AutoModelForSequenceClassification", self._folder, self.name)

    def fits(self, pair: Pair) -> bool:
        with self._busy:
            length = len(self._encode([pair]).input_ids[0])
        return bool(length <= self._config.get("max_position_embeddings", 512) - 2)

    def _encode(self, pairs: list[Pair]) -> Any:
        tokenizer = self._loaded[0]
        premises, claims = zip(*pairs, strict=True)
        texts = [list(premises), list(claims)]
        if self._is_minicheck:
            texts = [[tokenizer.eos_token.join(pair) for pair in pairs]]
        return tokenizer(*texts, padding=True, return_tensors="pt", verbose=False)

    def _score(self, pairs: list[Pair]) -> list[float]:
        import torch

        model = self._loaded[1]
        scores = []
        for start in range(0, len(pairs), 8):
            with torch.inference_mode():
                inputs = self._encode(pairs[start : start + 8]).to(model.device)
                scores += model(**inputs).logits.cpu().double().softmax(-1)[:, self._label].tolist()
        return list(torch.tensor(scores, dtype=torch.float64).logit(1e-9).tolist())


def open_entailment(spec: str) -> Entailment:
    """One for each checkpoint in a process."""
    with _opening:
        return _open(spec.removeprefix("local:"))


@cache
def _open(name: str) -> Entailment:
    folder = fetch(name)
    config = read_config(folder)
    architecture = "".join(config.get("architectures", ()))
    kind = Questioner if "T5ForConditionalGeneration" in architecture else Classifier
    return kind(name, folder, config)
