"""Hierarchical and sequential context modelling. Equation numbers are those of Deng et al. 2020."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from summarizers.passage.coverage import coverage_network

FORMAT = 2
_READABLE_FORMATS = (1, FORMAT)  # format 1 has no `projection`
_PAIRS_BUDGET = 4096  # words in one batch of question and sentence pairs


@dataclass(frozen=True, kw_only=True)
class Config:
    """The three switches give the ablations of Table 3. `features` is 0 in the paper's model.

    `projection` is the width of a trained layer that the word vectors pass before eq. 1. With 0, eq. 1 reads
    the frozen vectors, and long ones need an `attention_scale` to keep its softmax from saturating.
    """

    embeddings: str
    embedding_size: int
    projection: int = 0
    attention_scale: float = 1.0
    filters: Sequence[int] = (50, 50, 100, 100, 100, 100, 100)
    filter_input: int = 100
    hidden: int = 150
    dropout: float = 0.5
    word_level: bool = True
    sentence_level: bool = True
    sequential_decoder: bool = True
    features: int = 0


@dataclass(frozen=True)
class Encoded:
    """One case: `question` (n, size), each of `sentences` (m, size), and `features` (sentences, features)."""

    question: Tensor
    sentences: Sequence[Tensor]
    features: Tensor


@dataclass(frozen=True)
class Output:
    """`logits` and `mask` are (cases, sentences).

    `attention` is eq. 7's ω^Q: (cases, sentences, sentences).
    """

    logits: Tensor
    mask: Tensor
    attention: Tensor


def align(
    left: Tensor, right: Tensor, left_mask: Tensor, right_mask: Tensor, scale: float
) -> tuple[Tensor, Tensor]:
    """Eq. 1 and 2, and likewise 6 and 7. Both results are (batch, left, right).

    The first sums to one over `right`, and the second over `left`.
    """
    scores = scale * left @ right.transpose(1, 2)
    over_right = scores.masked_fill(~right_mask[:, None, :], -torch.inf).softmax(dim=2)
    over_left = scores.masked_fill(~left_mask[:, :, None], -torch.inf).softmax(dim=1)
    return over_right, over_left


def _padded(rows: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    batch = pad_sequence(list(rows), batch_first=True)
    lengths = torch.tensor([len(row) for row in rows], device=batch.device)
    return batch, torch.arange(batch.shape[1], device=batch.device) < lengths[:, None]


class WordLevel(nn.Module):
    """Eq. 1 to 5: one vector for a sentence, and one for the question as that sentence sees it."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        size = config.projection or config.embedding_size
        self.project = nn.Linear(config.embedding_size, size, bias=False) if config.projection else None
        is_wide = size != config.filter_input
        self.narrow = nn.Linear(size, config.filter_input, bias=False) if is_wide else nn.Identity()
        self.filters = nn.ModuleList(
            nn.Conv1d(config.filter_input, count, width, padding="same" if width % 2 else width // 2)
            for width, count in enumerate(config.filters, 1)
        )

    def forward(self, questions: Sequence[Tensor], sentences: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        (q, q_mask), (a, a_mask) = self._words(questions), self._words(sentences)
        if self.config.word_level:
            alpha_q, alpha_a = align(q, a, q_mask, a_mask, self.config.attention_scale)
            x_q, x_a = alpha_q @ a, alpha_a.transpose(1, 2) @ q  # eq. 3
            q, a = q * x_q, a * x_a  # eq. 4, which leaves padding at zero
        return self._aggregate(q, q_mask), self._aggregate(a, a_mask)

    def attention(self, question: Tensor, sentence: Tensor) -> Tensor:
        (q, q_mask), (a, a_mask) = self._words([question]), self._words([sentence])
        return align(q, a, q_mask, a_mask, self.config.attention_scale)[0][0]

    def _words(self, texts: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """The paper's q or a, and its mask. The projection has no bias, so padding stays zero."""
        words, mask = _padded(texts)
        return self.project(words) if self.project else words, mask

    def _aggregate(self, words: Tensor, mask: Tensor) -> Tensor:
        """Eq. 5: convolutions, then the maximum over the real words."""
        channels = self.narrow(words).transpose(1, 2)
        maps = torch.cat([conv(channels)[:, :, : mask.shape[1]] for conv in self.filters], dim=1)
        return maps.masked_fill(~mask[:, None, :], -torch.inf).max(dim=2).values.tanh()


class HSCM(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        size, hidden = sum(config.filters), config.hidden
        self.word_level = WordLevel(config)
        self.dropout = nn.Dropout(config.dropout)
        self.question_lstm = nn.LSTM(size, hidden, num_layers=2, batch_first=True)
        self.answer_lstm = nn.LSTM(size, hidden, num_layers=2, batch_first=True)
        self.decoder = nn.LSTMCell(hidden, hidden) if config.sequential_decoder else None
        self.classifier = nn.Sequential(
            nn.Linear((3 if self.decoder else 2) * hidden + config.features, hidden),
            nn.Tanh(),
            nn.Linear(hidden, 1),
        )
        for weight in self.parameters():
            nn.init.uniform_(weight, -0.05, 0.05)
        # Our extension: plain facts about a sentence, which so few examples can't teach from words.
        self.shortcut = (
            nn.Sequential(nn.Linear(config.features, 64), nn.GELU(), nn.Linear(64, 1))
            if config.features
            else None
        )
        self.coverage = coverage_network() if config.features else None

    def forward(self, cases: Sequence[Encoded]) -> Output:
        """Takes no labels: the decoder reads its own earlier decisions, in training too."""
        q, s, mask = self._sentence_vectors(cases)
        omega_q, omega_s = align(q, s, mask, mask, q.shape[-1] ** -0.5)
        if self.config.sentence_level:
            x_q, x_s = omega_q @ q, omega_s.transpose(1, 2) @ s  # eq. 8
            q, s = s * x_q, q * x_s  # eq. 9
        # Eq. 10. Padding comes last and the LSTMs run forwards, so it reaches no real sentence.
        h_q, h_a = self.question_lstm(self.dropout(q))[0], self.answer_lstm(self.dropout(s))[0]
        features = _padded([case.features[:, : self.config.features].to(q.device) for case in cases])[0]
        return Output(self._extract(h_a, h_q, features), mask, omega_q)

    @torch.no_grad()
    def word_attention(self, question: Tensor, sentence: Tensor) -> Tensor:
        """Eq. 2's α^q: (question words, sentence words), each row summing to one."""
        return self.word_level.attention(question, sentence)

    def _sentence_vectors(self, cases: Sequence[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
        """Q and S, (cases, sentences, size), and their mask. Pairs of like length run together."""
        device = next(self.parameters()).device
        pairs = [(case.question, sentence) for case in cases for sentence in case.sentences]
        order = sorted(range(len(pairs)), key=lambda index: -max(map(len, pairs[index])))
        parts, done = [], 0
        while done < len(order):
            rows = order[done : done + max(1, _PAIRS_BUDGET // (2 * max(map(len, pairs[order[done]]))))]
            columns = ([pairs[row][side].to(device, torch.float32) for row in rows] for side in (0, 1))
            parts.append(torch.stack(self.word_level(*columns), dim=1))
            done += len(rows)
        vectors = torch.cat(parts)[torch.tensor(order).argsort()]
        both, mask = _padded(vectors.split([len(case.sentences) for case in cases]))
        return both[:, :, 0], both[:, :, 1], mask

    def _extract(self, h_a: Tensor, h_q: Tensor, features: Tensor) -> Tensor:
        """Eq. 11 and 12."""
        direct = self.shortcut(features) if self.shortcut else torch.zeros_like(h_a[:, :, :1])
        if self.decoder is None:
            return (self.classifier(torch.cat([h_a, h_q, features], dim=-1)) + direct).squeeze(-1)
        previous, state, logits = torch.zeros_like(h_a[:, 0]), None, []
        for t in range(h_a.shape[1]):
            state = self.decoder(previous, state)
            logits.append(
                self.classifier(torch.cat([h_a[:, t], state[0], h_q[:, t], features[:, t]], dim=-1))
                + direct[:, t]
            )
            previous = logits[-1].sigmoid() * h_a[:, t]
        return torch.cat(logits, dim=1)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "config.json").write_text(
            json.dumps({"format": FORMAT, **asdict(self.config)}, indent=1) + "\n"
        )
        save_file(
            {name: weight.half().cpu() for name, weight in self.state_dict().items()},
            folder / "model.safetensors",
        )

    @classmethod
    def from_folder(cls, folder: Path) -> "HSCM":
        settings = json.loads((folder / "config.json").read_bytes())
        if settings.pop("format", None) not in _READABLE_FORMATS:
            raise ValueError("it isn't an HSCM model that this version can read.")
        model = cls(Config(**settings))
        model.load_state_dict(load_file(folder / "model.safetensors"))
        return model.eval()
