"""Our engines beside other libraries, on the same weights and inputs."""

from collections.abc import Sequence
from types import SimpleNamespace

import numpy as np
import torch
from sentence_transformers import CrossEncoder
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer

from summarizers.answers.case import read_case
from summarizers.answers.summary import summarize_answers
from summarizers.files.cases import Case
from summarizers.metrics import rouge
from summarizers.models.checkpoints import read_model, read_tokenizer
from summarizers.models.encoders import relevance
from summarizers.models.generation import BEAMS, generate
from summarizers.models.hardware import device
from summarizers.models.roles import SCORER
from summarizers.report.drafts import GENERAL, ReportCase
from summarizers.report.reading import read_report
from summarizers.text.words import topic_stems
from training.benchmark.product import timed

_LEXRANK_SENTENCES = 20


def generation(cases: Sequence[Case]) -> dict[str, float]:
    tokenizer = read_tokenizer(GENERAL.model_name)
    model = read_model(GENERAL.model_name, "AutoModelForSeq2SeqLM", tokenizer).to(device())

    @torch.inference_mode()
    def theirs(source: str) -> str:
        output = model.generate(**tokenizer(source, return_tensors="pt").to(device()), num_beams=BEAMS)
        return tokenizer.decode(output[0], skip_special_tokens=True)

    sources = [ReportCase(read_report(**case.fields)).source for case in cases]
    generate(GENERAL, sources[0])
    theirs(sources[0])
    # In turn, so that a busy moment slows both.
    runs = [
        (timed(lambda s: generate(GENERAL, s)[0][0].text, source), timed(theirs, source))
        for source in sources
    ]
    return _compared(cases, runs)


def scoring(cases: Sequence[Case]) -> dict[str, float]:
    model = CrossEncoder(SCORER.model_name, device=device())
    relevance("warm", ["up"])
    model.predict([("warm", "up")], show_progress_bar=False)

    def best(texts: list[str], scores: np.ndarray) -> str:
        return " ".join(texts[index] for index in sorted(np.argsort(-scores)[:_LEXRANK_SENTENCES]))

    runs = []
    for case in cases:
        question, texts = case.fields["question"], read_case(**case.fields).texts
        ours = timed(relevance, question, texts)
        theirs = timed(model.predict, [(question, text) for text in texts], show_progress_bar=False)
        runs.append(((ours[0], best(texts, ours[1])), (theirs[0], best(texts, theirs[1]))))
    return _compared(cases, runs)


def lexrank(cases: Sequence[Case]) -> dict[str, float]:
    """sumy gets our sentences and stems, since its own splitter needs a download."""
    words = SimpleNamespace(to_words=topic_stems)

    def theirs(case: Case) -> str:
        document = ObjectDocumentModel(
            [Paragraph([Sentence(text, words) for text in read_case(**case.fields).texts])]
        )
        return " ".join(map(str, LexRankSummarizer()(document, _LEXRANK_SENTENCES)))

    summarize_answers(**cases[0].fields)
    runs = [
        (timed(lambda c: summarize_answers(**c.fields).summary, case), timed(theirs, case)) for case in cases
    ]
    return _compared(cases, runs)


def _compared(
    cases: Sequence[Case], runs: Sequence[tuple[tuple[float, str], tuple[float, str]]]
) -> dict[str, float]:
    result = {}
    for side, own in zip(("ours", "peer"), zip(*runs, strict=True), strict=True):
        result[f"{side}_s"] = float(np.mean([seconds for seconds, _ in own]))
        scores = [
            rouge(text, c.reference)["rouge2"] for (_, text), c in zip(own, cases, strict=True) if c.reference
        ]
        if scores:
            result[f"{side}_rouge2"] = float(np.mean(scores))
    return result | {"speedup": result["peer_s"] / result["ours_s"]}
