"""Two methods for MedBrief. To use them, set MEDBRIEF_METHODS to this file's path."""

import re

from summarizers import MethodInput, scorer, writer


def words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}", text.lower()))


@scorer("overlap", task="answers", title="Words shared with the question")
def overlap(case: MethodInput) -> list[float]:
    asked = words(case.question)
    return [len(asked & words(sentence)) / (len(asked) or 1) for sentence in case.sentences]


@writer("no-denials", task="report", title="Findings without the denials")
def no_denials(case: MethodInput) -> str:
    # Your own model goes here. `case.text` is the whole case, ready for a prompt.
    found = [sentence for sentence in case.sentences if not re.search(r"(?i)\b(no|normal|clear)\b", sentence)]
    return "\n".join(found or case.sentences)
