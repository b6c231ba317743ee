"""Counts the diseases that an impression keeps.

It uses MedQuAD's disease names, medical endings and plain patterns of its own, so that the product's
lexicon isn't marking its own work.
"""

import re
from pathlib import Path

from training.data.questions import read_medquad

_PLAIN = (
    r"abscess|aneurysm|appendicitis|ascites|atelecta|atroph|calcul|cardiomegaly|collection|consolidat"
    r"|contusion|cyst(?!ic duct)|dislocat|dissection|effusion|embol|emphysema|fistul|fractur|h?a?emorrhag"
    r"|hernia|infarct|ischa?emi|mass(?! effect|ive|eter)|metasta|nodul|obstruct|occlu|o?edema|perforat"
    r"|pneumonia|pneumothora|polyp|protrusion|extrusion|ruptur|steno|stone|tear|thromb|torsion|tumou?r"
)
_BY_ENDING = re.compile(
    r"\b[a-z]{3,}(?:itis|oma|osis|pathy|cele|megaly|ectasis|ectasia|iasis|listhesis)(?=s?\b)"
)
_NO_DISEASE = (
    "diagnosis",
    "prognosis",
    "lordosis",
    "kyphosis",
    "anastomosis",
    "stroma",
    "zygoma",
    "syndesmosis",
)
_DENIED = re.compile(
    r"\b(?:no(?! (?:\w+ ){0,2}change)|without|negative for|free of|absence of|nor)\b[^.;\n]*"
    r"|[^.;,\n]*\b(?:not (?:been )?(?:seen|observed|detected|identified|present|visualized|found)|absent)\b"
)
_FINDINGS = re.compile(r"(?im)^\W*(?:findings?|results?|description)\b|\bfindings:")
_HISTORY = re.compile(
    r"(?im)^\W*(?:clinical|history|indications?|reason|referral)\b[^:\n]{0,30}[:\n][\s*]*.*"
)
_NOT_A_SUBJECT = re.compile(r"\b(?:pain|injur(?:y|ies)|wounds?|surgery|x-rays?|scans?|diseases?|disorders?)$")


class DiseaseCounter:
    def __init__(self, data_dir: Path) -> None:
        about = [case for case in read_medquad(data_dir) if "symptom" in " ".join(case.types).lower()]
        names = {case.foci[0].lower() for case in about}
        self.names = {name.removesuffix("s") for name in names if not _NOT_A_SUBJECT.search(name)}

    def shared(self, report: str, impression: str) -> set[str]:
        """The diseases that both the impression and the report's findings affirm."""
        findings = _HISTORY.sub("", _FINDINGS.split(report, maxsplit=1)[-1])
        return self.affirmed(findings) & self.affirmed(impression)

    def affirmed(self, text: str) -> set[str]:
        text = _DENIED.sub(" ", text.lower())
        words = [word.removesuffix("s") for word in re.findall("[a-z]+", text)]
        plain = set(re.findall(rf"\b(?:{_PLAIN})", text))
        by_ending = {word for word in _BY_ENDING.findall(text) if word not in _NO_DISEASE}
        listed = self.names.intersection(words)
        stems = tuple(plain | {word[:-1] for word in by_ending})
        return (
            plain
            | {w for w in by_ending if not w.startswith(tuple(plain))}
            | {w for w in listed if not w.startswith(stems)}
        )
